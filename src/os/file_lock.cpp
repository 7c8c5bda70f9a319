#include "nvcc_shim/os/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

namespace shim {

FileLock::FileLock(const Path& file, const std::function<void()>& before_waiting)
    : file_(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
  if (::flock(file_.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  if (before_waiting) before_waiting();
  ::flock(file_.number(), LOCK_EX);
}

}  // namespace shim
