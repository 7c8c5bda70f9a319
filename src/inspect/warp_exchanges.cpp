#include "nvcc_shim/inspect/warp_exchanges.hpp"

#include <map>

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

struct Instruction {
  std::string_view name;
  std::string_view operands;
  bool is_conditional = false;

  std::string_view address() const { return before(after(operands, "["), "]"); }
  /// An access that names no space may be of shared memory, as in a function that was not inlined.
  bool is_volatile(std::string_view access) const {
    return name.starts_with(access) && contains(name, ".volatile") && !contains_any(name, {".global", ".local"});
  }
  /// With a fence or an atomic, the threads follow a protocol of their own, which lock-step could even deadlock.
  bool synchronises() const {
    return starts_with_any(name, {"bar", "mbarrier", "membar", "fence", "atom", "shfl.sync", "vote.sync", "redux"});
  }
};

struct Function {
  std::string_view name;
  std::vector<Instruction> instructions{};
  std::map<std::string_view, size_t> labels{};
};

std::vector<Function> functions_of(std::string_view ptx) {
  std::vector<Function> functions(1);
  for (const auto raw_line : split(ptx, "\n")) {
    std::string_view line = trim(before(raw_line, "//"));
    if (contains_any(line, {".entry ", ".func "})) {
      functions.push_back({split(line, " (").back()});
    } else if (line.ends_with(':')) {
      functions.back().labels[trim(line, ":")] = functions.back().instructions.size();
    } else if (line.ends_with(';') && !line.starts_with('.')) {
      const bool is_conditional = line.starts_with('@');
      if (is_conditional) line = trim(after(line, " "));
      const std::string_view name = line.substr(0, line.find_first_of(" \t;"));
      functions.back().instructions.push_back({name, trim(line.substr(name.size()), " \t;"), is_conditional});
    }
  }
  return functions;
}

/// Follows every path from each store. A path that an earlier store with the same address took is not taken again.
bool has_exchange(const Function& function) {
  const std::vector<Instruction>& code = function.instructions;
  std::vector<std::string_view> seen_with(code.size());
  for (size_t store = 0; store < code.size(); ++store) {
    if (!code[store].is_volatile("st.")) continue;
    const std::string_view address = code[store].address();
    for (std::vector<size_t> next{store + 1}; !next.empty();) {
      const size_t at = next.back();
      next.pop_back();
      if (at >= code.size() || seen_with[at] == address || code[at].synchronises()) continue;
      seen_with[at] = address;
      if (code[at].is_volatile("ld.") && code[at].address() != address) return true;
      const auto label =
          code[at].name.starts_with("bra") ? function.labels.find(code[at].operands) : function.labels.end();
      if (label != function.labels.end()) next.push_back(label->second);
      if (code[at].is_conditional || !starts_with_any(code[at].name, {"bra", "ret", "exit"})) next.push_back(at + 1);
    }
  }
  return false;
}

}  // namespace

std::string find_exchange_without_barrier(std::string_view ptx) {
  if (!contains(ptx, ".volatile") || !contains(ptx, ".shared")) return "";
  for (const Function& function : functions_of(ptx)) {
    // Whoever calls __syncwarp knows how warps run today.
    const auto syncs_warp = [](const Instruction& instruction) { return instruction.name == "bar.warp.sync"; };
    if (std::ranges::none_of(function.instructions, syncs_warp) && has_exchange(function)) {
      return std::string(function.name);
    }
  }
  return "";
}

}  // namespace shim
