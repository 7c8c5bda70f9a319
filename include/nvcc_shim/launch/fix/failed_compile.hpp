#pragma once

#include "nvcc_shim/diagnosis/findings.hpp"
#include "nvcc_shim/diagnosis/situation.hpp"
#include "nvcc_shim/launch/journal.hpp"

namespace shim {

/// The call of nvcc at which a build failed. It can be repeated with other settings, into a scratch directory.
class FailedCompile {
 public:
  /// Nothing if the failure was not in a compile that passed through the shim. `situation` must outlive the result.
  static std::optional<FailedCompile> find(const Journal& journal, std::string_view first_error,
                                           const Situation& situation);

  /// Whether the compile fails as it was, and succeeds with `toolkit`.
  bool is_mended_by(const Toolkit& toolkit);

  /// For an error that is not known: another installed toolkit or host compiler that compiles the line, if any.
  std::optional<Finding> try_other_tools(const std::string& first_error);

 private:
  FailedCompile(Journal::Line line, const Situation& situation) : line_(std::move(line)), situation_(&situation) {}

  bool is_mended_by(const Remedy& remedy, const Toolkit& toolkit);
  bool compiles(const Recipe& recipe, const Toolkit& toolkit) const;

  Journal::Line line_;
  const Situation* situation_;
  std::map<std::string, bool> verdicts_;
};

}  // namespace shim
