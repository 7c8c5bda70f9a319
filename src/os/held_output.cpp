#include "nvcc_shim/os/held_output.hpp"

#include <fcntl.h>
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

void HeldOutput::shorten_errors(const Path& file) {
  constexpr off_t kTooLong = off_t{1} << 20;
  if (!errors_ || ::lseek(errors_->number(), 0, SEEK_END) < kTooLong) return;
  const Descriptor whole(::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  std::string start(size_t{16} << 10, '\0');
  if (!whole || ::pread(errors_->number(), start.data(), start.size(), 0) < 0) return;
  copy_to(whole.number(), *errors_);
  errors_.reset();
  add(STDERR_FILENO, fmt::format("{}\nnvcc-shim: these messages go on for megabytes. All of them are in\n  {}\n",
                                 start.substr(0, start.rfind('\n')), file));
}

void HeldOutput::show() const {
  if (output_) copy_to(STDOUT_FILENO, *output_);
  if (errors_) copy_to(STDERR_FILENO, *errors_);
}

}  // namespace shim
