#include "nvcc_shim/os/held_output.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>

namespace shim {
namespace {

void copy_to(int stream, const Descriptor& file) {
  std::array<char, 65536> buffer{};
  off_t offset = 0;
  for (ssize_t count = 0; (count = ::pread(file.number(), buffer.data(), buffer.size(), offset)) > 0; offset += count) {
    write_all(stream, {buffer.data(), static_cast<size_t>(count)});
  }
}

}  // namespace

void HeldOutput::add(int stream, std::string_view piece) {
  std::shared_ptr<Descriptor>& file = stream == STDOUT_FILENO ? output_ : errors_;
  if (!file) file = std::make_shared<Descriptor>(::memfd_create("held-output", MFD_CLOEXEC));
  write_all(*file ? file->number() : stream, piece);
}

void HeldOutput::show() const {
  if (output_) copy_to(STDOUT_FILENO, *output_);
  if (errors_) copy_to(STDERR_FILENO, *errors_);
}

}  // namespace shim
