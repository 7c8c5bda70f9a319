// A name that this toolkit lacks and nothing restores, but that another release has.
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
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

/// Keeps the clues whose name this toolkit is too new for, or else too old for. The result suits all of them.
Lifetime keep_outside_lifetime(const Situation& situation, Clues& clues, bool is_toolkit_too_new) {
  const std::string text = read_text(situation.context.installation().compat_dir() / "common/releases.txt");
  const auto table = split(text, "\n");
  const Version version = situation.toolkit ? situation.version() : kFirstWithRemovals;
  Lifetime common;
  std::erase_if(clues, [&](const Clue& clue) {
    const Lifetime life = lifetime_of(clue.name, table);
    if (is_toolkit_too_new ? version <= life.last : version >= life.first) return true;
    common = {std::max(common.first, life.first), std::min(common.last, life.last)};
    return false;
  });
  return common;
}

Options removed_name(const Situation& situation, Clues& clues) {
  const Lifetime life = keep_outside_lifetime(situation, clues, true);
  return {{situation.toolkit_between(life.first, life.last)}};
}

Options newer_name(const Situation& situation, Clues& clues) {
  const Lifetime life = keep_outside_lifetime(situation, clues, false);
  return {{situation.toolkit_between(life.first, life.last)}};
}

/// The table does not hold the names of Thrust and CUB, so installed toolkits are tried.
Options removed_library_name(const Situation& situation, Clues& /*clues*/) {
  if (const Toolkit* proven = toolkit_that_compiles(situation)) {
    return {{Remedy::use_toolkit(proven->root, proven->version)}};
  }
  const Remedy older = toolkit_before_this_one(situation);
  const bool has_failed_its_trial = situation.tool != nullptr && older.kind == Remedy::Kind::use_toolkit;
  if (has_failed_its_trial) return {};
  return {{older}};
}

}  // namespace

Menders other_release_menders() {
  constexpr std::string_view kOfCuda = "cu* CU* npp* *Info_t";
  return {{.id = "name-of-older-release",
           .sentence = "The source uses {}, which only an older CUDA has.",
           .unknown_names = kOfCuda,
           .missing_symbols = "cusparse* npp*",
           .options = removed_name},
          {.id = "name-of-newer-release",
           .sentence = "The source uses {}, which only a newer CUDA has.",
           .unknown_names = kOfCuda,
           .options = newer_name},
          {.id = "removed-library-name",
           .sentence =
               "The source uses a name that this toolkit's Thrust or CUB lacks. An old project's was probably removed.",
           .unknown_names = "thrust::* cub::*",
           .missing_files = "thrust/*.h cub/*.cuh",
           .options = removed_library_name}};
}

}  // namespace shim
