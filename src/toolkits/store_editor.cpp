#include "nvcc_shim/toolkits/store_editor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/json.hpp"
#include "nvcc_shim/text/shell.hpp"

// While a part is being changed, a note beside its root says how to clear it away if this process is killed.

namespace shim {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxReceiptBytes = size_t{64} << 20;

/// An empty file. Everything in the root belongs to an unfinished download.
Path adding_note(const StorePart& part) { return part.root().native() + ".adding"; }

/// The part's former receipt.
Path removing_note(const StorePart& part) { return part.root().native() + ".removing"; }

[[noreturn]] void fail_to_write(const Path& path) {
  throw Error(fmt::format("cannot write {}: {}\nhelp: make room there, or set XDG_DATA_HOME to another directory",
                          in_quotes(path), last_system_error()));
}

void remove_tree(const Path& path) {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

/// The descriptor stays open in package managers, so one that outlives a killed shim still holds the lock.
int open_lock_file() {
  const Path store = store_directory();
  if (store.empty()) throw Error("there is no home directory to install into\nhelp: set XDG_DATA_HOME to a directory");
  const Path path = store / ".lock";
  const int descriptor = make_directories(store, 0755) ? ::open(path.c_str(), O_RDWR | O_CREAT, 0644) : -1;
  if (descriptor < 0) fail_to_write(path);
  return descriptor;
}

/// Everything under `root`, relative to it, with each directory before its contents.
Paths contents_of(const Path& root) {
  Paths paths;
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    paths.push_back(entry.path().lexically_relative(root));
  }
  return paths;
}

/// Nothing if the receipt is damaged.
std::optional<std::vector<Path>> files_in_receipt(const Path& receipt) {
  const Json json = Json::parse(read_text(receipt, kMaxReceiptBytes), nullptr, false);
  if (!json.is_object() || !json.contains("files")) return std::nullopt;
  Paths files;
  for (const Json& name : json["files"]) {
    if (!name.is_string()) return std::nullopt;
    const Path& path = files.emplace_back(name.get<std::string>());
    if (path.is_absolute() || has(path, "..")) return std::nullopt;
  }
  return files;
}

void remove_empty_directories(const StorePart& part) {
  for (Path path = part.root(); path != store_directory(); path = path.parent_path()) ::rmdir(path.c_str());
}

void abandon_adding(const StorePart& part) {
  // A package that was being unpacked cannot be trusted either.
  remove_tree(StoreEditor::cache_directory());
  if (!part.is_whole()) remove_tree(part.root());
  ::unlink(adding_note(part).c_str());
  remove_empty_directories(part);
}

void finish_removing(const StorePart& part) {
  const Path root = real_path(part.root());
  const Paths files = files_in_receipt(removing_note(part)).value_or(Paths());
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    const Path path = root / *file;
    // A directory that was replaced by a link leads to files that are not ours.
    if (real_path(path.parent_path()) != path.parent_path()) continue;
    std::error_code not_empty;
    fs::remove(path, not_empty);
  }
  remove_tree(StoreEditor::cache_directory());
  ::unlink(removing_note(part).c_str());
  remove_empty_directories(part);
}

/// Drops the channel's index and the archives. Unpacked packages stay for other parts to share, since they take no
/// room of their own. No other part has a use for those of the compiler.
void trim_cache() {
  const Path packages = StoreEditor::cache_directory() / "packages";
  remove_tree(packages / "cache");
  Paths unwanted;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(packages, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename();
    const bool is_of_compiler =
        starts_with_any(name, {"cuda-nvcc", "cuda-nvvm"}) && path_exists(entry->path() / "info");
    if (name.ends_with(".conda") || name.ends_with(".tar.bz2") || is_of_compiler) unwanted.push_back(entry->path());
  }
  for (const Path& path : unwanted) remove_tree(path);
}

}  // namespace

StoreEditor::StoreEditor() : lock_(open_lock_file()) {
  if (::flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    write_all(STDERR_FILENO, "Waiting for another nvcc-shim to finish with the store.\n");
    ::flock(lock_.number(), LOCK_EX);
  }
  for (const StorePart& part : store_parts()) {
    if (path_exists(adding_note(part))) abandon_adding(part);
    if (path_exists(removing_note(part))) finish_removing(part);
  }
}

StoreEditor::~StoreEditor() {
  trim_cache();
  // Cached lists of toolkits depend on this time.
  std::error_code ignored;
  fs::last_write_time(store_directory(), fs::file_time_type::clock::now(), ignored);
}

Path StoreEditor::cache_directory() { return store_directory() / ".cache"; }

void StoreEditor::add(const StorePart& part, const std::function<void()>& fill) const {
  const Path root = part.root();
  if (!names_in(root).empty()) {
    throw Error(fmt::format("{} holds files that nvcc-shim did not put there\nhelp: move them away and try again",
                            in_quotes(root)));
  }
  try {
    ::rmdir(root.c_str());
    if (!make_directories(root.parent_path(), 0755) || !replace_file(adding_note(part), "", 0644)) fail_to_write(root);
    fill();
    Json receipt{{"name", part.name}, {"cuda", to_string(part.version)}, {"files", Json::array()}};
    for (const Path& file : contents_of(root)) receipt["files"].push_back(file.native());
    if (!replace_file(part.receipt(), to_text(receipt), 0644)) fail_to_write(part.receipt());
  } catch (...) {
    abandon_adding(part);
    throw;
  }
  ::unlink(adding_note(part).c_str());
}

void StoreEditor::remove(const StorePart& part) const {
  if (!files_in_receipt(part.receipt())) {
    throw Error(fmt::format("{} is damaged, so it is not known which files are ours\nhelp: delete {} yourself",
                            in_quotes(part.receipt()), in_quotes(part.root())));
  }
  if (::rename(part.receipt().c_str(), removing_note(part).c_str()) != 0) fail_to_write(part.receipt());
  finish_removing(part);
  if (path_exists(part.root())) {
    report(Verbosity::warn, fmt::format("kept the files that were added to {} later", in_quotes(part.root())));
  }
}

}  // namespace shim
