// Keeps objects of an earlier toolkit or setting out of the result. Build tools go by the times of files, and do not
// know that a setting changed.
#pragma once

#include <map>
#include <set>

#include "nvcc_shim/advice/remedy.hpp"
#include "nvcc_shim/diagnosis/project.hpp"

namespace shim {

/// What a change makes out of date.
struct Staleness {
  enum class Objects : char { none, with_cuda, all };
  Objects objects = Objects::none;
  /// CMake and Meson store the compilers and libraries that they found.
  bool configuration = false;

  void add(const Staleness& other);
};

Staleness staleness_after(const Remedy& remedy);

/// Files that were there before, with the time at which each was really modified.
using FileTimes = std::map<std::string, int64_t>;

class Products {
 public:
  /// Notes which files the project has now. Any other that appears is this call's own.
  explicit Products(const Project& project);

  /// Removes those of `outputs`, the files that nvcc wrote during this call, that are out of date.
  void discard(Staleness staleness, const std::set<Path>& outputs) const;

  /// The objects, libraries and programs that the attempts made or changed.
  Paths built() const;

  /// The CMake and Meson trees that were configured before this call.
  Paths earlier_trees() const;

 private:
  bool is_own(const Path& path) const;

  const Project& project_;
  int64_t started_ns_;
};

}  // namespace shim
