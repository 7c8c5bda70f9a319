#pragma once

#include "nvcc_shim/mend/log/clue.hpp"
#include "nvcc_shim/mend/log/toolkit_paths.hpp"

namespace shim {

/// `run` prints its own command after this when a build fails, so that `diagnose` knows the settings in force.
inline constexpr std::string_view kRanAs = "It ran as: ";

/// What a build's output shows.
struct LogEvidence {
  Clues clues;
  ToolkitPaths paths;
  /// The first line that reports an error.
  std::string first_error;
  bool has_failed_link = false;
  /// The command that followed the last kRanAs.
  std::string ran_as;
};

/// Reads a build's output piece by piece. Its memory does not grow with the output.
class LogScan {
 public:
  void feed(std::string_view piece);
  /// Call it once, after the last piece.
  LogEvidence finish();

 private:
  void add_line(std::string_view line);
  void scan_batch();
  void add(Clue clue);

  std::string unfinished_line_;
  /// Whole lines without colour, which wait to be searched together.
  std::string batch_;
  /// While a message of CMake goes on, the indentation of its first line.
  std::optional<size_t> message_indent_;
  bool next_line_shows_source_ = false;
  std::string previous_line_;
  /// What make or CMake said, which counts as the first error only if no compiler said anything.
  std::string first_vague_error_;
  LogEvidence evidence_;
};

LogEvidence scan_log(std::string_view text);

}  // namespace shim
