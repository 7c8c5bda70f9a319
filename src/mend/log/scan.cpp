#include "nvcc_shim/mend/log/scan.hpp"

#include <cstring>

#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/mender.hpp"

namespace shim {
namespace {

/// A longer line is read in overlapping parts.
constexpr size_t kMaxLine = size_t{64} << 10;
constexpr size_t kBatchBytes = size_t{256} << 10;
/// How far a line is read on each side of a match.
constexpr size_t kReach = 512;
constexpr size_t kMaxCluesOfAKind = 200;

size_t search_from(size_t start, std::string_view text, std::string_view needle) {
  const void* found = ::memmem(text.data() + start, text.size() - start, needle.data(), needle.size());
  if (found == nullptr) return std::string_view::npos;
  return static_cast<size_t>(static_cast<const char*>(found) - text.data());
}

/// Calls `visit` with each line that holds `needle`, or the part of a long line around it, until that returns false.
template <class Visit>
void for_lines_with(std::string_view needle, std::string_view text, Visit visit) {
  size_t at = search_from(0, text, needle);
  while (at != std::string_view::npos) {
    const size_t earliest = at - std::min(at, kReach);
    const size_t start = earliest + text.substr(earliest, at - earliest).rfind('\n') + 1;
    const auto line = before(text.substr(start, at - start + kReach), "\n");
    if (!visit(line)) return;
    at = search_from(std::max(at + 1, start + line.size() - needle.size() + 1), text, needle);
  }
}

std::string without_colour(std::string_view line) {
  std::string plain;
  for (size_t escape = line.find('\033'); escape != std::string_view::npos; escape = line.find('\033')) {
    plain += line.substr(0, escape);
    line.remove_prefix(escape + 1);
    // A hyperlink runs up to a bell or the next escape, and a colour up to a letter.
    const bool is_link = line.starts_with(']');
    const auto is_end = [&](char c) { return is_link ? c == '\a' || c == '\\' : is_letter(c); };
    const auto length = static_cast<size_t>(std::ranges::find_if(line, is_end) - line.begin());
    line.remove_prefix(std::min(length + 1, line.size()));
  }
  return plain.append(line);
}

std::string printable(std::string_view line) { return without_controls(trim(line)); }

/// The earliest line that holds one of `needles` and is more than a summary of other errors.
std::string first_line_with(Names needles, std::string_view text) {
  std::string_view first;
  for (const auto needle : needles) {
    for_lines_with(needle, text, [&](std::string_view line) {
      if (contains_any(line, {"subprocess-exited-with-error", "ld returned", "warning:", "Warning:", "WARNING:"})) {
        return true;
      }
      if (first.empty() || line.data() < first.data()) first = line;
      return false;
    });
  }
  return printable(first);
}

}  // namespace

void LogScan::feed(std::string_view piece) {
  for (size_t end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
    unfinished_line_ += piece.substr(0, end);
    add_line(unfinished_line_);
    unfinished_line_.clear();
    piece.remove_prefix(end + 1);
  }
  unfinished_line_ += piece;
  if (unfinished_line_.size() > kMaxLine) {
    add_line(unfinished_line_);
    unfinished_line_.erase(0, unfinished_line_.size() - kReach);
  }
}

void LogScan::add_line(std::string_view line) {
  // A progress line is overwritten after a carriage return.
  const std::string plain =
      replace_all_copy(without_colour(line.substr(0, line.find_last_not_of('\r') + 1)), "\r", "\n");
  const size_t indent = plain.find_first_not_of(' ');
  if (indent == std::string::npos) return;

  // nvcc names an unknown namespace only in the source line that it quotes next.
  if (next_line_shows_source_) {
    for (auto& name : qualified_names_in(plain)) add({Clue::Kind::unknown_name, std::move(name), plain});
  }
  next_line_shows_source_ = plain.ends_with("must be a class or namespace name");

  // CMake lists each variable that is NOTFOUND on a line of its own, and then its uses. CUDA's have wordings.
  const bool names_a_use = starts_with_any(trim(plain), {"linked by target", "used as include directory"});
  if (names_a_use && !starts_with_any(previous_line_, {" ", "CUDA_"})) {
    add({Clue::Kind::missing_file, fmt::format("{}{}", before(previous_line_, " "), kNotFound), previous_line_});
  }
  previous_line_ = plain;

  // CMake wraps a message into indented lines, which are joined again.
  if (message_indent_ && indent > *message_indent_ && !batch_.empty() && batch_.size() < 2 * kBatchBytes) {
    batch_.back() = ' ';
    batch_.append(plain, indent) += '\n';
    return;
  }
  if (batch_.size() > kBatchBytes) scan_batch();
  message_indent_.reset();
  if (std::string_view(plain).substr(indent).starts_with("CMake Error")) message_indent_ = indent;
  batch_.append(plain) += '\n';
}

void LogScan::add(Clue clue) {
  Clues& clues = evidence_.clues;
  const auto is_same = [&](const Clue& other) { return other.kind == clue.kind && other.name == clue.name; };
  const auto of_its_kind = static_cast<size_t>(std::ranges::count(clues, clue.kind, &Clue::kind));
  if (of_its_kind == kMaxCluesOfAKind || std::ranges::any_of(clues, is_same)) return;
  clue.line = printable(clue.line);
  clues.push_back(std::move(clue));
}

void LogScan::scan_batch() {
  if (batch_.empty()) return;
  find_toolkit_paths(batch_, evidence_.paths);
  for (const Wording& wording : all_wordings()) {
    for_lines_with(needle_of(wording.pattern), batch_, [&](std::string_view line) {
      if (auto clue = read_clue(wording, line)) add(std::move(*clue));
      return true;
    });
  }
  for (const Mender& mender : all_menders()) {
    for (const auto pattern : mender.lines) {
      for_lines_with(needle_of(pattern), batch_, [&](std::string_view line) {
        // A compiler's warning may quote anything, as -Wswitch does every error code.
        const bool is_warning = contains(line, ": warning: ") && contains(line, "[-W");
        const bool matches = !is_warning && match_line(pattern, line).has_value();
        if (matches) add({Clue::Kind::text, std::string(pattern), std::string(line)});
        return !matches;
      });
    }
  }
  if (evidence_.first_error.empty()) {
    evidence_.first_error =
        first_line_with({"error:", "error #", "error   :", "fatal   :", "Error:", "CMake Error", "undefined reference",
                         "multiple definition", "cannot find ", "format not recognized"},
                        batch_);
  }
  if (first_vague_error_.empty()) {
    first_vague_error_ =
        first_line_with({"ERROR", ": *** ", ": not found", "command not found", "No such file"}, batch_);
  }
  if (contains_any(batch_, {"ld returned ", "linker command failed", "nvlink error", "nvlink fatal"})) {
    evidence_.has_failed_link = true;
  }
  if (const size_t at = search_from(0, batch_, kRanAs); at != std::string::npos) {
    const auto rest = std::string_view(batch_).substr(batch_.rfind(kRanAs) + kRanAs.size());
    evidence_.ran_as = printable(before(rest, "\n"));
  }
  batch_.clear();
}

LogEvidence LogScan::finish() {
  feed("\n");
  scan_batch();
  if (evidence_.first_error.empty()) evidence_.first_error = first_vague_error_;
  return std::move(evidence_);
}

LogEvidence scan_log(std::string_view text) {
  LogScan scan;
  scan.feed(text);
  return scan.finish();
}

}  // namespace shim
