#include "nvcc_shim/views/shim_copy.hpp"

#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <cstring>

#include "nvcc_shim/views/link_tree.hpp"

namespace shim {
namespace {

template <class Record>
bool read_record(const Descriptor& file, size_t offset, Record& record) {
  return ::pread(file.number(), &record, sizeof record, static_cast<off_t>(offset)) == sizeof record;
}

}  // namespace

std::string build_stamp(const Path& program) {
  const auto info = file_info(program);
  if (!info) return "";
  return fmt::format("{}.{}", info->size, info->modified_ns / 1'000'000'000);
}

bool is_whole_program(const Path& program) {
  if (!is_program(program)) return false;
  const Descriptor file(::open(program.c_str(), O_RDONLY | O_CLOEXEC));
  ElfW(Ehdr) header{};
  if (!read_record(file, 0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return false;
  if (header.e_shnum == 0) return true;
  // The table of sections ends the file.
  ElfW(Shdr) last{};
  return read_record(file, header.e_shoff + (header.e_shnum - size_t{1}) * sizeof last, last) &&
         last.sh_type != SHT_NULL;
}

bool copy_shim(const Path& shim, const Path& copy) {
  namespace fs = std::filesystem;
  const std::string stamp = build_stamp(shim);
  if (!is_whole_program(shim) || (build_stamp(copy) == stamp && is_whole_program(copy))) return false;
  if (!make_directories(directory_of(copy), 0755)) throw_write_failure();
  const Path temporary = temporary_name(copy);
  try {
    fs::copy_file(shim, temporary);
    fs::permissions(temporary, fs::perms::group_write | fs::perms::others_write, fs::perm_options::remove);
    fs::last_write_time(temporary, fs::last_write_time(shim));
    // An installer may have begun to write meanwhile.
    if (build_stamp(temporary) != stamp || !is_whole_program(temporary)) {
      fs::remove(temporary);
      return false;
    }
    fs::rename(temporary, copy);
  } catch (const fs::filesystem_error&) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw;
  }
  return true;
}

}  // namespace shim
