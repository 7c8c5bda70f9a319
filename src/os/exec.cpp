#include "nvcc_shim/os/exec.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>

#include "nvcc_shim/os/files.hpp"

namespace shim {

int exec(const Words& argv, std::span<const char* const> more_arguments) {
  std::vector<const char*> pointers;
  pointers.reserve(argv.size() + more_arguments.size() + 1);
  for (const auto& word : argv) pointers.push_back(word.c_str());
  append(pointers, more_arguments);
  pointers.push_back(nullptr);
  ::execv(pointers.front(), const_cast<char* const*>(pointers.data()));
  return errno;
}

std::optional<std::string> in_memory_file(std::string_view text) {
  const int file = ::memfd_create("nvcc-shim-options", 0);
  if (file < 0 || !write_all(file, text)) return std::nullopt;
  return "/proc/self/fd/" + std::to_string(file);
}

void end_with_parent() { ::prctl(PR_SET_PDEATHSIG, SIGTERM); }

}  // namespace shim
