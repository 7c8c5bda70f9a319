/* The toolkit's cusparse_v2.h, which would reach cusparse.h past the one in this folder. */
#pragma GCC system_header
#include <cusparse.h>
#include_next <cusparse_v2.h>
