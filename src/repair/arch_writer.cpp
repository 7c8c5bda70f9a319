#include "nvcc_shim/repair/arch_writer.hpp"

#include <utility>

#include "nvcc_shim/cmdline/encode.hpp"

namespace shim {
namespace {

/// A set that one -arch cannot express needs its LTO code spelt out, or no LTO.
Words lto_arguments(const Targets& targets, const CommandLine& line, Change& change) {
  const auto sources = sources_of(targets);
  const auto own_code = [&](const Target& target) { return target.code.arch == sources.front(); };
  const bool links = phase_of(line) == Phase::link || phase_of(line) == Phase::device_link;
  if (sources.size() == 1 && (!links || std::ranges::all_of(targets, own_code))) {
    return {fmt::format("-arch=sm_{}", to_string(sources.front()))};
  }
  for (const size_t i : line.all(Id::dlto)) change.replace(i, {"-rdc=true"});
  Targets spelt_out;
  for (const auto& target : targets) {
    Form form = links ? Form::machine : Form::lto;
    if (target.code.form == Form::ptx) form = Form::ptx;
    append_once(spelt_out, Target{target.source, {form, form == Form::lto ? target.source : target.code.arch}});
  }
  if (links) {
    change.effect = std::max(change.effect, Effect::override);
    change.reason += "; without -dlto, which allows only one architecture when compiling and linking in one step";
  }
  return gencode_arguments(spelt_out);
}

bool can_stay(const ArchEntry& entry, const ArchRequest& request, const CommandLine& line) {
  const bool is_resolved = request.resolves_native && entry.wish && entry.wish->local_gpus;
  return entry.well_formed && !is_resolved && !lto_takes_only_arch(line);
}

}  // namespace

void write_lowered_targets(const Targets& targets, const ArchRequest& request, const CommandLine& line,
                           Change& change) {
  const auto is_for_lto = [](const Target& target) { return target.code.form == Form::lto; };
  if (!line.has(Id::dlto) && std::ranges::none_of(targets, is_for_lto)) {
    return write_targets(targets, request, line, change);
  }
  Targets plain;
  for (const Target& target : targets) {
    add_targets(plain, is_for_lto(target) ? Targets{machine_code(target.source), ptx(target.source)} : Targets{target});
  }
  for (const size_t i : line.all({Id::arch, Id::code, Id::gencode, Id::dlto})) change.remove(i);
  Words words = gencode_arguments(plain);
  if (compiles_cuda(line)) words.emplace_back("-rdc=true");
  change.insert(line.front(), words);
  change.reason += "\nnote: lock-step warps rule out link-time optimisation";
}

void write_targets(const Targets& targets, const ArchRequest& request, const CommandLine& line, Change& change) {
  Targets missing = targets;
  std::vector<size_t> removed = request.options.overridden;
  size_t last = line.front();
  for (size_t i = 0; i < request.by_entry.size(); ++i) {
    const ArchEntry& entry = request.options.entries[i];
    last = i == 0 ? entry.positions.back() : std::max(last, entry.positions.back());
    if (can_stay(entry, request, line) && includes_all(targets, request.by_entry[i])) {
      std::erase_if(missing, [&](const Target& target) { return has(request.by_entry[i], target); });
    } else {
      append(removed, entry.positions);
    }
  }
  std::sort(removed.begin(), removed.end());
  Words words = lto_takes_only_arch(line) ? lto_arguments(missing, line, change) : gencode_arguments(missing);
  if (removed.empty()) change.insert(last, std::exchange(words, {}));
  for (const size_t i : removed) change.replace(i, std::exchange(words, {}));
}

}  // namespace shim
