#pragma once

#include "nvcc_shim/text/path.hpp"

namespace shim {

/// Moves files out of a build's way, so that it makes them again. Nothing is lost, whenever the process ends: each move
/// is recorded first, and only a file that is provably ours is ever deleted.
class SetAside {
 public:
  static constexpr std::string_view kSuffix = ".before-fix";

  /// `record` is the file that lists the moves. Those that a killed call left there are settled.
  explicit SetAside(Path record);
  ~SetAside();
  SetAside(const SetAside&) = delete;
  SetAside& operator=(const SetAside&) = delete;

  struct Move {
    Path file;
    /// The ledger's hash if the file is ours; otherwise empty.
    std::string own_hash{};
    /// If not empty, a file with this text takes its place.
    std::string stand_in{};
  };
  /// Returns the files that could not be moved.
  Paths move(const std::vector<Move>& moves);

  /// The files that are aside, and that the build has not made again.
  Paths waiting() const;
  /// Puts `files` back. Of those that were made again, it deletes the earlier copy if that is ours.
  void settle(const Paths& files);

  /// The earlier copies that stay, because they are not ours.
  const Paths& kept() const { return kept_; }

 private:
  struct Entry {
    Path file;
    Path aside;
    std::string own_hash;
    std::string stand_in_hash;

    bool is_made_again() const;
  };

  bool save() const;

  Path record_;
  std::vector<Entry> entries_;
  Paths kept_;
};

}  // namespace shim
