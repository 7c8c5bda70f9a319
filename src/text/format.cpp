// Debian ships fmt only as a shared library, and the shim is static. So fmt's one compiled function is built here,
// and every other file needs only <fmt/core.h>, which compiles much faster.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace shim {

[[gnu::used]] std::string (*g_format_function)(fmt::string_view, fmt::format_args) = &fmt::vformat;

}  // namespace shim
