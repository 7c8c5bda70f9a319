// gcc's link-time optimisation fails on objects that embed device code, since each defines the same symbols.

#include "nvcc_shim/repair/host_choice.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

bool is_lto_flag(std::string_view word) { return word == "-flto" || word.starts_with("-flto="); }

/// Whether the host flags leave link-time optimisation on.
bool host_lto_is_on(const CommandLine& line) {
  const Words words = all_host_words(line);
  for (size_t i = words.size(); i-- > 0;) {
    if (is_lto_flag(words[i])) return !is_cancelled(words, i);
  }
  return false;
}

}  // namespace

Changes rules::host_lto(const CommandLine& line, const Facts& facts) {
  const Phase phase = phase_of(line);
  const bool embeds_device_code = compiles_cuda(line) || !is_per_file(phase);
  Change change{Effect::alteration, "dropped -flto: gcc cannot merge objects that embed device code"};
  if (embeds_device_code && !forwards(line)) {
    for (const size_t i : line.all(Id::unknown)) {
      if (is_lto_flag(line[i].word)) change.remove(i);
    }
  }
  // A flag that nvcc accepts fails only when two such objects meet, as they do when one line compiles and links.
  if (phase == Phase::link && compiles_cuda(line) && host_lto_is_on(line)) {
    const HostCompiler host = compiler_for(own_host_choice(line, facts), facts);
    if (host.family != HostCompiler::Family::clang) remove_host_words(line, "-flto", is_lto_flag, change);
  }
  return if_any(std::move(change));
}

}  // namespace shim
