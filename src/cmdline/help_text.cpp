#include "nvcc_shim/cmdline/help_text.hpp"

#include "nvcc_shim/text/strings.hpp"

// A line of the summary is "LONG SHORT VALUE ALLOWED", as in "cudart cudart single none,shared,static".

namespace shim {
namespace {

/// What an option takes, and the word for that in a summary.
struct ValueKind {
  std::string_view name;
  Arity arity;
  bool numeric = false;
};

constexpr ValueKind kValueKinds[] = {{"none", Arity::none},
                                     {"single", Arity::single},
                                     {"list", Arity::list},
                                     {"number", Arity::single, true},
                                     {"optional", Arity::optional}};

/// The options that rules tell apart, by their short names.
constexpr std::pair<std::string_view, Id> kKnownOptions[] = {
    {"h", Id::query},
    {"V", Id::query},
    {"arch-ls", Id::query},
    {"code-ls", Id::query},
    {"E", Id::preprocess},
    {"M", Id::preprocess},
    {"MM", Id::preprocess},
    {"cuda", Id::cuda},
    {"ptx", Id::ptx},
    {"optix-ir", Id::ptx},
    {"ltoir", Id::ptx},
    {"cubin", Id::cubin},
    {"fatbin", Id::fatbin},
    {"tilebc", Id::fatbin},
    {"tilecubin", Id::fatbin},
    {"tilefatbin", Id::fatbin},
    {"c", Id::compile},
    {"dw", Id::compile},
    {"fdevice-syntax-only", Id::compile},
    {"dc", Id::device_compile},
    {"dlink", Id::device_link},
    {"lib", Id::archive},
    {"optf", Id::options_file},
    {"arch", Id::arch},
    {"code", Id::code},
    {"gencode", Id::gencode},
    {"dlto", Id::dlto},
    {"lto", Id::dlto},
    {"o", Id::output},
    {"x", Id::language},
    {"std", Id::standard},
    {"O", Id::optimize},
    {"t", Id::threads},
    {"Werror", Id::werror},
    {"ccbin", Id::ccbin},
    {"allow-unsupported-compiler", Id::allow_unsupported},
    {"D", Id::define},
    {"include", Id::pre_include},
    {"I", Id::include_path},
    {"isystem", Id::system_include},
    {"L", Id::library_path},
    {"l", Id::library},
    {"Xcompiler", Id::xcompiler},
    {"Xlinker", Id::xlinker},
    {"Xptxas", Id::xtool},
    {"Xnvlink", Id::xtool},
    {"Xarchive", Id::xtool},
    {"forward-unknown-to-host-compiler", Id::forward_to_compiler},
    {"forward-unknown-opts", Id::forward_to_compiler},
    {"forward-unknown-to-host-linker", Id::forward_to_linker},
    {"keep-dir", Id::keep_dir},
};

/// The name of one of kValueKinds.
std::string_view value_kind_of(std::string_view long_name, std::string_view placeholder) {
  // --help is wrong about these four.
  if (is_one_of(long_name, {"Ofast-compile", "host-linker-script"})) return "optional";
  if (is_one_of(long_name, {"dependency-output", "qpp-config"})) return "single";
  if (placeholder.empty()) return "none";
  if (placeholder.ends_with(",...")) return "list";
  if (is_one_of(placeholder, {"<number>", "<level>", "<amount>", "<limit>"})) return "number";
  return "single";
}

std::string allowed_in(std::string_view description, std::string_view placeholder) {
  Words values;
  auto rest = after(description, "Allowed values for this option:");
  for (rest = trim(rest); rest.starts_with('\''); rest = trim(rest, ", \r\n\t")) {
    values.emplace_back(before(rest.substr(1), "'"));
    rest = after(rest.substr(1), "'");
  }
  if (values.empty() && starts_with_any(placeholder, {"{", "["})) append(values, split(placeholder, "{}[]|,"));
  return join(values, ",");
}

struct SummaryLine {
  std::string_view short_name;
  std::string text;
};

/// `entry` is the text of one option in --help, without its first two dashes.
SummaryLine summarise_entry(std::string_view entry) {
  const auto heading = trim(before(entry, "\n"));
  // CUDA 9.0 puts no blank after a name of six letters, as in --cudart{none|shared|static}.
  const auto long_name = heading.substr(0, heading.find_first_of(" <{[("));
  auto placeholder = trim(before(heading.substr(long_name.size()), "(-"));
  if (placeholder.starts_with("--")) placeholder = {};
  const auto short_name = contains(heading, "(-") ? before(after(heading, "(-"), ")") : long_name;
  return {short_name, fmt::format("{} {} {} {}\n", long_name, short_name, value_kind_of(long_name, placeholder),
                                  allowed_in(entry, placeholder))};
}

std::string_view take_until(std::string_view& text, char separator) {
  const auto piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::optional<Option> read_line(std::string_view line) {
  Option option;
  option.long_name = take_until(line, ' ');
  option.short_name = take_until(line, ' ');
  const auto kind = std::ranges::find(kValueKinds, take_until(line, ' '), &ValueKind::name);
  if (option.long_name.empty() || option.short_name.empty() || kind == std::end(kValueKinds)) return std::nullopt;
  option.arity = kind->arity;
  option.numeric = kind->numeric;
  option.id = option.arity == Arity::none ? Id::other_switch : Id::other_value;
  option.allowed = line;
  return option;
}

/// `options` are in the order of their short names.
void identify_known_options(std::vector<Option>& options) {
  for (const auto& [name, id] : kKnownOptions) {
    const auto option = std::ranges::lower_bound(options, name, {}, &Option::short_name);
    if (option != options.end() && option->short_name == name) option->id = id;
  }
}

}  // namespace

std::string summarise_help(std::string_view help) {
  constexpr std::string_view kEntryStart = "\n--";
  std::vector<SummaryLine> lines;
  for (auto rest = after(help, kEntryStart); !rest.empty(); rest = after(rest, kEntryStart)) {
    if (is_letter(rest.front())) lines.push_back(summarise_entry(before(rest, kEntryStart)));
  }
  // Sorting once here saves every later call the work.
  std::ranges::stable_sort(lines, {}, &SummaryLine::short_name);
  std::string summary;
  for (const SummaryLine& line : lines) summary += line.text;
  return summary;
}

std::vector<Option> read_summary(std::string_view summary) {
  constexpr size_t kUsualCount = 192;
  std::vector<Option> options;
  options.reserve(kUsualCount);
  while (!summary.empty()) {
    if (const auto option = read_line(take_until(summary, '\n'))) options.push_back(*option);
  }
  identify_known_options(options);
  return options;
}

std::vector<std::string_view> allowed_values(std::string_view summary, std::string_view long_name) {
  const std::string line_start = fmt::format("\n{} ", long_name);
  if (!summary.starts_with(std::string_view(line_start).substr(1))) {
    const size_t start = summary.find(line_start);
    if (start == std::string_view::npos) return {};
    summary.remove_prefix(start + 1);
  }
  const auto option = read_line(before(summary, "\n"));
  if (!option) return {};
  return split(option->allowed, ",");
}

bool Option::allows(std::string_view value) const {
  if (numeric) {
    const bool hexadecimal = value.starts_with("0x") && !has_blank(value);
    return hexadecimal || std::ranges::all_of(trim(value, "+-"), is_digit);
  }
  if (allowed.empty()) return true;
  for (auto rest = allowed; !rest.empty();) {
    if (take_until(rest, ',') == value) return true;
  }
  return false;
}

}  // namespace shim
