// nvcc's own options, spelt as gcc, NVRTC or a guess would have them.

#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The option that `name` means with the other number of dashes, or with "_" and "-" exchanged.
std::optional<std::string> respelt_name(std::string_view name, const Grammar& grammar) {
  const std::string bare(name.substr(std::min(name.find_first_not_of('-'), name.size())));
  if (bare.size() < 2) return std::nullopt;
  for (const auto& variant : {bare, replace_all(bare, "_", "-"), replace_all(bare, "-", "_")}) {
    for (const std::string_view dashes : {"--", "-"}) {
      if (grammar.find(fmt::format("{}{}", dashes, variant)) != nullptr) return fmt::format("{}{}", dashes, variant);
    }
  }
  return std::nullopt;
}

/// gcc lets these take a value with no separator.
std::optional<Words> unglued(std::string_view word, const Grammar& grammar) {
  if (is_host_flag(word) && !word.starts_with("-ftemplate-depth-")) return std::nullopt;
  for (const std::string_view name :
       {"-isystem", "-include", "-MF", "-MT", "-Xcompiler", "-Xlinker", "-Xptxas", "-gencode", "-arch", "-o"}) {
    const auto value = word.substr(std::min(name.size(), word.size()));
    const bool plausible = name != "-o" || value.find_first_of("./") < value.find('=');
    if (word.starts_with(name) && !value.empty() && plausible && grammar.find(name) != nullptr) {
      return Words{std::string(name), std::string(value.substr(value.starts_with(',') ? 1 : 0))};
    }
  }
  if (is_one_of(word, {"-xc", "-xc++", "-xcu"})) return Words{"-x", std::string(word.substr(2))};
  if (word.starts_with("-ftemplate-depth-")) return Words{fmt::format("-ftemplate-depth={}", after(word, "depth-"))};
  return std::nullopt;
}

std::optional<Words> respelt(const Argument& argument, const CommandLine& line) {
  const auto word = argument.word;
  if (word == "-MQ") return Words{"-MT"};
  if (is_host_flag(word) && !starts_with_any(word, {"-ftemplate-", "-Werror"})) return std::nullopt;
  const auto name = before(word, "=");
  if (const auto right = respelt_name(name, line.grammar());
      right && *right != name && !survives_forwarding(word, line)) {
    return Words{fmt::format("{}{}", *right, word.substr(name.size()))};
  }
  const bool works_forwarded = forwards(line) && !starts_with_any(word, {"-X", "-gencode", "-arch"}) && word != "-xcu";
  return works_forwarded ? std::nullopt : unglued(word, line.grammar());
}

/// The option that takes `flag` to the tool that it belongs to.
std::string_view tool_option_for(std::string_view flag) {
  const auto name = trim(before(flag, "="), "-");
  if (name.starts_with("diag_") || is_one_of(name, {"display_error_number", "promote_warnings"})) return "-Xcudafe";
  if (name == "compress-all") return "-Xfatbin";
  if (name == "suppress-stack-size-warning") return "-Xnvlink";
  const bool for_ptxas =
      is_one_of(name, {"dlcm", "dscm", "def-load-cache", "def-store-cache", "warn-on-spills", "warn-spills",
                       "warn-on-local-memory-usage", "warn-lmem-usage", "warn-on-double-precision-use",
                       "warn-double-usage", "register-usage-level", "allow-expensive-optimizations"});
  return for_ptxas ? "-Xptxas" : "";
}

std::optional<std::string> allowed_spelling(const Argument& argument) {
  std::string value = replace_all(lower(argument.value), "_", "-");
  if (argument.option->allows("true")) {
    if (is_one_of(value, {"1", "on", "yes"})) value = "true";
    if (is_one_of(value, {"0", "off", "no"})) value = "false";
  }
  if (argument.id == Id::language && value == "cuda") value = "cu";
  return argument.option->allows(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

Changes rules::lost_tool_option(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling,
                "restored the option that takes a flag to its tool, which CMake drops when repeated"};
  for (const size_t i : fatal_unknown_options(line)) {
    const auto option = tool_option_for(line[i].word);
    if (!option.empty() && !survives_forwarding(line[i].word, line)) {
      change.replace(i, {std::string(option), replace_all(line[i].word, ",", "\\,")});
    }
  }
  return if_any(std::move(change));
}

Changes rules::option_spelling(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "respelt options as nvcc has them"};
  auto doubtful = fatal_unknown_options(line);
  // -threads reads as -t with a value.
  append(doubtful, line.all(Id::threads));
  for (const size_t i : doubtful) {
    if (line[i].id == Id::threads && !has_bad_value(line[i])) continue;
    if (auto words = respelt(line[i], line); words && !line[i].is_separate()) change.replace(i, std::move(*words));
  }
  return if_any(std::move(change));
}

Changes rules::option_value(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "respelt values as nvcc has them"};
  for (const size_t i : checked_options(line)) {
    if (!has_bad_value(line[i])) continue;
    if (line[i].option->arity == Arity::none) {
      if (is_one_of(lower(line[i].value), {"true", "1", "on"})) change.replace(i, {std::string(line[i].name())});
    } else if (const auto value = allowed_spelling(line[i])) {
      change.replace(i, line[i].with_value(*value));
    }
  }
  return if_any(std::move(change));
}

}  // namespace shim
