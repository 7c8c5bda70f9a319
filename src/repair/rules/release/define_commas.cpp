// nvcc reads the value of -D as a list, so a comma inside a macro cuts it in two.

#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

bool is_macro_definition(std::string_view item) {
  const auto name = item.substr(0, item.find_first_of("=( \t\r"));
  const auto in_identifier = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '$'; };
  return !name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, in_identifier);
}

/// The pieces that nvcc cuts `value` into, with their quotes and backslashes as written.
std::vector<std::string_view> cut_at_commas(std::string_view value) {
  std::vector<std::string_view> pieces;
  size_t start = 0;
  bool quoted = false;
  for (size_t i = 0; i < value.size(); ++i) {
    if (value[i] == '\\') {
      ++i;
    } else if (value[i] == '"') {
      quoted = !quoted;
    } else if (value[i] == ',' && !quoted) {
      pieces.push_back(value.substr(start, i - start));
      start = i + 1;
    }
  }
  pieces.push_back(value.substr(start));
  return pieces;
}

/// How many more brackets `text` opens than it closes.
int brackets_opened(std::string_view text) {
  int count = 0;
  for (const char c : text) {
    if (has(std::string_view("(<{["), c)) ++count;
    if (has(std::string_view(")>}]"), c)) --count;
  }
  return count;
}

struct MacroList {
  /// The value of -D, with the commas inside macros escaped.
  std::string text;
  /// A piece that became part of a macro's value although it could be a macro or a flag of its own.
  std::string doubtful_piece;
};

/// Outside brackets, a new macro begins at NAME=, at -DNAME, and at any name after a macro that has no value.
MacroList regroup_macros(std::string_view value) {
  const auto pieces = cut_at_commas(value);
  MacroList list{std::string(pieces.front()), ""};
  bool has_value = contains(pieces.front(), "=");
  int depth = brackets_opened(pieces.front());
  for (size_t i = 1; i < pieces.size(); ++i) {
    const std::string_view piece = trim(pieces[i]);
    const bool has_own_flag = piece.starts_with("-D");
    const std::string_view macro = has_own_flag ? piece.substr(2) : piece;
    const bool could_be_macro = is_macro_definition(macro);
    if (depth <= 0 && could_be_macro && (has_own_flag || !has_value || contains(macro, "="))) {
      list.text += fmt::format(",{}", macro);
      has_value = contains(macro, "=");
      depth = brackets_opened(macro);
      continue;
    }
    const bool could_be_flag = piece.size() > 1 && piece[0] == '-' && is_letter(piece[1]);
    if ((depth <= 0 && (could_be_macro || could_be_flag)) || (could_be_macro && contains(macro, "="))) {
      list.doubtful_piece = piece;
    }
    list.text += fmt::format("\\,{}", pieces[i]);
    has_value = has_value || contains(piece, "=");
    depth += brackets_opened(piece);
  }
  return list;
}

}  // namespace

Changes rules::define_commas(const CommandLine& line, const Facts& /*facts*/) {
  Changes changes;
  for (const size_t i : line.all(Id::define)) {
    if (line[i].value.find(',') == std::string_view::npos) continue;
    // -DA=1,B=2 validly defines two macros. Only a piece that is no macro shows that one was cut.
    const auto items = split_list(line[i].value, text_list(line.grammar().brackets_group()));
    if (!items || items->size() < 2 || std::ranges::all_of(*items, is_macro_definition)) continue;

    const MacroList list = regroup_macros(line[i].value);
    Change change{Effect::respelling, "escaped commas at which nvcc would cut a macro"};
    if (!list.doubtful_piece.empty()) {
      change = {
          Effect::alteration,
          fmt::format("took {} in {} for part of a macro's value\nhelp: if it is not, make it an argument of its own",
                      in_quotes(list.doubtful_piece), in_quotes(join(line[i].words(), " ")))};
    }
    changes.push_back(change.replace(i, line[i].with_value(list.text)));
  }
  return changes;
}

}  // namespace shim
