/* The toolkit's cusolverSp.h, which would reach cusparse.h past the one in this folder. */
#pragma GCC system_header
#include_next <cusolverSp.h>
#include <cusparse.h>
