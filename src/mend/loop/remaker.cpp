#include "nvcc_shim/mend/loop/remaker.hpp"

#include "nvcc_shim/compat/features.hpp"
#include "nvcc_shim/mend/loop/cmake_trees.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/views/installation.hpp"

namespace shim {
namespace {

using Kind = Remedy::Kind;

Path cache_in(const Path& tree) { return tree / "CMakeCache.txt"; }

bool reaches_cmake(const Remedy& remedy) {
  return remedy.changes_toolkit() || remedy.downloads() || remedy.kind == Kind::set_variable ||
         remedy.name.starts_with("cmake-") || is_one_of(remedy.name, {"old-opencv", "cudnn-version", "host-compiler"});
}

/// Whether a line of `errors` says that the file is not there.
bool is_missed_in(std::string_view errors, const Path& file) {
  const std::string name = file.filename();
  const std::string as_library = name.starts_with("lib") ? fmt::format("-l{}", before(name.substr(3), ".")) : name;
  return std::ranges::any_of(split(errors, "\n"), [&](std::string_view line) {
    return contains_any(line, {name, as_library}) &&
           contains_any(line, {"No rule", "No such file", "cannot find", "missing", "not found", "not open"});
  });
}

}  // namespace

void Remaker::mark(Products& products) const {
  for (Product& product : products) {
    if (lasting_.contains(product.file)) product.can_be_remade = false;
    product.was_remade = remade_.contains(product.file);
  }
}

Paths Remaker::trees_that_can_change(Paths trees) const {
  std::erase_if(
      trees, [&](const Path& tree) { return remade_.contains(cache_in(tree)) || lasting_.contains(cache_in(tree)); });
  return trees;
}

void Remaker::complete(Finding& finding, const Paths& trees, const Path& view) const {
  Remedies& remedies = finding.remedies;
  std::erase_if(remedies,
                [&](const Remedy& remedy) { return remedy.kind == Kind::remake && lasting_.contains(remedy.name); });
  if (!finding.can_be_mended()) return;

  // CMake takes a toolchain file from the environment only for a new tree.
  const auto needs_hook = [](const Remedy& remedy) {
    return starts_with_any(remedy.name, {"cmake-hook", "cmake-define:"});
  };
  const bool adds_hook = std::ranges::any_of(remedies, needs_hook);
  const Path toolchain =
      adds_hook ? installation_of(executable_path()).compat_dir() / "cmake-hook/toolchain.cmake" : "";
  const bool changes_what_cmake_found = std::ranges::any_of(remedies, reaches_cmake);
  for (const Path& tree : changes_what_cmake_found ? trees : trees_that_can_change(trees)) {
    const bool leads_past_the_shim = is_configured_without(view, tree);
    if (changes_what_cmake_found || leads_past_the_shim) {
      append_once(remedies, Remedy{Kind::reconfigure, tree, toolchain});
    }
    // The tree may be all that names the toolkit's path. If it is not, the next attempt shows that.
    if (leads_past_the_shim && !remade_.contains(cache_in(tree))) {
      std::erase_if(remedies, [](const Remedy& remedy) { return remedy.kind == Kind::mount; });
    }
  }
}

bool Remaker::carry_out(const Findings& findings) {
  std::map<Path, SetAside::Move> moves;
  bool moves_product = false;
  for (const Finding& finding : findings) {
    for (const Remedy& remedy : finding.remedies) {
      if (remedy.kind == Kind::reconfigure) {
        moves[cache_in(remedy.name)] = {cache_in(remedy.name), "", cache_without_findings(remedy.name, remedy.value)};
      } else if (remedy.kind == Kind::remake) {
        const auto origin = ledger_.origin_of(remedy.name);
        moves[remedy.name] = {remedy.name, origin && origin->is_ours ? origin->hash : ""};
        moves_product = true;
      }
    }
  }
  const Paths waiting = aside_.waiting();
  std::vector<SetAside::Move> list;
  for (const auto& [file, move] : moves) {
    remade_.insert(file);
    if (!has(waiting, file)) list.push_back(move);
  }
  for (const Path& file : aside_.move(list)) lasting_.insert(file);
  return moves_product;
}

void Remaker::settle(const Attempt& attempt) { give_up_on(attempt.outcome.succeeded() ? aside_.waiting() : Paths()); }

bool Remaker::put_back_what_is_missed(const Attempt& attempt) {
  if (attempt.outcome.succeeded()) return false;
  std::string errors = attempt.log.first_error;
  for (const CallRecord* record : attempt.failed_calls()) errors += "\n" + record->first_error;
  for (const Clue& clue : attempt.log.clues) errors += "\n" + clue.line;
  Paths missed = aside_.waiting();
  const bool has_failed_call = !attempt.failed_calls().empty();
  if (std::ranges::any_of(missed, [&](const Path& file) { return is_missed_in(errors, file); })) {
    std::erase_if(missed, [&](const Path& file) { return !is_missed_in(errors, file); });
  } else if (has_failed_call || !attempt.log.clues.empty() || attempt.went_round_the_shim()) {
    return false;
  }
  give_up_on(missed);
  return !missed.empty();
}

void Remaker::give_up_on(const Paths& files) {
  lasting_.insert(files.begin(), files.end());
  aside_.settle(files);
}

}  // namespace shim
