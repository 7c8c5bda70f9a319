#include "nvcc_shim/cmdline/help_text.hpp"

#include "nvcc_shim/text/strings.hpp"

// A summary line is "LONG SHORT ARITY ID ALLOWED". Classifying options here keeps that work off warm calls.

namespace shim {
namespace {

constexpr std::string_view kArityLetters = "-1*?";
constexpr char kNumeric = '#';
constexpr char kFirstId = 'A';

Id id_of(std::string_view long_name, Arity arity) {
  static constexpr std::pair<Id, std::string_view> table[] = {
      {Id::query, "help version list-gpu-arch list-gpu-code"},
      {Id::preprocess, "preprocess generate-dependencies generate-nonsystem-dependencies"},
      {Id::cuda, "cuda"},
      {Id::ptx, "ptx optix-ir ltoir"},
      {Id::cubin, "cubin"},
      {Id::fatbin, "fatbin"},
      {Id::compile, "compile device-w fdevice-syntax-only"},
      {Id::device_compile, "device-c"},
      {Id::device_link, "device-link"},
      {Id::archive, "lib"},
      {Id::options_file, "options-file"},
      {Id::arch, "gpu-architecture"},
      {Id::code, "gpu-code"},
      {Id::gencode, "generate-code"},
      {Id::dlto, "dlink-time-opt lto"},
      {Id::output, "output-file"},
      {Id::language, "x"},
      {Id::standard, "std"},
      {Id::optimize, "optimize"},
      {Id::threads, "threads"},
      {Id::werror, "Werror"},
      {Id::ccbin, "compiler-bindir"},
      {Id::allow_unsupported, "allow-unsupported-compiler"},
      {Id::define, "define-macro"},
      {Id::pre_include, "pre-include"},
      {Id::include_path, "include-path"},
      {Id::system_include, "system-include"},
      {Id::library_path, "library-path"},
      {Id::library, "library"},
      {Id::xcompiler, "compiler-options"},
      {Id::xlinker, "linker-options"},
      {Id::xtool, "ptxas-options nvlink-options archive-options"},
      {Id::forward_to_compiler, "forward-unknown-to-host-compiler forward-unknown-opts"},
      {Id::forward_to_linker, "forward-unknown-to-host-linker"},
      {Id::keep_dir, "keep-dir"}};
  for (const auto& [id, names] : table) {
    if (has(split(names, " "), long_name)) return id;
  }
  return arity == Arity::none ? Id::other_switch : Id::other_value;
}

Arity arity_of(std::string_view long_name, std::string_view placeholder) {
  // --help is wrong about these four.
  if (is_one_of(long_name, {"Ofast-compile", "host-linker-script"})) return Arity::optional;
  if (is_one_of(long_name, {"dependency-output", "qpp-config"})) return Arity::single;
  if (placeholder.empty()) return Arity::none;
  return placeholder.ends_with(",...") ? Arity::list : Arity::single;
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

std::string summarise_entry(std::string_view entry) {
  const auto heading = trim(before(entry, "\n"));
  const auto long_name = before(heading, " ");
  auto placeholder = trim(before(after(heading, " "), "(-"));
  if (placeholder.starts_with("--")) placeholder = {};
  const auto short_name = contains(heading, "(-") ? before(after(heading, "(-"), ")") : long_name;
  const Arity arity = arity_of(long_name, placeholder);
  const bool numeric = arity == Arity::single && is_one_of(placeholder, {"<number>", "<level>", "<amount>", "<limit>"});
  const char codes[] = {numeric ? kNumeric : kArityLetters[static_cast<size_t>(arity)], ' ',
                        static_cast<char>(kFirstId + static_cast<int>(id_of(long_name, arity))), '\0'};
  return fmt::format("{} {} {} {}\n", long_name, short_name, codes, allowed_in(entry, placeholder));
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
  if (option.long_name.empty() || option.short_name.empty() || line.size() < 4) return std::nullopt;
  option.numeric = line[0] == kNumeric;
  const size_t arity = option.numeric ? static_cast<size_t>(Arity::single) : kArityLetters.find(line[0]);
  const int id = line[2] - kFirstId;
  if (arity == std::string_view::npos || id < static_cast<int>(Id::query) || id >= static_cast<int>(Id::count)) {
    return std::nullopt;
  }
  option.arity = static_cast<Arity>(arity);
  option.id = static_cast<Id>(id);
  option.allowed = line.substr(4);
  return option;
}

}  // namespace

std::string summarise_help(std::string_view help) {
  constexpr std::string_view kEntryStart = "\n--";
  std::string summary;
  for (auto rest = after(help, kEntryStart); !rest.empty(); rest = after(rest, kEntryStart)) {
    if (is_letter(rest.front())) summary += summarise_entry(before(rest, kEntryStart));
  }
  return summary;
}

std::vector<Option> read_summary(std::string_view summary) {
  std::vector<Option> options;
  options.reserve(256);
  while (!summary.empty()) {
    if (const auto option = read_line(take_until(summary, '\n'))) options.push_back(*option);
  }
  return options;
}

std::vector<std::string_view> allowed_values(std::string_view summary, std::string_view long_name) {
  const size_t start =
      summary.starts_with(fmt::format("{} ", long_name)) ? 0 : summary.find(fmt::format("\n{} ", long_name));
  if (start == std::string_view::npos) return {};
  const auto option = read_line(before(summary.substr(start + 1), "\n"));
  return option ? split(option->allowed, ",") : std::vector<std::string_view>();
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
