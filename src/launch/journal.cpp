#include "nvcc_shim/launch/journal.hpp"

#include <fstream>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/repair/change.hpp"
#include "nvcc_shim/text/json.hpp"
#include "nvcc_shim/text/layout.hpp"

namespace shim {
namespace {

constexpr size_t kMaxLastLines = 64;

/// Whether a call only finds out what the compiler can do, so that nothing of it is in the result.
bool is_probe(const Journal::Line& line) {
  if (line.output == "/dev/null") return true;
  return std::ranges::any_of(line.inputs, [&](const std::string& input) {
    const Path source = line.directory / input;
    if (contains_any(source.native(), {"/CMakeFiles/CMakeTmp/", "/CMakeScratch/", "/CompilerIdCUDA/", "/meson-private/",
                                       "/conftest.", "/CMakeCUDACompiler", "/detect_cuda_"})) {
      return true;
    }
    // A script removes its trial program. pip removes a whole project that it has downloaded.
    const bool is_gone = input == "-" || (source.extension() == ".cu" && !path_exists(source));
    return is_gone && !contains_any(source.native(), {"/pip-", "/uv/"});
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

void add_code(const Json& record, const Journal::Line& line, Journal& journal) {
  const Words unserved = record.value("unserved_gpus", Words());
  if (!record.value("compiles_cuda", false)) {
    for (const auto& gpu : unserved) append_once(journal.unserved_by_links, gpu);
    return;
  }
  for (const auto& input : line.inputs) {
    if (is_one_of(Path(input).extension().native(), {".o", ".a", ".so"})) continue;
    const auto [entry, is_first] = journal.sources.try_emplace((line.directory / input).lexically_normal());
    Journal::Source& source = entry->second;
    // A project may compile one source once for each architecture.
    if (is_first) source.unserved_gpus = unserved;
    std::erase_if(source.unserved_gpus, [&](const std::string& gpu) { return !has(unserved, gpu); });
    if (!record.value("lock_step", true)) source.lacks_lock_step = true;
  }
  for (const auto& directory : record.value("include_dirs", Words())) {
    journal.include_dirs.insert((line.directory / directory).lexically_normal());
  }
  journal.most_architectures = std::max(journal.most_architectures, record.value("virtual_architectures", size_t{0}));
}

void add_call(const Json& record, Journal& journal) {
  ++journal.calls;
  Journal::Line line{record.value("directory", ""), record.value("before", Words()), record.value("inputs", Words()),
                     record.value("output", "")};
  if (is_probe(line)) return;
  add_repairs(record, journal);
  if (has(line.arguments, "--dryrun") || has(line.arguments, "-dryrun")) return;
  add_code(record, line, journal);
  find_toolkit_paths(join(line.arguments, " "), journal.toolkit_paths);
  if (!line.output.empty()) journal.outputs.insert((line.directory / line.output).lexically_normal());
  journal.last_lines.push_front(std::move(line));
  if (journal.last_lines.size() > kMaxLastLines) journal.last_lines.pop_back();
}

}  // namespace

void Journal::read(const Path& file) {
  last_lines.clear();
  std::ifstream stream(file);
  for (std::string text; std::getline(stream, text);) {
    if (const Json record = Json::parse(text, nullptr, false); record.is_object()) add_call(record, *this);
  }
}

void Journal::forget_objects() {
  repairs.clear();
  sources.clear();
  unserved_by_links.clear();
  most_architectures = 0;
}

Words Journal::unserved_gpus() const {
  Words gpus = unserved_by_links;
  for (const auto& [path, source] : sources) {
    for (const auto& gpu : source.unserved_gpus) append_once(gpus, gpu);
  }
  return gpus;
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
