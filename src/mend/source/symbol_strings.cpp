#include "nvcc_shim/mend/source/symbol_strings.hpp"

#include "nvcc_shim/inspect/source_text.hpp"

namespace shim {
namespace {

std::string line_at(std::string_view code, size_t at) {
  const size_t start = code.substr(0, at).rfind('\n') + 1;
  return std::string(trim(before(code.substr(start), "\n")).substr(0, 160));
}

std::string compact(std::string_view code) {
  std::string text(code);
  std::erase_if(text, is_blank);
  return text;
}

/// The arguments of a call, given the text between its parentheses.
Words arguments_in(std::string_view list) {
  Words arguments{""};
  int depth = 0;
  for (const char c : compact(list)) {
    if (has(std::string_view("([{"), c)) ++depth;
    if (has(std::string_view(")]}"), c)) --depth;
    if (c == ',' && depth == 0) {
      arguments.emplace_back();
    } else {
      arguments.back() += c;
    }
  }
  return arguments;
}

/// A literal, a macro's #argument, the text of a std::string, or a variable that is declared as text.
bool is_string(const std::string& argument, std::string_view code) {
  if (contains(argument, "\"") || argument.starts_with('#') || contains_any(argument, {".c_str()", "argv["})) {
    return true;
  }
  if (argument.empty() || !std::ranges::all_of(argument, is_identifier_character)) return false;
  return std::ranges::any_of(find_identifier(code, argument), [&](size_t at) {
    const std::string declaration = compact(line_at(code, at));
    if (contains_any(declaration, {"__device__", "__constant__", "__managed__"})) return false;
    return contains_any(declaration, {"char*" + argument, "#define" + argument + "\"", argument + "[]=\""});
  });
}

/// A function or macro that takes a symbol, and where.
struct Taker {
  std::string name;
  size_t position = 0;

  bool operator==(const Taker&) const = default;
};

/// The function or macro, shortly before `at`, of which `argument` is a parameter.
std::optional<Taker> taker_around(std::string_view code, size_t at, const std::string& argument) {
  constexpr size_t kLongestLead = 2000;
  const auto words = split(argument, "()*&");
  if (words.empty()) return std::nullopt;
  const std::string_view lead = code.substr(at - std::min(at, kLongestLead), std::min(at, kLongestLead));
  const std::vector<size_t> uses = find_identifier(lead, words.back());
  for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
    const size_t open = lead.rfind('(', *use);
    if (open == std::string_view::npos || contains(lead.substr(open, *use - open), ")")) continue;
    const std::string_view parameters = bracketed(lead, open);
    const bool has_body = trim(lead.substr(std::min(open + parameters.size() + 2, lead.size()))).starts_with('{');
    const auto names = split(lead.substr(0, open), " \t\r\n*&:");
    if (names.empty() || !(has_body || line_at(lead, open).starts_with('#'))) continue;
    return Taker{std::string(names.back()), arguments_in(lead.substr(open + 1, *use - open - 1)).size() - 1};
  }
  return std::nullopt;
}

}  // namespace

std::string find_symbol_named_by_string(std::string_view code) {
  constexpr size_t kMaxTakers = 64;
  if (!contains(code, "Symbol")) return "";
  std::vector<Taker> takers{{"cudaMemcpyToSymbol", 0},   {"cudaMemcpyToSymbolAsync", 0},
                            {"cudaMemcpyFromSymbol", 1}, {"cudaMemcpyFromSymbolAsync", 1},
                            {"cudaGetSymbolAddress", 1}, {"cudaGetSymbolSize", 1}};
  for (size_t i = 0; i < takers.size() && i < kMaxTakers; ++i) {
    const Taker taker = takers[i];
    for (const size_t at : find_identifier(code, taker.name)) {
      const Words arguments = arguments_in(bracketed(code, code.find('(', at)));
      if (taker.position >= arguments.size()) continue;
      if (is_string(arguments[taker.position], code)) return line_at(code, at);
      if (const auto outer = taker_around(code, at, arguments[taker.position])) append_once(takers, *outer);
    }
  }
  return "";
}

}  // namespace shim
