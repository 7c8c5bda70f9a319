#pragma once

#include <memory>

#include "nvcc_shim/mend/call/supervision.hpp"
#include "nvcc_shim/mend/loop/fix_request.hpp"
#include "nvcc_shim/mend/memory.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// The settings of a build under `fix`: those that the user gave, and the remedies found so far.
class FixSettings {
 public:
  /// The arguments must outlive it. Of what is remembered, it keeps what still works on this machine. Throws Error.
  FixSettings(const Installation& installation, const FixRequest& request, const Project& project,
              const Memory& memory);

  const Recipe& found() const { return found_; }
  /// Both together.
  Recipe recipe() const { return recipe_in_force(found_, given_); }
  /// The facts under these settings. They are replaced by each change.
  Situation& situation() { return *situation_; }
  Supervision supervision() const;

  /// Takes in the remedies that the calls of an attempt have added.
  void reload() { change_to(memory_.recipe()); }
  void change_to(Recipe found);

  /// Takes on the remedies of `findings`, and downloads what they need. A remedy that cannot be carried out becomes one
  /// for a person. Moves the findings for which there is something to do to the result. Throws Error.
  Findings apply(Findings& findings);

 private:
  void refresh();
  void leave_out_gpus_beyond_the_toolkit();
  /// Why the shim may not carry out a remedy, as one for a person.
  std::optional<Remedy> obstacle_to(const Remedy& remedy) const;
  bool download(const Recipe& wanted) const;

  const Installation& installation_;
  const FixRequest& request_;
  const Project& project_;
  const Memory& memory_;
  Recipe given_;
  Recipe found_;
  /// The toolkits that were left behind, so that no two remedies take turns.
  std::vector<Version> abandoned_;
  std::unique_ptr<Context> context_;
  std::unique_ptr<Situation> situation_;
};

}  // namespace shim
