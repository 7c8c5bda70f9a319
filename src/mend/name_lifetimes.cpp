#include "nvcc_shim/mend/name_lifetimes.hpp"

#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// The releases that are known to have a name.
struct Lifetime {
  Version first = Needs().oldest;
  Version last = Needs().newest;
};

/// Each line of `table` has a first release, a last one, and names. A dash leaves that end open.
Lifetime lifetime_of(const std::string& name, const std::vector<std::string_view>& table) {
  Lifetime life;
  for (const auto line : table) {
    const auto words = contains(line, name) ? split(line, " ") : std::vector<std::string_view>();
    if (words.size() < 3 || words[0] == "#" || !has(words, name)) continue;
    return {parse_version(words[0]).value_or(life.first), parse_version(words[1]).value_or(life.last)};
  }
  // CUDA 13 kept only the forms of NPP's functions that take a stream context.
  if (matches_name("npp[is][A-Z]*_*", name) && !contains_any(name, {"_Ctx", "Malloc"})) life.last = {12, 9};
  return life;
}

/// cub::Traits for cub::Traits::Max.
std::string up_to_first_member(const std::string& name) {
  const size_t first = name.find("::");
  return first == std::string::npos ? name : name.substr(0, name.find("::", first + 2));
}

enum class Direction : uint8_t { older, newer, either };

Remedy release_with(const Situation& situation, Clues& clues, Direction direction) {
  const std::string text = read_text(situation.context.installation().compat_dir() / "common/releases.txt");
  const auto table = split(text, "\n");
  const Version version = situation.toolkit ? situation.version() : kFirstWithRemovals;
  Lifetime common;
  std::erase_if(clues, [&](const Clue& clue) {
    const Lifetime life = lifetime_of(up_to_first_member(clue.name), table);
    const bool needs_older = direction != Direction::newer && version > life.last;
    const bool needs_newer = direction != Direction::older && version < life.first;
    if (!needs_older && !needs_newer) return true;
    common = {std::max(common.first, life.first), std::min(common.last, life.last)};
    return false;
  });
  return situation.toolkit_between(common.first, common.last);
}

}  // namespace

Remedy older_release_with(Clues& clues, const Situation& situation) {
  return release_with(situation, clues, Direction::older);
}

Remedy newer_release_with(Clues& clues, const Situation& situation) {
  return release_with(situation, clues, Direction::newer);
}

Remedy other_release_with(Clues& clues, const Situation& situation) {
  return release_with(situation, clues, Direction::either);
}

}  // namespace shim
