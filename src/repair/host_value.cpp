#include "nvcc_shim/repair/host_value.hpp"

#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Stands for a comma that nvcc cut at. No flag contains this character.
constexpr char kCut = '\x1f';

struct Piece {
  std::string text;
  /// Whether a comma, rather than a blank, came before it.
  bool follows_comma = false;
  /// Whether it is the separate value of the flag before it, and so not a flag itself.
  bool is_value = false;
};

using Pieces = std::vector<Piece>;

/// A value on its way through the steps below, each of which mends one kind of fault.
struct Reading {
  Pieces pieces;
  bool has_fault = false;
  /// Whether nvcc cut at a comma between single quotes. The shell then makes one word of the pieces, with a blank.
  bool cut_inside_quotes = false;
};

/// -Wl, -Wp or -Wa after nvcc has cut off its list.
bool is_list_head(std::string_view word) { return is_one_of(word, {"-Wl", "-Wp", "-Wa"}); }
bool looks_like_flag(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

/// Removes what can only be left over from a list of CMake or Python, or from a quotation that was cut in two.
std::string without_wrapping(std::string_view value, const Grammar& grammar) {
  if (value.starts_with('[') && value.ends_with(']') && !grammar.brackets_group()) value = trim(value, "[]");
  if (value.starts_with("'-") && std::ranges::count(value, '\'') == 1) value.remove_prefix(1);
  const bool quoted = value.find_first_of("\"'\\") != std::string_view::npos;
  return quoted ? std::string(value) : replace_all_copy(std::string(value), ";-", " -");
}

/// In -DT=vector<int> the shell would see redirections.
bool has_bare_operator(std::string_view value) {
  const auto is_flag_with_one = [](auto word) {
    return word.starts_with('-') && word.find_first_of("<>|&;") != std::string_view::npos;
  };
  return value.find_first_of("\"'\\") == std::string_view::npos &&
         std::ranges::any_of(split(value, kBlanks), is_flag_with_one);
}

/// Does what nvcc and the shell do to the value, but remembers where the commas were.
Reading cut_into_pieces(std::string_view value, const Grammar& grammar) {
  const std::string text = without_wrapping(value, grammar);
  auto items = split_list(text, text_list(grammar.brackets_group()));
  const bool unpaired = !items;
  if (unpaired) items = split_list(replace_all_copy(text, "\"", ""), text_list(false));
  const Words list = items.value_or(Words());
  const ShellWords shell = shell_split(join(list, std::string(1, kCut)));

  Reading reading;
  reading.has_fault = unpaired || text != value || !shell.well_formed || has_bare_operator(text);
  for (const std::string& word : shell.words) {
    reading.pieces.emplace_back();
    for (const char c : word) {
      if (c == kCut) {
        reading.pieces.push_back({"", true});
      } else {
        reading.pieces.back().text += c;
      }
    }
  }
  reading.cut_inside_quotes = shell_split(join(list, " ")).words.size() < reading.pieces.size();
  return reading;
}

/// The flags in one word of the shell: several if quotes fused them, and without the blanks that quotes kept.
std::vector<std::string_view> flags_in(std::string_view word) {
  const std::string_view text = trim(word);
  auto parts = split(text, kBlanks);
  if (parts.empty()) return parts;
  if (has_trait(text, Trait::holds_text)) return {is_blank(word.front()) ? text : word};
  const bool fused = parts.size() > 1 && looks_like_flag(text) &&
                     (looks_like_flag(parts[1]) || has_trait(parts[0], Trait::host_value_follows));
  if (fused) return parts;
  return {text};
}

/// `awaits_value` says whether the -Xcompiler before this one ended with a flag that takes the next word.
void split_fused_flags(Reading& reading, bool awaits_value) {
  Pieces result;
  for (const Piece& piece : reading.pieces) {
    if (awaits_value) {
      result.push_back({piece.text, piece.follows_comma, true});
      awaits_value = false;
      continue;
    }
    const auto flags = flags_in(piece.text);
    if (flags.size() != 1 || flags.front() != piece.text) reading.has_fault = true;
    bool follows_comma = piece.follows_comma;
    for (const std::string_view flag : flags) {
      result.push_back({std::string(flag), follows_comma, awaits_value});
      awaits_value = !awaits_value && has_trait(flag, Trait::host_value_follows);
      follows_comma = false;
    }
  }
  reading.pieces = std::move(result);
}

/// `flag` without a second -Xcompiler in front of it, or a second pair of quotes around it.
std::string_view without_nesting(std::string_view flag) {
  if (is_one_of(before(flag, "="), {"-Xcompiler", "--compiler-options"})) return after(flag, "=");
  const bool quoted = flag.size() > 2 && starts_with_any(flag, {"\"-", "'-"}) && flag.front() == flag.back();
  return quoted ? flag.substr(1, flag.size() - 2) : flag;
}

bool is_nvcc_option_without_value(std::string_view word, const Grammar& grammar) {
  return is_nvcc_only(word, grammar) && !is_complete_nvcc_option(word, grammar);
}

/// Removes nested wrapping, and makes one word of each option of nvcc and its value.
void unnest(Reading& reading, const Grammar& grammar) {
  Pieces result;
  for (const Piece& piece : reading.pieces) {
    if (piece.is_value) {
      result.push_back(piece);
    } else if (!result.empty() && is_nvcc_option_without_value(result.back().text, grammar)) {
      result.back().text += "=" + piece.text;
      reading.has_fault = true;
    } else {
      const std::string_view flag = without_nesting(piece.text);
      if (flag != piece.text) reading.has_fault = true;
      if (!flag.empty()) result.push_back({std::string(flag), piece.follows_comma});
    }
  }
  reading.pieces = std::move(result);
}

/// Both the linker and the compiler have -O. After -Wl it is the linker's, unless it can only be the level at which the
/// line was meant to be compiled. The linker's usual level is 1.
bool is_compiler_level(const Pieces& pieces, size_t index, const CommandLine& line) {
  if (pieces[index].text == "-O1" || line.has(Id::optimize)) return false;
  if (!compiles_cuda(line) && !line.has(Id::host_source)) return false;
  for (size_t i = 0; i < index; ++i) {
    if (pieces[i].text.starts_with("-O") && (i == 0 || pieces[i - 1].text != "-Wl")) return false;
  }
  if (index + 1 == pieces.size() || !pieces[index + 1].follows_comma) return true;
  const std::string& next = pieces[index + 1].text;
  return !next.starts_with("--") && !has_trait(next, Trait::linker_only) &&
         !has_trait(next, Trait::linker_value_follows);
}

/// Whether `pieces[index]` is the compiler's own flag, rather than one more item of the list that `head` began.
bool ends_list(std::string_view head, const Pieces& pieces, size_t index, const CommandLine& line) {
  const std::string& next = pieces[index].text;
  if (has_trait(next, Trait::linker_only) && head == "-Wl") return false;
  if (has_trait(next, Trait::host_only) || starts_with_any(next, {"-std=", "-g"}) || is_list_head(next)) return true;
  if (next.starts_with("-O")) return head != "-Wl" || is_compiler_level(pieces, index, line);
  if (starts_with_any(next, {"-D", "-U", "-I"})) return head != "-Wp";
  return next.size() > 2 && next.starts_with("-m") && !next.starts_with("-melf") && head != "-Wa";
}

/// Whether `next` is more of the value of `flag`, as "undefined" is after -fsanitize=address.
bool continues_value(std::string_view flag, std::string_view next, const Reading& reading) {
  if (starts_with_any(flag, {"-Wl,", "-Wp,", "-Wa,"})) return false;
  // -DA='x,y' compiles, although with a blank for its comma, and a line that builds stays as it is.
  if (reading.cut_inside_quotes && flag.starts_with("-D") && !reading.has_fault) return false;
  const bool has_value = flag.starts_with('-') && flag.find_first_of("=(") != std::string_view::npos;
  return has_value && !starts_with_any(next, {"-", "@", "$"}) && input_kind(next) == Id::odd_input;
}

/// Puts back the commas that belong to a flag.
void rejoin_commas(Reading& reading, const CommandLine& line) {
  Pieces result;
  std::string list_head;
  for (size_t i = 0; i < reading.pieces.size(); ++i) {
    const Piece& piece = reading.pieces[i];
    if (piece.follows_comma && !piece.text.empty() && !result.empty()) {
      std::string& flag = result.back().text;
      const bool continues = list_head.empty() ? continues_value(flag, piece.text, reading)
                                               : flag == list_head || !ends_list(list_head, reading.pieces, i, line);
      if (continues) {
        flag += "," + piece.text;
        reading.has_fault = true;
        continue;
      }
      // The shell would make one word of two flags.
      const bool fuses = reading.cut_inside_quotes && !piece.is_value && looks_like_flag(piece.text);
      if (fuses && !has_trait(flag, Trait::holds_text)) reading.has_fault = true;
    }
    list_head = is_list_head(piece.text) ? piece.text : "";
    result.push_back(piece);
  }
  reading.pieces = std::move(result);
}

/// How many pieces after `pieces[start]` are the rest of its path, which the shell cut at blanks. The host compiler
/// would take them for files, so the evidence is that the first names none and that the whole path exists.
size_t rest_of_path(const Pieces& pieces, size_t start, const Facts& facts) {
  std::string path(path_in_host_word(pieces[start].text));
  size_t count = 0;
  for (size_t i = start + 1; i < pieces.size() && i < start + kMaxPathPieces && !path.empty(); ++i) {
    const Piece& piece = pieces[i];
    if (piece.follows_comma || piece.is_value || looks_like_flag(piece.text) || contains(piece.text, "$")) break;
    if (i == start + 1 && facts.files.exists(piece.text)) break;
    path += " " + piece.text;
    // In -ffile-prefix-map=OLD=NEW, more text follows the path.
    if (facts.files.exists(path) || facts.files.exists(before(path, "="))) count = i - start;
  }
  return count;
}

void rejoin_paths(Reading& reading, const Facts& facts) {
  Pieces result;
  for (size_t i = 0; i < reading.pieces.size(); ++i) {
    result.push_back(reading.pieces[i]);
    for (size_t rest = rest_of_path(reading.pieces, i, facts); rest > 0; --rest) {
      result.back().text += " " + reading.pieces[++i].text;
      reading.has_fault = true;
    }
  }
  reading.pieces = std::move(result);
}

}  // namespace

std::optional<Words> repaired_host_words(size_t index, const CommandLine& line, const Facts& facts) {
  Reading reading = cut_into_pieces(line[index].value, line.grammar());
  const bool follows_xcompiler = index > 0 && line[index - 1].id == Id::xcompiler;
  split_fused_flags(reading, follows_xcompiler && ends_with_open_host_flag(line[index - 1], line));
  unnest(reading, line.grammar());
  rejoin_commas(reading, line);
  rejoin_paths(reading, facts);

  Words words;
  for (Piece& piece : reading.pieces) {
    if (!piece.is_value && is_complete_nvcc_option(piece.text, line.grammar())) reading.has_fault = true;
    words.push_back(std::move(piece.text));
  }
  if (!reading.has_fault) return std::nullopt;
  return words;
}

}  // namespace shim
