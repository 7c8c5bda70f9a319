#pragma once

#include <set>

#include "nvcc_shim/mend/loop/attempt.hpp"
#include "nvcc_shim/mend/loop/set_aside.hpp"

namespace shim {

/// Carries out the remedies that have the build make a file again or CMake configure again, and learns where they are
/// of no use.
class Remaker {
 public:
  /// `record` is as for SetAside. `ledger` must outlive it.
  Remaker(Path record, const Ledger& ledger) : aside_(std::move(record)), ledger_(ledger) {}

  /// Tells each product what has been learnt of it.
  void mark(Products& products) const;
  Paths trees_that_can_change(Paths trees) const;

  /// Adds to a finding what its remedies need in order to reach `trees`, and takes out what is known to be in vain.
  void complete(Finding& finding, const Paths& trees, const Path& view) const;
  /// Returns whether an object or another product went aside.
  bool carry_out(const Findings& findings);
  /// Under new settings, a file may come out differently once more.
  void note_new_settings() { remade_.clear(); }

  /// Call it after each attempt. What one that ended well has not made again goes back, for good.
  void settle(const Attempt& attempt);
  /// See Mendable.
  bool put_back_what_is_missed(const Attempt& attempt);
  void put_all_back() { give_up_on(aside_.waiting()); }

  const Paths& kept_copies() const { return aside_.kept(); }

 private:
  void give_up_on(const Paths& files);

  SetAside aside_;
  const Ledger& ledger_;
  /// The files that went aside under the present settings.
  std::set<Path> remade_;
  /// Those that the build did not make again.
  std::set<Path> lasting_;
};

}  // namespace shim
