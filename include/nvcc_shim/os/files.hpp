#pragma once

#include <cstdint>
#include <functional>

#include "nvcc_shim/os/signals.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// What stat says of a file, after following symlinks.
struct FileInfo {
  uint64_t device = 0;
  uint64_t inode = 0;
  int64_t size = 0;
  int64_t modified_ns = 0;
  int64_t changed_ns = 0;
  unsigned mode = 0;
  unsigned owner = 0;

  bool is_directory() const;
  bool is_regular() const;
  bool is_program() const;
  /// Owned by this user, and writable by no one else.
  bool is_private() const;
  bool is_world_writable() const;
  bool is_same_file(const FileInfo& other) const { return device == other.device && inode == other.inode; }
};

std::optional<FileInfo> file_info(const Path& path);
bool path_exists(const Path& path);
bool directory_exists(const Path& path);
bool is_program(const Path& path);
bool is_writable(const Path& path);
bool is_same_file(const Path& a, const Path& b);

/// Text that changes whenever the file does. "-" for a file that is not there.
std::string stamp_of(const std::optional<FileInfo>& info);

/// Without symlinks; `path` itself if it does not exist.
Path real_path(const Path& path);
Path absolute_path(const Path& path);
Path executable_path();

/// The paths that match a shell pattern with braces. `escape_pattern` makes text literal in one.
Words glob(const std::string& pattern);
std::string escape_pattern(std::string_view text);
Words names_in(const Path& directory);

/// The entries of a list such as LD_LIBRARY_PATH. An empty one means the working directory, and so is kept.
Words entries_of_list(std::string_view list);
/// The reverse. Nothing for no entries, since an empty list can mean the working directory too.
std::optional<std::string> list_of_entries(const Words& entries);

/// The directories of PATH, in order.
Words search_path();
std::optional<Path> find_program(std::string_view name);

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

struct FileContent {
  std::string text;
  FileInfo info;
};

/// Reads at most `limit` bytes. A directory reads as empty. Waits for a pipe only if `waits`.
std::optional<FileContent> read_file(const Path& path, size_t limit, bool waits = false);

/// The same for a caller to whom a file that cannot be read is as good as an empty one.
std::string read_text(const Path& path, size_t limit = size_t{1} << 20);
/// Calls `consume` with each piece of a file, or of standard input for "-". False if it cannot be read.
bool read_in_pieces(const Path& path, const std::function<void(std::string_view)>& consume);

bool write_all(int descriptor, std::string_view text);

/// Replaces a file in one step, so that no reader sees part of it. False on any failure, leaving nothing behind.
bool replace_file(const Path& path, std::string_view text, unsigned mode);

/// Appends `line` whole, even while other processes do the same.
bool append_line(const Path& path, std::string_view line, bool creates);

bool make_directories(const Path& path, unsigned mode);

/// Unless `directory` exists, has `fill` write it under another name and then renames it, so that it appears whole or
/// not at all. Returns whether it is there, and no other user can change it.
bool make_whole_directory(const Path& directory, const std::function<bool(const Path&)>& fill);
/// A name beside `path` that no other process, on any host, is using.
Path temporary_name(const Path& path);

/// A private directory that goes with its contents. Signals that end the process wait until it is gone.
class TemporaryDirectory {
 public:
  /// Throws Error.
  TemporaryDirectory();
  ~TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

  const Path& path() const { return path_; }

 private:
  BlockedSignals blocked_;
  Path path_;
};

/// The text of errno.
std::string last_system_error();

}  // namespace shim
