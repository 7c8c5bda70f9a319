#pragma once

#include <map>
#include <optional>

#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// The project that a command builds: the working directory, and what the build's calls read. Its files are read as
/// evidence, and never as settings.
class Project {
 public:
  explicit Project(const Words& command, const Path& directory = real_path("."));

  const Path& directory() const { return directories_.front(); }
  /// Takes in a directory from which a call read its source.
  void add_directory(const Path& directory);

  /// Absolute and sorted, and without the files of version control and of Python or conda environments. They are listed
  /// on first use, and again after `forget_files`.
  const Words& files() const;
  void forget_files();
  /// The files with one of these suffixes, such as ".cu".
  Paths files_ending_in(Names suffixes) const;
  /// The source files from which `file`, whose content is `binary`, may have been compiled, to judge by their names.
  Paths sources_of(const Path& file, const Binary& binary) const;
  /// The object files with this name, in any folder.
  Paths objects_called(const std::string& name) const { return by_name(name); }

  /// Whether the command has this program as a word, with any directory and version.
  bool runs(std::string_view program) const;
  /// Whether the command goes to another directory, by `cd` or by `-C`.
  bool changes_directory() const;
  /// Whether the command runs pip, uv or Python.
  bool runs_python() const;
  /// Whether the command or the project's build files name PyTorch.
  bool uses_pytorch() const;
  /// Whether the project's own set-up needs PyTorch.
  bool builds_with_pytorch() const;
  /// Whether one of its scripts compiles with PyTorch's load() and imports modules by name.
  bool imports_what_it_compiles() const;

  /// The toolkit roots that its makefiles and scripts hard-code, and that its CMake trees have stored.
  Paths hard_coded_roots() const;
  /// The git submodules that have not been fetched.
  Paths empty_submodules() const;

 private:
  /// The file of this name in the working directory and in each package that the command gives to pip.
  Paths top_files(std::string_view name) const;
  /// Finds source files by their names up to the first dot, and objects by their whole names.
  Paths by_name(const std::string& name) const;

  Words words_;
  Paths directories_;
  mutable std::optional<Words> files_;
  mutable std::optional<std::map<std::string, Paths>> by_name_;
};

}  // namespace shim
