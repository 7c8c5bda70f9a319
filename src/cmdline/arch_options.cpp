#include "nvcc_shim/cmdline/arch_options.hpp"

#include "nvcc_shim/cmdline/tokenise.hpp"

namespace shim {
namespace {

/// Reads a -gencode value exactly as nvcc does.
std::optional<Targets> read_gencode(std::string_view value) {
  const auto items = split_list(value, kGencodeList);
  if (!items || items->size() != 2) return std::nullopt;
  const size_t arch_at = items->front().starts_with("arch=") ? 0 : 1;
  const std::string& arch = (*items)[arch_at];
  const std::string& codes = (*items)[1 - arch_at];
  const auto source = parse_code(after(arch, "="));
  if (!arch.starts_with("arch=") || !source || source->form == Form::machine) return std::nullopt;
  if (!codes.starts_with("code=") || contains_any(codes + ",", {"=,", ",,"})) return std::nullopt;
  Targets targets;
  for (const auto name : split(after(codes, "="), ",")) {
    const auto code = parse_code(name);
    if (!code) return std::nullopt;
    append_once(targets, Target{source->arch, *code});
  }
  return targets;
}

class EntryReader {
 public:
  explicit EntryReader(const CommandLine& line) : line_(line) {}

  ArchEntry gencode(size_t position) {
    ArchEntry entry;
    const std::string text = with_continuation(entry, position);
    const auto targets = entry.positions.size() == 1 ? read_gencode(text) : std::nullopt;
    entry.well_formed = targets && line_[position].id == Id::gencode;
    entry.wish = targets ? ArchWish{*targets} : read_arch_wish(text);
    return entry;
  }

  ArchEntry arch_with_codes() {
    ArchEntry entry;
    const std::string arch = line_.has(Id::arch) ? with_continuation(entry, line_.all(Id::arch).back()) : "";
    Words codes;
    for (const size_t position : line_.all(Id::code)) codes.push_back(with_continuation(entry, position));
    const bool whole = line_.has(Id::arch) && entry.positions.size() == codes.size() + 1;
    if (whole) entry.wish = codes.empty() ? lone_arch(arch) : exact_pair(arch, join(codes, ","));
    entry.well_formed = entry.wish.has_value();
    if (!entry.wish) {
      entry.wish = read_arch_wish(codes.empty() ? arch : fmt::format("arch={},code={}", arch, join(codes, ",")));
    }
    return entry;
  }

  bool is_taken(size_t position) const { return has(taken_, position); }

  /// A word that nvcc would take for a file, although it names architectures.
  bool is_stray(size_t position) const {
    const auto word = line_[position].word;
    const bool may_be_source = line_.has(Id::language) && input_count(line_) == 1;
    return line_[position].id == Id::odd_input && !may_be_source && !is_taken(position) &&
           std::ranges::any_of(word, [](char c) { return is_letter(c) || is_digit(c); }) && read_arch_wish(word);
  }

 private:
  /// CMake cuts a value at each semicolon, and a shell at each blank.
  std::string with_continuation(ArchEntry& entry, size_t position) {
    const Argument& first = line_[position];
    std::string text(first.is_input() ? first.word : first.value);
    entry.positions.push_back(position);
    while (++position < line_.size() && is_stray(position)) {
      text += fmt::format(" {}", line_[position].word);
      entry.positions.push_back(position);
      taken_.push_back(position);
    }
    return text;
  }

  std::optional<ArchWish> lone_arch(std::string_view value) const {
    if (const auto name = parse_code(value)) {
      const Phase phase = phase_of(line_);
      const bool single_output = phase == Phase::ptx || phase == Phase::cubin;
      return ArchWish{single_output ? Targets{{name->arch, *name}} : shorthand_targets(*name)};
    }
    const bool keyword = is_one_of(value, {"all", "all-major", "native"});
    return keyword && line_.last(Id::arch)->option->allows(value) ? read_arch_wish(value) : std::nullopt;
  }

  std::optional<ArchWish> exact_pair(std::string_view arch, std::string_view codes) const {
    const auto names = split_list(codes, path_list(line_.grammar().brackets_group()));
    const auto is_name = [](const std::string& name) { return parse_code(name).has_value(); };
    if (!parse_code(arch) || !names || !std::ranges::all_of(*names, is_name)) return std::nullopt;
    if (names->empty()) return lone_arch(arch);
    const auto targets = read_gencode(fmt::format("arch={},code=[{}]", arch, join(*names, ",")));
    return targets ? std::optional(ArchWish{*targets}) : std::nullopt;
  }

  const CommandLine& line_;
  std::vector<size_t> taken_;
};

}  // namespace

ArchOptions read_arch_options(const CommandLine& line) {
  ArchOptions options;
  EntryReader reader(line);
  if (line.has(Id::arch) || line.has(Id::code)) options.entries.push_back(reader.arch_with_codes());
  if (line.has(Id::arch)) options.overridden.assign(line.all(Id::arch).begin(), line.all(Id::arch).end() - 1);
  for (const size_t position : line.all(Id::gencode)) options.entries.push_back(reader.gencode(position));
  for (const size_t position : line.all(Id::odd_input)) {
    // CMake removes a repeated -gencode and leaves its value behind.
    const bool lost_its_option = starts_with_any(trim(line[position].word, " \"'"), {"arch=", "code="});
    if (lost_its_option && reader.is_stray(position)) options.entries.push_back(reader.gencode(position));
  }
  return options;
}

Targets targets_of(const ArchWish& wish, const ArchSupport& support, const Targets& local) {
  Targets targets = wish.targets;
  if (wish.all || wish.all_major) add_targets(targets, support.all(!wish.all));
  if (wish.local_gpus) add_targets(targets, local);
  return targets;
}

bool links_objects_only(const CommandLine& line) {
  const Phase phase = phase_of(line);
  return (phase == Phase::link || phase == Phase::device_link) && !compiles_cuda(line);
}

Targets embedded_targets(const Targets& targets, const CommandLine& line) {
  const Phase phase = phase_of(line);
  const bool links = phase == Phase::link || phase == Phase::device_link;
  const bool optimises = line.has(Id::dlto);
  // Objects of LTO code need not hold the PTX that the link names.
  const bool keeps_ptx = phase != Phase::cubin && !(optimises && links_objects_only(line));
  Targets embedded;
  for (Target target : targets) {
    if (phase == Phase::ptx) target = ptx(target.source);
    if (optimises && !links && target.code.form == Form::machine) target.code = {Form::lto, target.source};
    const bool consumed = target.code.form == Form::lto ? links : target.code.form == Form::ptx && !keeps_ptx;
    if (!consumed) append_once(embedded, target);
  }
  return embedded;
}

std::optional<Targets> built_targets(const CommandLine& line, const Toolkit& toolkit, const Gpus& local_gpus) {
  Targets native;
  for (const Gpu gpu : local_gpus) native.push_back(machine_code({gpu}));
  if (native.empty()) native = toolkit.default_targets();
  const auto entries = read_arch_options(line).entries;
  Targets targets = entries.empty() ? toolkit.default_targets() : Targets();
  for (const auto& entry : entries) {
    if (!entry.wish || !entry.well_formed) return std::nullopt;
    add_targets(targets, targets_of(*entry.wish, toolkit.archs, native));
  }
  if (!std::ranges::all_of(targets, [&](const Target& target) { return toolkit.archs.accepts(target); })) {
    return std::nullopt;
  }
  return embedded_targets(targets, line);
}

}  // namespace shim
