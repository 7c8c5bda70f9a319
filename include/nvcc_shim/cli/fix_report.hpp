#pragma once

#include "nvcc_shim/mend/loop/fix_build.hpp"

namespace shim {

/// What `fix` says when it is done. The arguments must outlive it.
class FixReport {
 public:
  FixReport(const FixResult& result, const FixRequest& request, const Context& context);

  /// Writes to standard error.
  void tell() const;
  Json json() const;
  int status() const;

 private:
  enum class Verdict : char { succeeded, doubtful, nothing_compiled, unusable, failed };

  Verdict verdict() const;
  std::string first_error() const;
  void tell_remaining(const Finding& finding) const;
  void tell_how_to_repeat(const std::string& summary) const;
  void tell_failure(const std::string& steps) const;

  const FixResult& result_;
  const FixRequest& request_;
  /// The build, in the words that work on another machine too.
  Build build_;
  /// The command that downloads what it needs there; empty if it took nothing from the store.
  std::string install_command_;
};

}  // namespace shim
