#pragma once

#include <optional>

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The files below some directories, without those of version control and of Python or conda environments.
struct FileList {
  /// Absolute, and sorted. A directory ends in a slash.
  Words paths;
  /// False if there were too many to list.
  bool is_complete = true;

  bool has(const Path& path) const { return std::ranges::binary_search(paths, path.native()); }
};

FileList list_files(const Paths& directories);

/// The project that a command builds. Its files are read as evidence, and never as settings.
class Project {
 public:
  explicit Project(const Words& command);

  /// The working directory, and the directories that the command names.
  const Paths& directories() const { return directories_; }
  /// Listed on first use, and not again.
  const FileList& files() const;

  /// The files with one of these suffixes, such as ".cu".
  Paths files_ending_in(Names suffixes) const;

  /// Those that the command gives to a plain mkdir, which fails when it is run a second time.
  Words directories_to_make() const;

  /// Whether the command runs pip, uv or Python.
  bool runs_python() const;
  /// Whether the command or the project's build files name PyTorch.
  bool uses_pytorch() const;
  /// Whether the project's own set-up needs PyTorch.
  bool builds_with_pytorch() const;

  /// The toolkit roots that its makefiles and scripts hard-code, and that its CMake trees have stored.
  Paths hard_coded_roots() const;
  /// The git submodules that have not been fetched.
  Words empty_submodules() const;

 private:
  /// The file of this name in the working directory and in each directory that the command names.
  Paths top_files(std::string_view name) const;

  Words words_;
  Paths directories_;
  mutable std::optional<FileList> files_;
};

}  // namespace shim
