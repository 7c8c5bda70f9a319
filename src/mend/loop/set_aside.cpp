#include "nvcc_shim/mend/loop/set_aside.hpp"

#include <set>

#include "nvcc_shim/os/content_hash.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/text/json.hpp"

namespace shim {
namespace {

namespace fs = std::filesystem;

/// A symlink counts, even one that leads nowhere.
bool is_taken(const Path& path) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(path, missing));
}

Path free_name_beside(const Path& file) {
  Path name = fmt::format("{}{}", file, SetAside::kSuffix);
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}.{}{}", file, number, SetAside::kSuffix);
  return name;
}

}  // namespace

bool SetAside::Entry::is_made_again() const {
  return is_taken(file) && (stand_in_hash.empty() || hash_of_file(file) != stand_in_hash);
}

SetAside::SetAside(Path record) : record_(std::move(record)) {
  const auto content = read_file(record_, size_t{64} << 20);
  const Json list = content && content->info.is_private() ? Json::from_cbor(content->text, true, false) : Json();
  for (const Json& entry : list.is_array() ? list : Json::array()) {
    if (entry.is_object()) {
      entries_.push_back({entry.value("file", ""), entry.value("aside", ""), entry.value("own_hash", ""),
                          entry.value("stand_in_hash", "")});
    }
  }
  settle(waiting());
}

SetAside::~SetAside() {
  try {
    settle(waiting());
  } catch (const std::exception& error) {
    report_error(fmt::format("cannot put files back: {}\nhelp: run `nvcc-shim fix` here again", error.what()));
  }
}

bool SetAside::save() const {
  Json list = Json::array();
  for (const Entry& entry : entries_) {
    list.push_back({{"file", entry.file.native()},
                    {"aside", entry.aside.native()},
                    {"own_hash", entry.own_hash},
                    {"stand_in_hash", entry.stand_in_hash}});
  }
  std::string bytes;
  Json::to_cbor(list, bytes);
  return replace_file(record_, bytes, 0600);
}

Paths SetAside::move(const std::vector<Move>& moves) {
  const size_t first = entries_.size();
  for (const Move& each : moves) {
    entries_.push_back({each.file, free_name_beside(each.file), each.own_hash,
                        each.stand_in.empty() ? "" : hash_of_bytes(each.stand_in)});
  }
  const bool is_recorded = save();
  Paths unmoved;
  for (size_t i = 0; i < moves.size(); ++i) {
    const Entry& entry = entries_[first + i];
    std::error_code failed;
    const bool may_move = is_recorded && fs::is_regular_file(fs::symlink_status(entry.file, failed));
    if (may_move) fs::rename(entry.file, entry.aside, failed);
    if (!may_move || failed || (!moves[i].stand_in.empty() && !replace_file(entry.file, moves[i].stand_in, 0666))) {
      unmoved.push_back(entry.file);
    }
  }
  settle(unmoved);
  return unmoved;
}

Paths SetAside::waiting() const {
  Paths files;
  for (const Entry& entry : entries_) {
    if (!entry.is_made_again()) files.push_back(entry.file);
  }
  return files;
}

void SetAside::settle(const Paths& files) {
  const std::set<Path> to_put_back(files.begin(), files.end());
  const auto is_settled = [&](const Entry& entry) {
    std::error_code failed;
    if (!is_taken(entry.aside)) return true;
    if (!entry.is_made_again()) {
      if (!to_put_back.contains(entry.file)) return false;
      fs::rename(entry.aside, entry.file, failed);
    } else if (!entry.own_hash.empty() && hash_of_file(entry.aside) == entry.own_hash) {
      fs::remove(entry.aside, failed);
    } else {
      kept_.push_back(entry.aside);
    }
    return !failed;
  };
  if (std::erase_if(entries_, is_settled) > 0) save();
}

}  // namespace shim
