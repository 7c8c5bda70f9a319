#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

bool is_macro_definition(std::string_view item) {
  const auto name = item.substr(0, item.find_first_of("=( \t\r"));
  const auto in_identifier = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '$'; };
  return !name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, in_identifier);
}

/// Escapes the commas that split `value`, and no others.
std::string with_escaped_commas(std::string_view value) {
  std::string escaped;
  bool quoted = false;
  for (size_t i = 0; i < value.size(); ++i) {
    if (value[i] == '"') quoted = !quoted;
    if (value[i] == ',' && !quoted) escaped += '\\';
    if (value[i] == '\\' && i + 1 < value.size()) escaped += value[i++];
    escaped += value[i];
  }
  return escaped;
}

}  // namespace

Changes rules::define_commas(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "escaped commas at which nvcc would cut a macro"};
  for (const size_t i : line.all(Id::define)) {
    if (line[i].value.find(',') == std::string_view::npos) continue;
    // -DA=1,B=2 validly defines two macros. Only a piece that is no macro shows that one was cut.
    const auto items = split_list(line[i].value, text_list(line.grammar().brackets_group()));
    if (!items || items->size() < 2 || std::ranges::all_of(*items, is_macro_definition)) continue;
    change.replace(i, line[i].with_value(with_escaped_commas(line[i].value)));
  }
  return if_any(std::move(change));
}

}  // namespace shim
