#include "nvcc_shim/inspect/inspection.hpp"

#include <unistd.h>

#include "nvcc_shim/inspect/loading.hpp"
#include "nvcc_shim/inspect/wheel.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using InspectedFiles = std::vector<InspectedFile>;

constexpr size_t kMaxFilesInFolder = 1'000'000;

std::string fault_of_code(const Binary& binary, Gpu gpu) {
  if (!binary.code.serves(gpu, std::nullopt)) return fmt::format("has no code for GPU {}", gpu_name(gpu));
  return fmt::format("has only PTX for GPU {}, which needs a driver for CUDA {}", gpu_name(gpu),
                     to_string(binary.code.ptx_release.value_or(Version())));
}

InspectedFile judge_binary(const std::string& name, const Binary& binary, const Hardware& hardware) {
  InspectedFile file{name, binary.kind, binary.code, binary.runtime_major};
  for (const Gpu gpu : binary.is_device_link() ? Gpus() : binary.unserved_gpus(hardware)) {
    file.faults.push_back(fault_of_code(binary, gpu));
  }
  if (binary.runtime_major && !hardware.runs_programs_of({*binary.runtime_major, 0})) {
    file.faults.push_back(
        fmt::format("needs a driver for CUDA {}, which this one is too old for", *binary.runtime_major));
  }
  return file;
}

Loading loading_of(const Path& file) {
  Loading loading = try_loading(file, {entries_of_list(env("LD_LIBRARY_PATH"))});
  // An extension is imported after PyTorch, which has loaded its own libraries and those of CUDA by then.
  const bool follows_pytorch = std::ranges::any_of(loading.missing, [](const auto& name) {
    return starts_with_any(name, {"libtorch", "libc10"});
  });
  std::erase_if(loading.missing, [&](const std::string& name) {
    return is_driver_library(name) ||
           (follows_pytorch && starts_with_any(name, {"libtorch", "libc10", "libcu", "libnv", "libnccl"}));
  });
  return loading;
}

InspectedFiles inspect_binary(const Path& path, const Binary& binary, const Hardware& hardware) {
  InspectedFiles files{judge_binary(path, binary, hardware)};
  if (binary.kind == Binary::Kind::foreign) files.front().faults = {"is for another operating system or processor"};
  if (!binary.is_loaded()) return files;

  const Loading loading = loading_of(path);
  files.front().missing_libraries = loading.missing;
  if (!loading.missing.empty()) {
    files.front().faults.push_back(
        fmt::format("needs {}, which the loader would not find", join_as_list(loading.missing)));
  }
  for (const auto& [version, library] : loading.missing_versions) {
    files.front().faults.push_back(fmt::format("needs {}, which {} is too old to have", version, library));
  }
  for (const auto& [name, library] : loading.found) {
    const auto needed = is_driver_library(name) ? std::nullopt : read_binary(library);
    if (needed && !needed->code.targets.empty()) files.push_back(judge_binary(library, *needed, hardware));
  }
  return files;
}

InspectedFiles inspect_folder(const Path& folder, const Hardware& hardware) {
  namespace fs = std::filesystem;
  std::set<Path> paths;
  std::set<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    names.insert(entry.path().filename());
    const bool is_text = is_one_of(entry.path().extension().native(), {".py", ".pyc", ".pyi", ".h", ".hpp", ".cuh"});
    if (!is_text && !entry.is_symlink() && entry.is_regular_file()) paths.insert(entry.path());
    if (std::max(paths.size(), names.size()) > kMaxFilesInFolder) {
      throw Error(
          fmt::format("{} is past the limit of a million files\nhelp: inspect a folder inside it", in_quotes(folder)));
    }
  }
  InspectedFiles files;
  for (const Path& path : paths) {
    const auto binary = read_binary(path);
    if (!binary || binary->kind == Binary::Kind::foreign || (binary->code.targets.empty() && !binary->runtime_major)) {
      continue;
    }
    InspectedFile& file = files.emplace_back(judge_binary(path, *binary, hardware));
    if (binary->is_loaded()) file.missing_libraries = loading_of(path).missing;
    std::erase_if(file.missing_libraries, [&](const std::string& name) { return names.contains(name); });
    // A library may be an optional one, or get what it needs from the program that loads it.
    if (binary->kind == Binary::Kind::program && !file.missing_libraries.empty()) {
      file.faults.push_back(
          fmt::format("needs {}, which the loader would not find", join_as_list(file.missing_libraries)));
    }
  }
  return files;
}

/// A package may have a file of device code for each kind of GPU, and pick among those of one folder when it runs.
void excuse_alternatives(InspectedFiles& files) {
  std::set<Path> served_folders;
  for (const InspectedFile& file : files) {
    if (file.kind == Binary::Kind::device_file && file.faults.empty()) served_folders.insert(directory_of(file.name));
  }
  for (InspectedFile& file : files) {
    if (file.kind == Binary::Kind::device_file && served_folders.contains(directory_of(file.name))) file.faults.clear();
  }
}

}  // namespace

Gpus InspectedFile::gpus_by_machine_code() const {
  Gpus gpus = known_gpus();
  std::erase_if(gpus, [&](Gpu gpu) { return !serves(code.targets, gpu, false); });
  return gpus;
}

Gpus InspectedFile::gpus_by_ptx() const {
  Gpus gpus = known_gpus();
  std::erase_if(gpus, [&](Gpu gpu) { return serves(code.targets, gpu, false) || !serves(code.targets, gpu); });
  return gpus;
}

std::vector<InspectedFile> inspect_path(const Path& path, const Hardware& hardware) {
  if (::access(path.c_str(), R_OK) != 0) {
    throw Error(fmt::format("cannot read {}: {}\nhelp: name a program, a library, an object, a folder or a wheel",
                            in_quotes(path), last_system_error()));
  }
  if (const auto binary = read_binary(path)) return inspect_binary(path, *binary, hardware);
  InspectedFiles files;
  if (directory_exists(path)) {
    files = inspect_folder(path, hardware);
  } else if (is_zip_archive(path)) {
    for_each_binary_in_zip(path, [&](const std::string& name, const Binary& binary) {
      if (!binary.code.targets.empty() || binary.runtime_major) {
        files.push_back(judge_binary(fmt::format("{}/{}", path, name), binary, hardware));
      }
    });
  } else {
    throw Error(
        fmt::format("{} is not a program, a library, an object or a wheel, or it is cut short\nhelp: for a script, "
                    "inspect the folder of the package that it runs",
                    in_quotes(path)));
  }
  excuse_alternatives(files);
  return files;
}

}  // namespace shim
