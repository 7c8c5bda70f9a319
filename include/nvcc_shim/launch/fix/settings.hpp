#pragma once

#include <memory>

#include "nvcc_shim/diagnosis/situation.hpp"
#include "nvcc_shim/launch/fix/loop.hpp"
#include "nvcc_shim/launch/fix/products.hpp"

namespace shim {

/// The settings of a build under `fix`: those that the user gave, and the remedies found so far.
class FixSettings {
 public:
  /// The first three arguments must outlive it. Of `remembered`, it keeps what still works on this machine.
  FixSettings(const Installation& installation, const FixRequest& request, const Project& project, Recipe remembered);

  const Recipe& found() const { return found_; }
  /// Both together.
  Recipe recipe() const;
  /// The facts under these settings. They are replaced by each change.
  Situation& situation() { return *situation_; }
  /// Text that differs whenever objects that are built with these settings might.
  std::string identity() const;

  /// Takes on the remedies of `findings`, and downloads what they need. A remedy that cannot be carried out becomes one
  /// for a person. Moves the findings for which something was done to the result. Throws Error.
  Findings apply(Findings& findings);

  void go_back_to(Recipe earlier);

 private:
  void refresh();
  /// Why the shim may not carry out a remedy, as one for a person.
  std::optional<Remedy> obstacle_to(const Remedy& remedy) const;
  bool download(const Recipe& wanted) const;

  const Installation& installation_;
  const FixRequest& request_;
  const Project& project_;
  Recipe found_;
  /// The toolkits that were left behind, so that no two remedies take turns.
  std::vector<Version> abandoned_;
  std::unique_ptr<Context> context_;
  std::optional<Situation> situation_;
};

}  // namespace shim
