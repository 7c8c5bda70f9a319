// Quotes in -Xptxas and its like that no shell removes.

#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// A bad flag does no harm to a line that never runs its tool.
bool runs_tool_of(const Argument& argument, const CommandLine& line) {
  if (argument.option->long_name == "nvlink-options") return !is_per_file(phase_of(line));
  return compiles_cuda(line) && phase_of(line) >= Phase::cubin;
}

}  // namespace

Changes rules::tool_quoting(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "removed quotes that would reach a CUDA tool as text"};
  for (const size_t i : line.all(Id::xtool)) {
    if (!runs_tool_of(line[i], line)) continue;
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
