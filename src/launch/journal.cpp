#include "nvcc_shim/launch/journal.hpp"

#include <fstream>

#include "nvcc_shim/driver/probes.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/text/json.hpp"
#include "nvcc_shim/text/layout.hpp"

namespace shim {
namespace {

bool is_probe(const Json& record) {
  const Path directory = record.value("directory", "");
  if (belongs_to_probe(record.value("output", ""))) return true;
  return std::ranges::any_of(record.value("inputs", Words()), [&](const std::string& input) {
    const Path source = directory / input;
    // A script removes its trial program. pip removes a whole project that it has downloaded.
    const bool is_gone = input == "-" || (source.extension() == ".cu" && !path_exists(source));
    return belongs_to_probe(source) || (is_gone && !contains_any(source.native(), {"/pip-", "/uv/"}));
  });
}

void add_repairs(const Json& record, Journal& journal) {
  for (const Json& change : record.value("changes", Json::array())) {
    const auto effect = change.value("effect", "");
    const auto reason = change.value("reason", "");
    if (effect == to_string(Effect::hint)) continue;
    auto known = std::ranges::find(journal.repairs, reason, &Journal::Repair::reason);
    if (known == journal.repairs.end()) {
      const bool warns = effect == to_string(Effect::alteration) || effect == to_string(Effect::override);
      known = journal.repairs.insert(known, {change.value("rule", ""), reason, warns});
    }
    ++known->calls;
  }
}

void add_code(const Json& record, Journal& journal) {
  const Words unserved = record.value("unserved_gpus", Words());
  const Path directory = record.value("directory", "");
  const bool compiles = record.value("compiles_cuda", false);
  for (const auto& name : compiles ? record.value("inputs", Words()) : Words{record.value("output", "")}) {
    if (compiles && is_one_of(Path(name).extension().native(), {".o", ".a", ".so"})) continue;
    // A project may compile one source once for each architecture.
    Words& gpus = journal.unserved.try_emplace((directory / name).lexically_normal(), unserved).first->second;
    std::erase_if(gpus, [&](const std::string& gpu) { return !has(unserved, gpu); });
  }
  if (!compiles) return;
  journal.most_architectures = std::max(journal.most_architectures, record.value("virtual_architectures", size_t{0}));
}

}  // namespace

void Journal::read(const Path& file) {
  std::ifstream stream(file);
  for (std::string text; std::getline(stream, text);) {
    const Json record = Json::parse(text, nullptr, false);
    if (!record.is_object() || is_probe(record)) continue;
    add_repairs(record, *this);
    const Words arguments = record.value("before", Words());
    if (!has(arguments, "--dryrun") && !has(arguments, "-dryrun")) add_code(record, *this);
  }
}

Words Journal::unserved_gpus() const {
  Words all;
  for (const auto& [file, gpus] : unserved) {
    for (const auto& gpu : gpus) append_once(all, gpu);
  }
  return all;
}

void report_repairs(const Journal& journal, const Context& context) {
  for (const auto& repair : journal.repairs) {
    const std::string tag = fmt::format("{}, {}", repair.rule, count_of(repair.calls, "call"));
    report(repair.warns ? Verbosity::warn : Verbosity::info, with_tag(repair.reason, tag));
  }
  constexpr size_t kManyArchitectures = 4;
  const Gpus& gpus = context.target_hardware().gpus;
  if (journal.most_architectures < kManyArchitectures || gpus.size() != 1) return;
  report_progress(
      fmt::format("kernels were compiled for {} architectures; --arch-mode only would compile just the one for GPU {}",
                  journal.most_architectures, gpu_name(gpus.front())));
}

}  // namespace shim
