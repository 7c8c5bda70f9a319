// What older compilers and linkers allowed.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

Options position_independent(const Situation& situation, Clues& clues) {
  // A program can do without, which also serves objects that came with the project.
  if (contains(clues.front().line, "-fPIE")) {
    return {for_this_output("no-pie", situation), {Remedy::add_feature("pic")}};
  }
  return {{Remedy::add_feature("pic")}};
}

Options permissive(const Situation& situation, Clues& /*clues*/) {
  return {for_these_sources("permissive", situation)};
}

}  // namespace

Menders stricter_tools_menders() {
  return {{.id = "old-c",
           .sentence = "The C source does what older compilers allowed.",
           .lines = {"error:*[-Wimplicit-function-declaration]", "error:*[-Wimplicit-int]", "error:*[-Wint-conversion]",
                     "error:*[-Wincompatible-pointer-types]", "error:*[-Wreturn-mismatch]",
                     "(.bss*): multiple definition of"},
           .remedy = Remedy::add_feature("old-c")},
          {.id = "deprecations",
           .sentence = "The project turns warnings into errors, and the toolkit has new warnings about old names.",
           .lines = {"error #1444-D", "error #1215-D", "error: *was declared deprecated",
                     "[-Werror=deprecated-declarations]", "[-Werror,-Wdeprecated-declarations]"},
           .remedy = Remedy::add_feature("deprecations")},
          {.id = "own-lerp",
           .sentence = "The source defines lerp, and so does the <math.h> of C++20.",
           .lines = {"error: * lerp(*conflicts with a previous declaration"},
           .remedy = Remedy::add_feature("own-lerp")},
          {.id = "not-position-independent",
           .sentence = "The link needs objects that were compiled with -fPIC.",
           .lines = {"relocation *recompile with -fPIC", "relocation *recompile with -fPIE"},
           .options = position_independent},
          {.id = "relaxed-constexpr",
           .sentence = "Device code calls a constexpr function of the host, and nvcc names the flag that allows it.",
           .lines = {"error*--expt-relaxed-constexpr"},
           .remedy = Remedy::add_feature("relaxed-constexpr")},
          {.id = "extended-lambda",
           .sentence = "The source has a lambda for the device, and nvcc names the flag that allows it.",
           .lines = {"error*-extended-lambda"},
           .remedy = Remedy::add_feature("extended-lambda")},
          {.id = "permissive",
           .sentence = "The source does what older compilers allowed, and g++ names the flag that allows it.",
           .lines = {"error:*[-fpermissive]$"},
           .is_last_resort = true,
           .options = permissive}};
}

}  // namespace shim
