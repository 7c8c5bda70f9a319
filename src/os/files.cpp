#include "nvcc_shim/os/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

FileInfo info_from(const struct stat& status) {
  const auto nanoseconds = [](const timespec& time) { return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec; };
  return {status.st_dev,  status.st_ino, status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
          status.st_mode, status.st_uid};
}

ssize_t read_some(int descriptor, char* buffer, size_t size) {
  ssize_t count = 0;
  do {
    count = ::read(descriptor, buffer, size);
  } while (count < 0 && errno == EINTR);
  return count;
}

}  // namespace

bool FileInfo::is_directory() const { return S_ISDIR(mode); }
bool FileInfo::is_regular() const { return S_ISREG(mode); }
bool FileInfo::is_program() const { return is_regular() && (mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0; }
bool FileInfo::is_private() const { return owner == ::geteuid() && (mode & (S_IWGRP | S_IWOTH)) == 0; }
bool FileInfo::is_world_writable() const { return (mode & S_IWOTH) != 0; }

std::optional<FileInfo> file_info(const Path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? std::optional(info_from(status)) : std::nullopt;
}

bool path_exists(const Path& path) { return ::access(path.c_str(), F_OK) == 0; }
bool directory_exists(const Path& path) { return file_info(path).value_or(FileInfo()).is_directory(); }
bool is_program(const Path& path) { return file_info(path).value_or(FileInfo()).is_program(); }
bool is_writable(const Path& path) { return ::access(path.c_str(), W_OK) == 0; }

bool is_same_file(const Path& a, const Path& b) {
  const auto first = file_info(a);
  const auto second = first ? file_info(b) : std::nullopt;
  return second && first->is_same_file(*second);
}

std::string stamp_of(const std::optional<FileInfo>& info) {
  if (!info) return "-";
  // The device number is left out: it differs between hosts that share a file system.
  std::array<char, 80> text{};
  char* end = text.data();
  for (const int64_t number : {static_cast<int64_t>(info->inode), info->size, info->modified_ns, info->changed_ns}) {
    end = std::to_chars(end, end + 18, number, 16).ptr;
    *end++ = '.';
  }
  return {text.data(), end};
}

Path real_path(const Path& path) {
  std::array<char, PATH_MAX> resolved{};
  return ::realpath(path.c_str(), resolved.data()) == nullptr ? path : resolved.data();
}

Path absolute_path(const Path& path) {
  if (path.is_absolute()) return path;
  const std::string_view spelling = path.native();
  return real_path(".") / (spelling.starts_with("./") ? spelling.substr(2) : spelling);
}

Path executable_path() {
  std::array<char, PATH_MAX> path{};
  if (::readlink("/proc/self/exe", path.data(), path.size() - 1) > 0) {
    return std::string(before(path.data(), " (deleted)"));
  }
  // A chroot may have no /proc.
  return real_path(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)));  // NOLINT(performance-no-int-to-ptr)
}

Words glob(const std::string& pattern) {
  glob_t found{};
  ::glob(pattern.c_str(), GLOB_BRACE, nullptr, &found);
  Words paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

std::string escape_pattern(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (has(std::string_view("\\*?[]{},"), c)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

Words names_in(const Path& directory) {
  Words names;
  DIR* stream = ::opendir(directory.c_str());
  if (stream == nullptr) return names;
  while (const dirent* entry = ::readdir(stream)) {
    if (!is_one_of(entry->d_name, {".", ".."})) names.emplace_back(entry->d_name);
  }
  ::closedir(stream);
  std::sort(names.begin(), names.end());
  return names;
}

Words entries_of_list(std::string_view list) {
  if (list.empty()) return {};
  Words entries{std::string(before(list, ":"))};
  while (contains(list, ":")) {
    list = after(list, ":");
    entries.emplace_back(before(list, ":"));
  }
  return entries;
}

std::optional<std::string> list_of_entries(const Words& entries) {
  if (entries.empty()) return std::nullopt;
  return join(entries, ":");
}

Words search_path() {
  Words directories;
  for (const auto directory : split(env("PATH").empty() ? "/usr/bin:/bin" : env("PATH"), ":")) {
    append_once(directories, directory);
  }
  return directories;
}

std::optional<Path> find_program(std::string_view name) {
  if (contains(name, "/")) return is_program(name) ? std::optional(absolute_path(name)) : std::nullopt;
  for (const auto& directory : search_path()) {
    if (const Path path = Path(directory) / name; is_program(path)) return absolute_path(path);
  }
  return std::nullopt;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::optional<FileContent> read_file(const Path& path, size_t limit, bool waits) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | (waits ? 0 : O_NONBLOCK)));
  struct stat status {};
  if (!file || ::fstat(file.number(), &status) != 0) return std::nullopt;
  FileContent content{{}, info_from(status)};
  // Pipes and files under /proc do not know their size.
  const auto known_size = static_cast<size_t>(status.st_size);
  size_t filled = 0;
  while (filled < limit && (known_size == 0 || filled != known_size)) {
    if (filled == content.text.size()) {
      content.text.resize(std::min(limit, std::max({known_size, 2 * filled, size_t{512}})));
    }
    const ssize_t count = read_some(file.number(), &content.text[filled], content.text.size() - filled);
    if (count <= 0) break;
    filled += static_cast<size_t>(count);
  }
  content.text.resize(filled);
  return content;
}

std::string read_text(const Path& path, size_t limit) { return read_file(path, limit).value_or(FileContent()).text; }

bool read_in_pieces(const Path& path, const std::function<void(std::string_view)>& consume) {
  const Descriptor file(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return false;
  std::string buffer(size_t{256} << 10, '\0');
  ssize_t count = 0;
  while ((count = read_some(file.number(), buffer.data(), buffer.size())) > 0) {
    consume({buffer.data(), static_cast<size_t>(count)});
  }
  return count == 0;
}

bool write_all(int descriptor, std::string_view text) {
  // A file size limit or a closed pipe must fail the write, not end the build.
  const ScopedSignal size_limit(SIGXFSZ, SIG_IGN);
  const ScopedSignal closed_pipe(SIGPIPE, SIG_IGN);
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) return false;
    text.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

Path temporary_name(const Path& path) {
  // Containers that share a home directory can also share process numbers and a host name.
  timespec now{};
  ::clock_gettime(CLOCK_REALTIME, &now);
  const auto unique = fmt::format("{}{}.{}", host_name(), ::getpid(), now.tv_nsec);
  return directory_of(path) / fmt::format(".{}.{}.tmp", path.filename(), stable_hash(unique));
}

bool replace_file(const Path& path, std::string_view text, unsigned mode) {
  const BlockedSignals until_renamed;
  const Path temporary = temporary_name(path);
  const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file) return false;
  if (write_all(file.number(), text) && ::rename(temporary.c_str(), path.c_str()) == 0) return true;
  const int cause = errno;
  ::unlink(temporary.c_str());
  errno = cause;
  return false;
}

bool append_line(const Path& path, std::string_view line, bool creates) {
  const int flags = O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY | O_NONBLOCK | (creates ? O_CREAT : 0);
  const Descriptor file(::open(path.c_str(), flags, 0666));
  if (!file) return false;
  // Not blocking was for opening a pipe that no one reads.
  ::fcntl(file.number(), F_SETFL, O_APPEND);
  // O_APPEND alone is not atomic on NFS.
  ::flock(file.number(), LOCK_EX);
  const off_t size = ::lseek(file.number(), 0, SEEK_END);
  if (write_all(file.number(), fmt::format("{}\n", line))) return true;
  const int cause = errno;
  [[maybe_unused]] const int without_half_line = ::ftruncate(file.number(), size);
  errno = cause;
  return false;
}

bool make_directories(const Path& path, unsigned mode) {
  if (directory_exists(path)) return true;
  const Path parent = directory_of(path);
  if (parent != path && !make_directories(parent, mode)) return false;
  return ::mkdir(path.c_str(), mode) == 0 || errno == EEXIST;
}

bool make_whole_directory(const Path& directory, const std::function<bool(const Path&)>& fill) {
  if (!path_exists(directory)) {
    const BlockedSignals until_renamed;
    const Path temporary = temporary_name(directory);
    std::error_code lost_the_race;
    if (make_directories(temporary, 0755) && fill(temporary)) {
      std::filesystem::rename(temporary, directory, lost_the_race);
    }
    std::filesystem::remove_all(temporary, lost_the_race);
  }
  const auto info = file_info(directory);
  return info && info->is_private();
}

TemporaryDirectory::TemporaryDirectory() {
  const Path parent = absolute_path(env("TMPDIR").empty() ? "/tmp" : env("TMPDIR"));
  std::string name = parent / "nvcc-shim-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw Error(fmt::format("cannot make a directory in {}: {}. Set TMPDIR to a writable directory.", in_quotes(parent),
                            last_system_error()));
  }
  path_ = name;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string last_system_error() { return std::strerror(errno); }

}  // namespace shim
