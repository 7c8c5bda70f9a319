#include "nvcc_shim/mend/call/call.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "nvcc_shim/driver/probes.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

bool errors_go_nowhere() {
  struct stat errors {};
  struct stat nowhere {};
  return ::fstat(STDERR_FILENO, &errors) == 0 && ::stat("/dev/null", &nowhere) == 0 && S_ISCHR(errors.st_mode) &&
         errors.st_rdev == nowhere.st_rdev;
}

bool is_pipe(const Path& file) {
  return file == "-" || starts_with_any(file.native(), {"/dev/fd/", "/dev/std", "/proc/"});
}

bool shows_probe(const Path& file) {
  return is_pipe(file) || belongs_to_probe(file) || belongs_to_probe(absolute_path(file));
}

std::optional<Path> find_library(const std::string& name, const Paths& directories) {
  for (const Path& directory : directories) {
    for (const auto& file :
         name.starts_with(':') ? Words{name.substr(1)} : Words{"lib" + name + ".so", "lib" + name + ".a"}) {
      if (path_exists(directory / file)) return directory / file;
    }
  }
  return std::nullopt;
}

bool is_installed(const Path& file) {
  const Path directory = file.parent_path();
  return starts_with_any(file.native(), {"/usr/lib", "/lib"}) ||
         contains_any(file.native(), {"-packages/", "/nvcc-shim/store/", "/lib/gcc/", "/sysroot/", "/stubs/"}) ||
         path_exists(directory / "libcudadevrt.a") || path_exists(directory / "../conda-meta");
}

}  // namespace

Paths BuildCall::written_outputs() const {
  Paths written;
  for (const auto& [output, stamp_before] : stamps) {
    if (stamp_of(file_info(output)) != stamp_before) written.push_back(output);
  }
  return written;
}

bool BuildCall::includes_pytorch() const {
  const auto is_of_pytorch = [](const Path& folder) { return contains(folder.native(), "/torch/include"); };
  return std::ranges::any_of(include_dirs, is_of_pytorch);
}

Path ledger_path(const Path& file) {
  const Path absolute = absolute_path(file);
  return real_path(absolute.parent_path()) / absolute.filename();
}

void complete(BuildCall& call) {
  call.directory = real_path(".");
  call.is_of_build_tool = !env("MAKELEVEL").empty() || path_exists("build.ninja") || path_exists("setup.py");
  if (call.role == BuildCall::Role::builds && errors_go_nowhere()) call.role = BuildCall::Role::silenced;
  for (const Paths* files : {&call.sources, &call.inputs, &call.outputs}) {
    if (std::ranges::any_of(*files, shows_probe) && call.role != BuildCall::Role::dry_run) {
      call.role = BuildCall::Role::probe;
    }
  }
  call.reads_pipe = std::ranges::any_of(call.sources, is_pipe) || std::ranges::any_of(call.inputs, is_pipe);
  for (const auto& name : call.library_names) {
    if (const auto library = find_library(name, call.library_dirs)) call.inputs.push_back(*library);
  }
  for (Paths* files : {&call.sources, &call.outputs}) std::ranges::transform(*files, files->begin(), ledger_path);
  for (Paths* files : {&call.include_dirs, &call.library_dirs}) {
    std::ranges::transform(*files, files->begin(), absolute_path);
  }
  std::ranges::transform(call.inputs, call.inputs.begin(), real_path);
  for (const Path& output : call.outputs) call.stamps[output] = stamp_of(file_info(output));
  std::erase_if(call.inputs, [&](const Path& file) { return !is_within(file, call.directory) && is_installed(file); });
}

}  // namespace shim
