// A path that an unquoted blank cut into several arguments.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/recovered_words.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Whether the file system confirms `path` as the value of `first`, or as an input.
bool is_confirmed(const std::string& path, const Argument& first, std::string_view first_piece, const Facts& facts) {
  const bool written = first.id == Id::output || (first.option != nullptr && first.option->short_name == "MF");
  if (!written) return facts.files.exists(path);
  const std::string directory = directory_of(path);
  return directory.size() > first_piece.size() && facts.files.is_directory(std::string(directory));
}

bool takes_path(const Argument& argument) {
  if (argument.id == Id::xcompiler) return is_shell_plain(argument.value) && !contains(argument.value, ",");
  return is_path_list(argument.id) || argument.id == Id::pre_include || argument.id == Id::output ||
         argument.id == Id::ccbin || argument.id == Id::keep_dir || argument.id == Id::other_value;
}

/// The part of the argument that may be the beginning of a path.
std::string_view first_piece_of(const Argument& argument) {
  if (argument.is_input()) return argument.word;
  if (argument.id == Id::xcompiler) return path_in_host_word(argument.value);
  return argument.value;
}

/// `first`, with `path` in the place of its first piece.
Words with_whole_path(const Argument& first, const std::string& path) {
  if (first.is_input()) return {path};
  if (first.id == Id::xcompiler) {
    const auto flag = first.value.substr(0, first.value.size() - first_piece_of(first).size());
    return {host_compiler_argument(fmt::format("{}{}", flag, path))};
  }
  if (first.option->arity == Arity::list) return first.with_value(path_value(path));
  return first.with_value(path);
}

/// Joins the argument at `start` with the inputs after it. Returns the last position used.
std::optional<size_t> rejoin(size_t start, const CommandLine& line, const Facts& facts, Changes& changes) {
  const Argument& first = line[start];
  const auto first_piece = first_piece_of(first);
  std::string path(first_piece);
  std::optional<std::pair<size_t, std::string>> longest;
  for (size_t i = start + 1; i < line.size() && i < start + kMaxPathPieces && line[i].is_input(); ++i) {
    path += fmt::format(" {}", line[i].word);
    // A quotation that no shell saw leaves its quotes in the pieces.
    const std::string unquoted(trim(path, "\"'"));
    if (is_confirmed(unquoted, first, first_piece, facts)) longest = {i, unquoted};
    if (longest && line[i].id != Id::odd_input) break;
    if (longest && !is_stray(line, i + 1, facts)) break;
  }
  if (!longest) return std::nullopt;
  const auto& [end, whole] = *longest;
  Change change{Effect::respelling, fmt::format("rejoined the path {}", in_quotes(whole))};
  if (!replace_with_text(change, start, with_whole_path(first, whole), line)) return std::nullopt;
  for (size_t i = start + 1; i <= end; ++i) change.remove(i);
  changes.push_back(std::move(change));
  return end;
}

}  // namespace

Changes rules::split_path(const CommandLine& line, const Facts& facts) {
  Changes changes;
  size_t next_free = 0;
  for (const size_t i : stray_inputs(line, facts)) {
    if (i < next_free) continue;
    std::optional<size_t> end;
    if (i > next_free && takes_path(line[i - 1])) end = rejoin(i - 1, line, facts, changes);
    if (!end) end = rejoin(i, line, facts, changes);
    if (!end && i > next_free && line[i - 1].is_input()) end = rejoin(i - 1, line, facts, changes);
    if (end) next_free = *end + 1;
  }
  return changes;
}

}  // namespace shim
