#include "nvcc_shim/inspect/arch_conditions.hpp"

#include <map>

#include "nvcc_shim/inspect/source_text.hpp"

namespace shim {
namespace {

constexpr std::string_view kArchMacro = "__CUDA_ARCH__";
constexpr size_t kLongestCondition = 1000;

/// Reads a condition from left to right, with one function for each level of precedence.
class Condition {
 public:
  Condition(std::string_view text, int arch) : rest_(text.substr(0, kLongestCondition)), arch_(arch) {}

  // NOLINTBEGIN(misc-no-recursion): the length of the text bounds the depth.
  int any() {
    int value = all();
    while (takes("||")) value = all() != 0 || value != 0 ? 1 : 0;
    return value;
  }

 private:
  int all() {
    int value = comparison();
    while (takes("&&")) value = comparison() != 0 && value != 0 ? 1 : 0;
    return value;
  }

  int comparison() {
    const int left = quotient();
    if (takes("==")) return static_cast<int>(left == quotient());
    if (takes("!=")) return static_cast<int>(left != quotient());
    if (takes("<=")) return static_cast<int>(left <= quotient());
    if (takes(">=")) return static_cast<int>(left >= quotient());
    if (takes("<")) return static_cast<int>(left < quotient());
    return takes(">") ? static_cast<int>(left > quotient()) : left;
  }

  int quotient() {
    const int dividend = operand();
    return takes("/") ? dividend / std::max(operand(), 1) : dividend;
  }

  int operand() {
    if (takes("!")) return static_cast<int>(operand() == 0);
    if (takes("(")) {
      const int value = any();
      takes(")");
      return value;
    }
    const auto name =
        rest_.substr(0, static_cast<size_t>(std::ranges::find_if_not(rest_, is_identifier_character) - rest_.begin()));
    rest_.remove_prefix(name.size());
    if (name == "defined") return static_cast<int>(operand() != 0);
    if (is_one_of(name, {"__CUDACC__", "__NVCC__", "__cplusplus"})) return 1;
    return name == kArchMacro ? arch_ : leading_number(name).value_or(0);
  }
  // NOLINTEND(misc-no-recursion)

  bool takes(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view rest_;
  int arch_;
};

struct Macro {
  std::vector<std::string_view> parameters;
  std::string_view body;
};

using Macros = std::map<std::string_view, Macro>;

/// `definition` follows a #define. Of several for one name, one that depends on the architecture counts.
void add_macro(std::string_view definition, Macros& macros) {
  const auto name = definition.substr(0, definition.find_first_of("( \t"));
  Macro macro{{}, trim(definition.substr(name.size()))};
  if (definition.substr(name.size()).starts_with('(')) {
    macro = {split(before(macro.body, ")"), "(, \t"), trim(after(macro.body, ")"))};
  }
  if (name.empty() || macro.body.empty()) return;
  if (!macros.contains(name) || contains(macro.body, kArchMacro)) macros[name] = macro;
}

/// Replaces the first use of a macro in `text`. Returns whether there was one.
bool expand_one(std::string& text, const Macros& macros) {
  for (const auto name : split(text, " \t()!=<>&|/,")) {
    const auto macro = macros.find(name);
    const auto start = static_cast<size_t>(name.data() - text.data());
    if (macro == macros.end()) continue;
    if (trim(std::string_view(text).substr(0, start), " \t(").ends_with("defined")) {
      text.replace(start, name.size(), "1");
      return true;
    }
    std::string body(macro->second.body);
    size_t end = start + name.size();
    const auto& parameters = macro->second.parameters;
    if (const size_t open = text.find('(', end); !parameters.empty() && open != std::string::npos) {
      const auto arguments = split(bracketed(text, open), ",");
      for (size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
        const std::vector<size_t> uses = find_identifier(body, parameters[i]);
        for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
          body.replace(*use, parameters[i].size(), arguments[i]);
        }
      }
      end = open + bracketed(text, open).size() + 2;
    }
    text.replace(start, end - start, body);
    return true;
  }
  return false;
}

std::string expanded(std::string_view condition, const Macros& macros) {
  constexpr int kMaxExpansions = 32;
  std::string text(condition);
  for (int count = 0; count < kMaxExpansions && text.size() < kLongestCondition && expand_one(text, macros);) ++count;
  return text;
}

struct Branch {
  std::string condition;
  /// Whether it holds anything but a way of giving up.
  bool has_code = false;
};

/// One #if with its #elif and #else lines.
using Ladder = std::vector<Branch>;

bool has_code_for(const Ladder& ladder, int arch) {
  const auto taken = std::ranges::find_if(ladder, [&](const Branch& branch) { return holds(branch.condition, arch); });
  return taken != ladder.end() && taken->has_code;
}

bool ladder_loses_code(const Ladder& ladder, int asked, int seen) {
  constexpr int kFirstArch = 100;
  const bool is_stand_in = ladder.size() == 1 && asked < seen && has_code_for(ladder, kFirstArch);
  return !is_stand_in && has_code_for(ladder, asked) && !has_code_for(ladder, seen);
}

bool gives_up(std::string_view line) {
  return line.empty() || starts_with_any(line, {"(void)", "return;", "printf"}) ||
         contains_any(line, {"assert(0", "assert(false", "trap", "NO_DEVICE_CODE", "UNUSED"});
}

}  // namespace

bool holds(std::string_view condition, int arch) { return Condition(condition, arch).any() != 0; }

bool loses_code(std::string_view code, int asked, int seen) {
  if (!contains(code, kArchMacro)) return false;
  const std::string joined = replace_all_copy(replace_all_copy(std::string(code), "\r", ""), "\\\n", " ");
  std::vector<Ladder> open;
  Macros macros;
  for (const auto raw_line : split(joined, "\n")) {
    const std::string_view line = trim(raw_line);
    const std::string_view directive = line.starts_with('#') ? trim(line.substr(1)) : "";
    if (directive.starts_with("define")) add_macro(trim(directive.substr(6)), macros);
    if (directive.starts_with("if")) {
      const bool asks_if_defined = starts_with_any(directive, {"ifdef", "ifndef"});
      open.push_back({{asks_if_defined ? "1" : expanded(directive.substr(2), macros)}});
    } else if (open.empty()) {
      continue;
    } else if (starts_with_any(directive, {"elif", "else"})) {
      open.back().push_back({directive.starts_with("else") ? "1" : expanded(directive.substr(4), macros)});
    } else if (directive.starts_with("endif")) {
      if (ladder_loses_code(open.back(), asked, seen)) return true;
      const bool has_code = std::ranges::any_of(open.back(), &Branch::has_code);
      open.pop_back();
      if (has_code && !open.empty()) open.back().back().has_code = true;
    } else if (!gives_up(line) && !starts_with_any(directive, {"error", "warning"})) {
      open.back().back().has_code = true;
    }
  }
  return false;
}

}  // namespace shim
