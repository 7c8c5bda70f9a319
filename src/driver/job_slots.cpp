#include "nvcc_shim/driver/job_slots.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {

void take_job_slot(int limit) {
  const Path directory = xdg_directory("XDG_STATE_HOME", ".local/state");
  if (directory.empty() || !make_directories(directory, 0700)) return;
  // Left open on purpose. Each slot is one byte of the file. Children do not inherit this kind of lock, so a daemon
  // that the compiler starts cannot keep the slot.
  const int file = ::open((directory / ("jobs-" + host_name())).c_str(), O_RDWR | O_CREAT, 0600);
  while (true) {
    for (int slot = 0; slot < limit; ++slot) {
      struct flock lock {};
      lock.l_type = F_WRLCK;
      lock.l_start = slot;
      lock.l_len = 1;
      const bool is_taken = ::fcntl(file, F_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES);
      if (!is_taken) return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace shim
