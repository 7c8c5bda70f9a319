// nvcc cuts an -Xcompiler value at commas, joins the pieces with blanks and hands them to a shell. This follows both
// steps to see what the host compiler would get.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Stands for a comma that nvcc cut at. No flag contains this character.
constexpr char kCut = '\x1f';

struct HostWord {
  std::string text;
  bool follows_comma = false;
};

bool is_comma_list_flag(std::string_view word) { return starts_with_any(word, {"-Wl,", "-Wp,", "-Wa,"}); }
bool is_cut_list_flag(std::string_view word) { return is_one_of(word, {"-Wl", "-Wp", "-Wa"}); }

/// Removes what can only be left over from a list of CMake or Python, or from a quotation that was cut in two.
std::string without_wrapping(std::string_view value, const Grammar& grammar) {
  if (value.starts_with('[') && value.ends_with(']') && !grammar.brackets_group()) value = trim(value, "[]");
  if (value.starts_with("'-") && std::ranges::count(value, '\'') == 1) value.remove_prefix(1);
  const bool quoted = value.find_first_of("\"'\\") != std::string_view::npos;
  return quoted ? std::string(value) : replace_all(value, ";-", " -");
}

/// In -DT=vector<int> the shell would see redirections.
bool has_bare_operator(std::string_view value) {
  const auto is_flag_with_one = [](auto word) {
    return word.starts_with('-') && word.find_first_of("<>|&;") != std::string_view::npos;
  };
  return value.find_first_of("\"'\\") == std::string_view::npos &&
         std::ranges::any_of(split(value, kBlanks), is_flag_with_one);
}

/// An option of nvcc that still lacks its value.
bool is_open_nvcc_option(std::string_view word, const Grammar& grammar) {
  return !contains(word, "=") && is_nvcc_only(word, grammar) && grammar.find(word)->arity != Arity::none;
}

/// An option of nvcc that is complete in one word, so that it can move out of the value.
bool belongs_to_nvcc(std::string_view word, const Grammar& grammar) {
  return is_nvcc_only(word, grammar) && !is_open_nvcc_option(word, grammar);
}

class HostValue {
 public:
  HostValue(std::string_view value, const CommandLine& line)
      : grammar_(line.grammar()), compiles_(compiles_cuda(line) || line.has(Id::host_source)) {
    const std::string text = without_wrapping(value, grammar_);
    auto items = split_list(text, text_list(grammar_.brackets_group()));
    broken_ = !items || text != value;
    if (!items) items = split_list(replace_all(text, "\"", ""), text_list(false));
    const auto shell = shell_split(join(items.value_or(Words()), std::string(1, kCut)));
    broken_ = broken_ || !shell.well_formed || has_bare_operator(text);
    for (const auto& word : shell.words) add_shell_word(word);
    // A cut inside quotes does not separate words; it becomes a blank in one.
    const auto real = shell_split(join(items.value_or(Words()), " ")).words;
    quoted_cut_ = real.size() < words_.size();
  }

  /// The words that were meant, if they are not what the host compiler would get.
  /// `awaits_value` says whether the previous -Xcompiler ended with an option that takes the next word.
  std::optional<Words> repaired(bool awaits_value) {
    Words result;
    for (const auto& word : words_) {
      if (word.follows_comma && !word.text.empty() && !result.empty() && continues(result.back(), word.text)) {
        result.back() += fmt::format(",{}", word.text);
        broken_ = true;
      } else if (awaits_value) {
        result.push_back(word.text);
      } else {
        add_flags(word, result);
      }
      awaits_value = !awaits_value && !result.empty() && host_flag_takes_value(result.back());
    }
    return broken_ ? std::optional(result) : std::nullopt;
  }

 private:
  void add_shell_word(std::string_view word) {
    words_.emplace_back();
    for (const char c : word) {
      if (c == kCut) {
        words_.push_back({"", true});
      } else {
        words_.back().text += c;
      }
    }
  }

  /// Whether `next` is the compiler's own flag, rather than one more item of a -Wl, -Wp or -Wa.
  bool ends_list(std::string_view next) const {
    if (is_driver_only_flag(next) || starts_with_any(next, {"-std=", "-g"}) || is_cut_list_flag(next)) return true;
    if (next.starts_with("-O")) return compiles_;
    if (starts_with_any(next, {"-D", "-U", "-I"})) return joined_list_ != "-Wp";
    return next.size() > 2 && next.starts_with("-m") && !next.starts_with("-melf") && joined_list_ != "-Wa";
  }

  /// Whether the comma between `flag` and `next` belongs to the flag.
  bool continues(std::string_view flag, std::string_view next) const {
    if (is_cut_list_flag(flag)) return true;
    if (is_comma_list_flag(flag)) return joined_list_ == flag.substr(0, 3) && !ends_list(next);
    const bool has_value = flag.starts_with('-') && flag.find_first_of("=(") != std::string_view::npos;
    // Between quotes, -DA='x,y' compiles, although with a blank for its comma.
    if (quoted_cut_ && flag.starts_with("-D") && !broken_) return false;
    return has_value && !starts_with_any(next, {"-", "@", "$"}) && input_kind(next) == Id::odd_input;
  }

  void add_flags(const HostWord& word, Words& result) {
    const auto text = trim(word.text);
    const auto pieces = split(text, kBlanks);
    const bool holds_text = starts_with_any(text, {"-D", "-I", "-L", "-i", "-B"}) || is_comma_list_flag(text);
    const auto is_flag = [](std::string_view piece) { return piece.starts_with('-'); };
    const bool fused =
        pieces.size() > 1 && is_flag(text) && !holds_text && (is_flag(pieces[1]) || host_flag_takes_value(pieces[0]));
    const bool padded = text.size() != word.text.size() && (!holds_text || is_blank(word.text.front()));
    const bool cut_in_quotes = quoted_cut_ && word.follows_comma && is_flag(text) && !result.empty() &&
                               !starts_with_any(result.back(), {"-D", "-I", "-L"});
    broken_ = broken_ || fused || padded || cut_in_quotes || text.empty();
    for (const auto flag : fused || text.empty() ? pieces : std::vector{text}) add_flag(flag, result);
  }

  void add_flag(std::string_view flag, Words& result) {
    if (!result.empty() && is_open_nvcc_option(result.back(), grammar_)) {
      result.back() += fmt::format("={}", flag);
      broken_ = true;
      return;
    }
    if (is_one_of(before(flag, "="), {"-Xcompiler", "--compiler-options"})) {
      broken_ = true;
      flag = after(flag, "=");
    } else if (flag.size() > 2 && starts_with_any(flag, {"\"-", "'-"}) && flag.front() == flag.back()) {
      broken_ = true;
      flag = flag.substr(1, flag.size() - 2);
    }
    broken_ = broken_ || belongs_to_nvcc(flag, grammar_);
    joined_list_ = is_cut_list_flag(flag) ? flag : "";
    if (!flag.empty()) result.emplace_back(flag);
  }

  const Grammar& grammar_;
  bool compiles_;
  std::vector<HostWord> words_;
  /// The -Wl, -Wp or -Wa that is being put back together.
  std::string joined_list_;
  bool quoted_cut_ = false;
  bool broken_ = false;
};

bool needs_a_closer_look(std::string_view value) {
  return !is_shell_plain(value) || contains(value, ",") ||
         starts_with_any(value, {"-Xcompiler", "--", "-arch", "-rdc"});
}

Words arguments_for(const Words& host_words, const CommandLine& line) {
  Words arguments;
  for (const auto& word : host_words) {
    if (word.starts_with("-Wl,") && phase_of(line) == Phase::link) {
      // The linker-flag rule takes it from there, and keeps it among its libraries.
      arguments.push_back(fmt::format("-Xlinker={}", word));
    } else {
      arguments.push_back(belongs_to_nvcc(word, line.grammar()) ? word : host_compiler_argument(word));
    }
  }
  return arguments;
}

bool follows_open_flag(size_t index, const CommandLine& line) {
  if (index == 0 || line[index - 1].id != Id::xcompiler) return false;
  const Words previous = host_words_of(line[index - 1], line);
  return !previous.empty() && host_flag_takes_value(previous.back());
}

}  // namespace

Changes rules::xcompiler_quoting(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "requoted -Xcompiler values that would reach the host compiler cut or fused"};
  for (const size_t i : line.all(Id::xcompiler)) {
    if (!needs_a_closer_look(line[i].value) || contains_any(line[i].value, {"$(", "`"})) continue;
    const auto words = HostValue(line[i].value, line).repaired(follows_open_flag(i, line));
    if (words) change.replace(i, arguments_for(*words, line));
  }
  return if_any(std::move(change));
}

Changes rules::tool_quoting(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "removed quotes that would reach a CUDA tool as text"};
  for (const size_t i : line.all(Id::xtool)) {
    const bool for_link = line[i].option->long_name == "nvlink-options";
    if (for_link ? is_per_file(phase_of(line)) : !compiles_cuda(line) || phase_of(line) < Phase::cubin) continue;
    const auto value = trim(line[i].value, " ");
    const auto inside = trim(value, "\"' \r");
    // Double quotes around one word work, since a shell reads them.
    const bool broken = value.starts_with('\'') || value.ends_with('\r') ||
                        (value.starts_with('"') && value.ends_with('"') && (contains(value, " -")));
    if (broken && inside.starts_with('-') && inside.find_first_of("\"'") == std::string_view::npos) {
      change.replace(i, line[i].with_value(inside));
    }
  }
  return if_any(std::move(change));
}

}  // namespace shim
