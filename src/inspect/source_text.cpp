#include "nvcc_shim/inspect/source_text.hpp"

#include <set>

#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

constexpr size_t kMaxSourceBytes = size_t{4} << 20;

/// The position after the string or character literal that opens at `start`. It ends with its line at the latest.
size_t end_of_literal(std::string_view source, size_t start) {
  size_t at = start + 1;
  while (at < source.size() && source[at] != source[start] && source[at] != '\n') at += source[at] == '\\' ? 2U : 1U;
  return at + 1;
}

}  // namespace

std::string without_comments(std::string_view source) {
  std::string code(source);
  size_t at = source.find_first_of("/\"'");
  while (at < source.size()) {
    size_t end = at + 1;
    if (source[at] != '/') {
      end = end_of_literal(source, at);
    } else if (source.substr(at).starts_with("//")) {
      end = std::min(source.find('\n', at), source.size());
      code.replace(at, end - at, end - at, ' ');
    } else if (source.substr(at).starts_with("/*")) {
      end = std::min(source.find("*/", at + 2), source.size() - 2) + 2;
      code.replace(at, end - at, end - at, ' ');
    }
    at = source.find_first_of("/\"'", end);
  }
  return code;
}

std::string read_source(const Path& path) {
  // What is read from a pipe would be lost to the compiler.
  const auto file = file_info(path).value_or(FileInfo()).is_regular() ? read_file(path, kMaxSourceBytes) : std::nullopt;
  return file ? without_comments(file->text) : "";
}

std::vector<size_t> find_identifier(std::string_view code, std::string_view name) {
  std::vector<size_t> positions;
  for (size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    const size_t end = at + name.size();
    const bool starts_here = at == 0 || !is_identifier_character(code[at - 1]);
    if (starts_here && (end == code.size() || !is_identifier_character(code[end]))) positions.push_back(at);
  }
  return positions;
}

Words qualified_names_in(std::string_view line) {
  Words names;
  for (const auto word : split(line, " \t()[]{}<>,;=+-*/&|!?.")) {
    if (starts_with_any(word, {"std::", "thrust::", "cub::", "cuda::"})) names.emplace_back(trim(word, ":"));
  }
  return names;
}

std::string_view bracketed(std::string_view code, size_t open) {
  int depth = 0;
  for (size_t at = open; at < code.size(); ++at) {
    if (has(std::string_view("([{"), code[at])) ++depth;
    if (has(std::string_view(")]}"), code[at])) --depth;
    if (depth <= 0) return at == open ? std::string_view() : code.substr(open + 1, at - open - 1);
  }
  return {};
}

Words includes_of(std::string_view code) {
  Words files;
  for (const auto line : split(code, "\n")) {
    const auto directive = trim(line);
    if (!directive.starts_with('#') || !trim(directive.substr(1)).starts_with("include")) continue;
    const auto pieces = split(directive, "\"<>");
    if (pieces.size() > 1) files.emplace_back(pieces[1]);
  }
  return files;
}

std::string own_source_text(const Paths& sources, const Paths& include_dirs) {
  constexpr size_t kMaxBytes = size_t{32} << 20;
  const auto is_of_a_library = [](const Path& directory) {
    return contains_any(directory.native(), {"-packages/", "/usr/include", "/share/nvcc-shim/"}) ||
           path_exists(directory / "cuda_runtime.h") || path_exists(directory / "cuda/std");
  };
  std::string all;
  Paths files = sources;
  std::set<Path> seen(sources.begin(), sources.end());
  for (size_t i = 0; i < files.size() && all.size() < kMaxBytes; ++i) {
    const std::string text = read_source(files[i]);
    all += text + "\n";
    const Path beside = directory_of(files[i]);
    for (const auto& name : includes_of(text)) {
      const auto holds_it = [&](const Path& directory) { return path_exists(directory / name); };
      const bool is_beside = holds_it(beside);
      const auto directory = is_beside ? include_dirs.end() : std::ranges::find_if(include_dirs, holds_it);
      if (!is_beside && (directory == include_dirs.end() || is_of_a_library(*directory))) continue;
      const Path file = real_path((is_beside ? beside : *directory) / name);
      if (seen.insert(file).second) files.push_back(file);
    }
  }
  return all;
}

}  // namespace shim
