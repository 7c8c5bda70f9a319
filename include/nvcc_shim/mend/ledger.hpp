// The record of every supervised call in a project. It lasts between calls of `fix`, and alone says which files are
// ours.
//
// A line is a checksum, a tab, the JSON of the files that the call wrote, a tab, and the JSON of the call. Only the
// calls of the present attempt are read in full, which keeps a long ledger quick to open.
#pragma once

#include <unordered_map>

#include "nvcc_shim/mend/call/call.hpp"
#include "nvcc_shim/mend/findings.hpp"
#include "nvcc_shim/mend/product.hpp"

namespace shim {

/// One line of the ledger.
struct CallRecord {
  BuildCall call{};
  bool succeeded = false;
  Findings mended{};
  Findings remaining{};
  std::string first_error{};
  /// What it wrote, with the hash of each.
  std::map<Path, std::string> hashes{};
  /// How those were made. Its own hash is not used.
  Origin origin{};
  /// For a failure that was not judged, as a probe's is not: the lines of its messages that hold a clue.
  std::string telling_lines{};
  /// For a step of a real nvcc, the root of that nvcc's toolkit.
  Path real_toolkit{};
};

class Ledger {
 public:
  static constexpr std::string_view kFileName = "ledger";

  /// Adds a line, even while other calls do. If that fails, it removes the ledger, which would no longer be the whole
  /// truth.
  static void append(const Path& file, const CallRecord& record);

  /// Reads the ledger, or starts one. Only one process at a time may have it open. Throws Error.
  explicit Ledger(Path file);

  /// The calls that were added since it was last read, without their arguments. Nothing if the ledger is damaged or
  /// gone. It then starts again, and knows no file.
  std::optional<std::vector<CallRecord>> read_new_calls();

  /// Nothing unless the file still holds what it held when it was recorded.
  std::optional<Origin> origin_of(const Path& file) const;
  /// The recorded files that have this last part.
  Paths files_called(const std::string& name) const;

  /// Records a file that appeared during a build although no supervised call wrote it, as an archive does.
  void witness(const Path& file, const Origin& origin);

 private:
  /// Reads on from `offset_`. Returns the number of lines, or nothing at the first that is damaged.
  std::optional<size_t> read(std::vector<CallRecord>* calls);
  /// Writes the ledger anew, with one short line for each file that is still there.
  void rewrite();

  Path file_;
  std::streamoff offset_ = 0;
  std::unordered_map<std::string, Origin> origins_;
  std::unordered_multimap<std::string, Path> by_name_;
};

}  // namespace shim
