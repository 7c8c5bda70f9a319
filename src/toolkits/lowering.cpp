#include "nvcc_shim/toolkits/lowering.hpp"

#include <unistd.h>

#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPrelude = R"(#pragma GCC system_header
#undef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ {0}0
#ifdef __CUDA_ARCH__
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ {0}0
#endif
)";

/// cicc is the step that writes PTX. The profile sets the variable to the directory of the real one.
constexpr const char* kCicc = R"(#!/bin/sh
"$NVCC_SHIM_INTERNAL_CICC/cicc" "$@" || exit
for word; do
  case $word in *.ptx) sed -i 's/^[.]target sm_[0-9]*/.target sm_{}/' -- "$word" || exit ;; esac
done
)";

/// The toolkit's profile, for an nvcc in another place. The prelude goes among the include flags, which come before
/// nvcc's own -include of cuda_runtime.h.
std::string lowering_profile(const std::string& profile, const Path& real_directory) {
  return replace_all_copy(profile, "$(_HERE_)", real_directory.native()) +
         "\nNVCC_SHIM_INTERNAL_CICC = $(CICC_PATH)\nCICC_PATH = $(_HERE_)/..\n"
         "INCLUDES += -include \"$(_HERE_)/../prelude.h\" $(_SPACE_)\n";
}

bool write_files(const Path& directory, const Path& final_directory, const Toolkit& toolkit, const std::string& profile,
                 int level) {
  const Path real_directory = directory_of(toolkit.nvcc);
  std::error_code failed;
  fs::create_directories(directory / "bin", failed);
  // nvcc looks beside the name that it was called by for these, and for its profile.
  fs::create_symlink(real_directory / "crt", directory / "bin/crt", failed);
  fs::create_symlink(real_directory / "../targets", directory / "targets", failed);
  fs::create_symlink(toolkit.nvcc, directory / "bin/nvcc", failed);
  // sccache would see through that symlink, but not through a script.
  const std::string script = fmt::format("#!/bin/sh\nexec {} \"$@\"\n", shell_quote(final_directory / "bin/nvcc"));
  return !failed && replace_file(directory / "bin/nvcc.profile", profile, 0644) &&
         replace_file(directory / "prelude.h", fmt::format(kPrelude, level), 0644) &&
         replace_file(directory / "cicc", fmt::format(kCicc, level), 0755) &&
         replace_file(directory / "nvcc", script, 0755);
}

/// Some build tools clear the environment, and their results must be as right as any. Empty if there is no safe place.
Path place_for_lowering() {
  Path data = data_home();
  if (!data.empty() && make_directories(data / "lock-step", 0755)) return data;
  Path stand_in = fmt::format("/tmp/nvcc-shim-{}", ::getuid());
  make_directories(stand_in, 0700);
  std::error_code missing;
  const auto info = file_info(stand_in);
  return info && info->is_private() && !fs::is_symlink(stand_in, missing) ? stand_in : Path();
}

}  // namespace

std::optional<Path> lowering_nvcc(const Toolkit& toolkit, int level) {
  const Path data = place_for_lowering();
  const auto real_profile = read_file(directory_of(toolkit.nvcc) / "nvcc.profile", 65536);
  if (data.empty() || !real_profile || !contains(real_profile->text, "CICC_PATH")) return std::nullopt;

  // Dependency files name the prelude, so a directory never changes or goes.
  const std::string profile = lowering_profile(real_profile->text, directory_of(toolkit.nvcc));
  const Path directory =
      data / "lock-step" / fmt::format("{}-{}", level, stable_hash(profile + toolkit.full_version + kPrelude + kCicc));
  const auto fill = [&](const Path& temporary) { return write_files(temporary, directory, toolkit, profile, level); };
  return make_whole_directory(directory, fill) ? std::optional(directory / "nvcc") : std::nullopt;
}

}  // namespace shim
