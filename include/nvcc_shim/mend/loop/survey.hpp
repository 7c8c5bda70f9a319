#pragma once

#include <set>

#include "nvcc_shim/mend/loop/attempt.hpp"
#include "nvcc_shim/mend/project.hpp"

namespace shim {

/// Finds the files that a build made or rests on, from its calls.
class Survey {
 public:
  /// Both must outlive it.
  Survey(Project& project, Ledger& ledger) : project_(project), ledger_(ledger) {}

  /// Takes in the calls of an attempt. `origin` says how a file was made that appeared without a call of its own.
  void add(const Attempt& attempt, const Origin& origin);

  /// The outputs of all attempts so far and the inputs of their links. Where the build may have left out what seemed to
  /// be up to date, the project's other objects, libraries and programs are among them too.
  Products products() const;

  bool has_compiled() const { return has_compiled_; }

 private:
  Paths files_of_project() const;
  /// The objects of the project that went into an archive.
  Paths members_of(const Binary& archive) const;
  std::optional<Product> describe(const Path& file, bool is_used) const;

  Project& project_;
  Ledger& ledger_;
  /// Each output with the call that last wrote it.
  std::map<Path, BuildCall> outputs_;
  std::set<Path> inputs_;
  bool has_compiled_ = false;
  bool has_build_tool_ = false;
};

}  // namespace shim
