#include "nvcc_shim/inspect/wheel.hpp"

#include <minizip/unzip.h>

#include <array>
#include <memory>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

constexpr uint64_t kMaxMemberBytes = uint64_t{4} << 30;
constexpr uint64_t kMaxTotalBytes = uint64_t{32} << 30;

class ZipReader {
 public:
  explicit ZipReader(const Path& file) : file_(file), zip_(unzOpen64(file.c_str()), unzClose) {
    if (!zip_) refuse_as_damaged();
  }

  void read(const std::function<void(const std::string&, const Binary&)>& visit) {
    int status = unzGoToFirstFile(zip_.get());
    for (; status == UNZ_OK; status = unzGoToNextFile(zip_.get())) {
      unz_file_info64 info{};
      std::array<char, 4096> name{};
      if (unzGetCurrentFileInfo64(zip_.get(), &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK ||
          unzOpenCurrentFile(zip_.get()) != UNZ_OK) {
        refuse_as_damaged();
      }
      if (const auto binary = parse_binary(member_if_binary(name.data(), info.uncompressed_size))) {
        visit(name.data(), *binary);
      }
    }
    if (status != UNZ_END_OF_LIST_OF_FILE) refuse_as_damaged();
  }

 private:
  [[noreturn]] void refuse_as_damaged() const {
    throw Error(fmt::format("the archive {} is damaged or encrypted\nhelp: download it again", in_quotes(file_)));
  }

  /// Returns whether there was more.
  bool read_piece(unsigned size, std::string& bytes) {
    const size_t start = bytes.size();
    bytes.resize(start + size);
    const int count = unzReadCurrentFile(zip_.get(), bytes.data() + start, size);
    if (count < 0) refuse_as_damaged();
    bytes.resize(start + static_cast<size_t>(count));
    return count > 0;
  }

  /// Of any other member, only the start is unpacked.
  std::string member_if_binary(std::string_view name, uint64_t size) {
    std::string bytes;
    read_piece(4096, bytes);
    if (!starts_with_any(bytes, {"\177ELF", "!<arch>", kFatbinStart})) return bytes;
    total_bytes_ += std::min(size, kMaxTotalBytes);
    if (size > kMaxMemberBytes || total_bytes_ > kMaxTotalBytes) {
      throw Error(
          fmt::format("{} in {} is past the limit of 4 GiB for one file, or 32 GiB for all\nhelp: unpack the archive, "
                      "and inspect the folder",
                      in_quotes(name), in_quotes(file_)));
    }
    // minizip gives no more than the size that the archive states.
    while (read_piece(1U << 20, bytes)) continue;
    return bytes;
  }

  const Path& file_;
  std::unique_ptr<void, int (*)(unzFile)> zip_;
  uint64_t total_bytes_ = 0;
};

}  // namespace

bool is_zip_archive(const Path& file) { return read_text(file, 4) == "PK\3\4"; }

void for_each_binary_in_zip(const Path& file, const std::function<void(const std::string&, const Binary&)>& visit) {
  ZipReader(file).read(visit);
}

}  // namespace shim
