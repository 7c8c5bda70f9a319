#include "nvcc_shim/mend/loop/kept_log.hpp"

#include <fcntl.h>

namespace shim {
namespace {

constexpr size_t kMaxLogFileBytes = size_t{32} << 20;

}  // namespace

KeptLog::KeptLog(Path path) : path_(std::move(path)) {
  std::error_code ignored;
  std::filesystem::remove(path_.string() + ".1", ignored);
  start_file();
}

void KeptLog::start_file() {
  file_.emplace(::open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  bytes_ = 0;
  if (!*file_) path_.clear();
}

void KeptLog::write(std::string_view piece) {
  if (path_.empty()) return;
  if (bytes_ + piece.size() > kMaxLogFileBytes) {
    std::error_code ignored;
    std::filesystem::rename(path_, path_.string() + ".1", ignored);
    start_file();
  }
  bytes_ += piece.size();
  if (file_) write_all(file_->number(), piece);
}

}  // namespace shim
