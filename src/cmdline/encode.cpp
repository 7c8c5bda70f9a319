#include "nvcc_shim/cmdline/encode.hpp"

#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string escape(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    if (has(special, c)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string escape_list_item(std::string_view text) { return escape(text, "\\,\"[]"); }

std::string host_compiler_argument(std::string_view word) {
  return fmt::format("-Xcompiler={}", escape_list_item(shell_quote(word)));
}

std::optional<std::string> linker_argument(std::string_view word, std::string_view option) {
  // nvcc escapes $ and ' itself. It passes on the four characters below in a way that no quoting can protect.
  if (word.empty() || word.find_first_of("\"\\`\n") != std::string_view::npos) return std::nullopt;
  const bool plain =
      is_shell_plain(replace_all_copy(replace_all_copy(std::string(word), "$", "_"), "'", "_")) && !contains(word, ",");
  if (plain) return fmt::format("{}={}", option, word);
  // Inside double quotes the backslash that nvcc puts before an apostrophe would stay.
  return fmt::format("{}=\"{}\"", option, replace_all_copy(std::string(word), "'", "\"'\""));
}

std::string path_value(const Path& path) {
  // nvcc puts a path between double quotes and escapes only its dollar signs.
  std::string escaped = escape(path.native(), "\\`");
  if (escaped.find_first_of(",[") == std::string::npos) return escaped;
  return fmt::format("\"{}\"", escaped);
}

Words gencode_arguments(const Targets& targets) {
  Words arguments;
  for (const Arch source : sources_of(targets)) {
    Words codes;
    for (const auto& target : targets) {
      if (target.source == source) codes.push_back(to_string(target.code));
    }
    const auto list = codes.size() == 1 ? codes.front() : fmt::format("[{}]", join(codes, ","));
    arguments.push_back(fmt::format("-gencode=arch=compute_{},code={}", to_string(source), list));
  }
  return arguments;
}

std::optional<std::string> options_file_word(std::string_view word) {
  if (word.empty() || contains(word, "\"")) return std::nullopt;
  return escape(word, " \t\r\n\\[]");
}

}  // namespace shim
