// nvcc's own options, spelt as gcc, NVRTC or a guess would have them.

#include "nvcc_shim/cmdline/host_flags.hpp"
#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/recovered_words.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// The option that `name` means with the other number of dashes, or with "_" and "-" exchanged.
std::optional<std::string> respelt_name(std::string_view name, const Grammar& grammar) {
  const std::string bare(name.substr(std::min(name.find_first_not_of('-'), name.size())));
  if (bare.size() < 2) return std::nullopt;
  for (const auto& variant : {bare, replace_all_copy(bare, "_", "-"), replace_all_copy(bare, "-", "_")}) {
    for (const std::string_view dashes : {"--", "-"}) {
      if (grammar.find(fmt::format("{}{}", dashes, variant)) != nullptr) return fmt::format("{}{}", dashes, variant);
    }
  }
  return std::nullopt;
}

/// gcc lets these take a value with no separator.
std::optional<Words> unglued(std::string_view word, const Grammar& grammar) {
  if (has_trait(word, Trait::host) && !word.starts_with("-ftemplate-depth-")) return std::nullopt;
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
  if (has_trait(word, Trait::host) && !starts_with_any(word, {"-ftemplate-", "-Werror"})) return std::nullopt;
  const auto name = before(word, "=");
  if (const auto right = respelt_name(name, line.grammar());
      right && *right != name && !survives_forwarding(word, line)) {
    return Words{fmt::format("{}{}", *right, word.substr(name.size()))};
  }
  const bool works_forwarded = forwards(line) && !starts_with_any(word, {"-X", "-gencode", "-arch"}) && word != "-xcu";
  return works_forwarded ? std::nullopt : unglued(word, line.grammar());
}

}  // namespace

Changes rules::option_spelling(const CommandLine& line, const Facts& /*facts*/) {
  Change change{Effect::respelling, "respelt options as nvcc has them"};
  auto doubtful = fatal_unknown_options(line);
  // -threads reads as -t with a value.
  append(doubtful, line.all(Id::threads));
  for (const size_t i : doubtful) {
    if (line[i].id == Id::threads && !has_bad_value(line[i])) continue;
    auto words = respelt(line[i], line);
    if (words && !line[i].is_separate()) replace_with_text(change, i, std::move(*words), line);
  }
  return if_any(std::move(change));
}

}  // namespace shim
