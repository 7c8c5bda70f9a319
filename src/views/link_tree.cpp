#include "nvcc_shim/views/link_tree.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <set>

namespace shim {
namespace {

namespace fs = std::filesystem;

/// The lines of a list: a link, a tab and its target. The lists of the first release have no targets.
using LinkList = std::set<std::pair<Path, Path>>;

constexpr size_t kMaxListBytes = size_t{1} << 24;

LinkList read_link_list(const Path& tree) {
  LinkList list;
  const std::string text = read_text(link_list_path(tree), kMaxListBytes);
  for (const auto line : split(text, "\n")) list.emplace(before(line, "\t"), after(line, "\t"));
  return list;
}

void write_link_list(const Path& tree, const LinkList& list) {
  std::string text;
  for (const auto& [link, target] : list) text += fmt::format("{}\t{}\n", link, target);
  place_text(link_list_path(tree), text);
}

/// Empty for anything but a symlink.
Path target_of(const Path& link) {
  std::error_code no_link;
  return fs::read_symlink(link, no_link);
}

/// Whether a directory on the way to `link` is a file or a symlink. Through a symlink, a change would reach the
/// toolkit.
bool is_way_blocked(const Path& tree, const Path& link) {
  for (Path parent = link.parent_path(); parent.has_relative_path(); parent = parent.parent_path()) {
    std::error_code absent;
    const auto status = fs::symlink_status(tree / parent, absent);
    if (fs::exists(status) && !fs::is_directory(status)) return true;
  }
  return false;
}

/// Whether the shim made the link, and the user has not pointed it at another file since.
bool is_our_link(const Path& tree, const Path& link, const LinkList& list) {
  const auto entry = list.lower_bound({link, Path()});
  if (entry == list.end() || entry->first != link) return false;
  const Path target = target_of(tree / link);
  if (target.empty() || is_way_blocked(tree, link)) return false;
  return entry->second.empty() || list.contains({link, target}) || !path_exists(tree / link);
}

/// Removes the shim's links that are not wanted, and the directories that this leaves empty.
void remove_unwanted_links(const Path& tree, const Links& wanted, const LinkList& list) {
  for (const auto& [link, target] : list) {
    if (wanted.contains(link) || !is_our_link(tree, link, list)) continue;
    fs::remove(tree / link);
    for (Path parent = link.parent_path(); !parent.empty() && fs::is_empty(tree / parent);
         parent = parent.parent_path()) {
      fs::remove(tree / parent);
    }
  }
}

void replace_link(const Path& link, const Path& target) {
  if (!make_directories(directory_of(link), 0755)) throw_write_failure();
  const Path temporary = temporary_name(link);
  fs::create_symlink(target, temporary);
  fs::rename(temporary, link);
}

}  // namespace

TreeLock::TreeLock(const Path& tree) : directory_(::open(tree.c_str(), O_RDONLY | O_CLOEXEC)) {
  // Ctrl-C still ends the wait.
  ::flock(directory_.number(), LOCK_EX);
  blocked_.emplace();
}

Path link_list_path(const Path& tree) { return tree / ".nvcc-shim-links"; }

Paths place_links(const Path& tree, const Links& wanted) {
  const LinkList earlier = read_link_list(tree);
  remove_unwanted_links(tree, wanted, earlier);

  Paths left_out;
  LinkList ours;
  Links to_write;
  for (const auto& [link, target] : wanted) {
    std::error_code absent;
    if (target_of(tree / link) != target) {
      const bool is_taken = fs::exists(fs::symlink_status(tree / link, absent)) && !is_our_link(tree, link, earlier);
      if (is_taken || is_way_blocked(tree, link)) {
        left_out.push_back(link);
        continue;
      }
      to_write.emplace(link, target);
    }
    ours.emplace(link, target);
  }

  if (!to_write.empty()) {
    // If this process is killed, each link has its old or its new target, and both must be known as ours.
    LinkList both = ours;
    both.insert(earlier.begin(), earlier.end());
    write_link_list(tree, both);
  }
  for (const auto& [link, target] : to_write) replace_link(tree / link, target);
  write_link_list(tree, ours);
  return left_out;
}

bool listed_links_work(const Path& tree) {
  const LinkList list = read_link_list(tree);
  return !list.empty() && std::ranges::all_of(list, [&](const auto& entry) { return path_exists(tree / entry.first); });
}

void place_text(const Path& file, std::string_view text) {
  const auto present = read_file(file, text.size() + 1);
  if (present && present->text == text) return;
  if (!replace_file(file, text, 0644)) throw_write_failure();
}

void throw_write_failure() {
  throw fs::filesystem_error("cannot write", std::error_code(errno, std::generic_category()));
}

}  // namespace shim
