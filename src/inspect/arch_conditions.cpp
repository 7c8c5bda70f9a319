#include "nvcc_shim/inspect/arch_conditions.hpp"

#include "nvcc_shim/inspect/source_text.hpp"

namespace shim {
namespace {

constexpr std::string_view kArchMacro = "__CUDA_ARCH__";

/// Reads a condition from left to right, with one function for each level of precedence.
class Condition {
 public:
  Condition(std::string_view text, int arch) : rest_(text.substr(0, 1000)), arch_(arch) {}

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

struct Branch {
  std::string_view condition;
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
  for (const auto raw_line : split(joined, "\n")) {
    const std::string_view line = trim(raw_line);
    const std::string_view directive = line.starts_with('#') ? trim(line.substr(1)) : "";
    if (directive.starts_with("if")) {
      const bool asks_if_defined = starts_with_any(directive, {"ifdef", "ifndef"});
      open.push_back({{asks_if_defined ? "1" : directive.substr(2)}});
    } else if (open.empty()) {
      continue;
    } else if (starts_with_any(directive, {"elif", "else"})) {
      open.back().push_back({directive.starts_with("else") ? "1" : directive.substr(4)});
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
