#include "nvcc_shim/os/data_files.hpp"

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

Path data_home() { return xdg_directory("XDG_DATA_HOME", ".local/share"); }

Path data_directory() {
  Path directory = data_home();
  if (directory.empty()) {
    throw Error("there is no place for toolkit views\nhelp: set HOME or XDG_DATA_HOME to a writable directory");
  }
  return directory;
}

Path write_data_file(const Path& name, std::string_view text, unsigned mode) {
  Path file = data_directory() / name;
  if (read_text(file, text.size() + 1) == text) return file;
  if (make_directories(file.parent_path(), 0755) && replace_file(file, text, mode)) return file;
  throw Error(fmt::format("cannot write {}: {}\nhelp: set XDG_DATA_HOME to a writable directory", in_quotes(file),
                          last_system_error()));
}

}  // namespace shim
