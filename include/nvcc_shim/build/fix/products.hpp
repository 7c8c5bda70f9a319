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

  /// Removes this call's own products. One that was there before is never removed: it is dated back instead, so that
  /// the build makes it again if it has a rule for it. `outputs` may lie outside the project.
  void discard(Staleness staleness, const std::set<Path>& outputs);

  /// Dates back again the files that an earlier call left unbuilt, unless they have changed since.
  void resume(const FileTimes& left_over);

  /// The files that were dated back and have not been made again.
  FileTimes dated_back() const;

  /// Gives the files that were dated back and not made again their times, and returns them.
  FileTimes restore_times();

  /// Removes the directories that an attempt made with a plain mkdir, which the next could not repeat.
  void remove_made_directories() const;

  /// The objects, libraries and programs that the attempts made or changed.
  Paths built() const;

  /// The CMake and Meson trees that were configured before this call.
  Paths earlier_trees() const;

 private:
  bool is_own(const Path& path) const;
  void date_back(const Path& file);

  const Project& project_;
  int64_t started_ns_;
  FileTimes dated_back_;
};

}  // namespace shim
