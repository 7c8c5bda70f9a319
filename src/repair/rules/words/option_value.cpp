// Values in a spelling that nvcc rejects, such as ON for true.

#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

std::optional<std::string> allowed_spelling(const Argument& argument) {
  std::string value = replace_all_copy(to_lower_copy(std::string(argument.value)), "_", "-");
  if (argument.option->allows("true")) {
    if (is_one_of(value, {"1", "on", "yes"})) value = "true";
    if (is_one_of(value, {"0", "off", "no"})) value = "false";
  }
  if (argument.id == Id::language && value == "cuda") value = "cu";
  return argument.option->allows(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

Changes rules::option_value(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "respelt values as nvcc has them"};
  for (const size_t i : checked_options(line)) {
    if (!has_bad_value(line[i])) continue;
    if (line[i].option->arity == Arity::none) {
      if (is_one_of(to_lower_copy(std::string(line[i].value)), {"true", "1", "on"})) {
        change.replace(i, {std::string(line[i].name())});
      }
    } else if (const auto value = allowed_spelling(line[i])) {
      change.replace(i, line[i].with_value(*value));
    }
  }
  return if_any(std::move(change));
}

}  // namespace shim
