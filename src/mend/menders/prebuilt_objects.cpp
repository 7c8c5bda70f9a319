// An object or archive that came with the project without its source, and calls the runtime of another CUDA.
#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The releases whose libcudart exports some symbols.
struct Exported {
  Version first;
  Version last;
  std::string_view symbols;
};

/// The first row that has a symbol counts.
constexpr Exported kExported[] = {
    {{}, {11, 8}, "__cudaRegisterTexture __cudaRegisterSurface cudaBindTexture* cudaBindSurface* cudaUnbindTexture"},
    {{11, 8}, {11, 8}, "cudaCreateTextureObject_v2 cudaGetTextureObjectTextureDesc_v2"},
    {{}, {12, 9}, "cudaThreadSynchronize cudaThreadExit cudaThread[GS]et* cudaSetDoubleFor* cudaLaunch*MultiDevice"},
    {{11, 3}, {12, 9}, "cuda*ExternalSemaphoresAsync_v2* cudaStreamGetCaptureInfo_v2*"},
    {{12, 0}, {12, 9}, "cudaGetDeviceProperties_v2"},
    {{12, 8}, {12, 9}, "cuda[A-Z]*_v[23]*"},
    {{12, 0}, {99, 0}, "__cudaGetKernel __cudaLaunchKernel* __cudaRegisterUnifiedTable"}};

const Exported* releases_with(const std::string& symbol) {
  const auto* row =
      std::ranges::find_if(kExported, [&](const Exported& some) { return matches_name(some.symbols, symbol); });
  return row == std::end(kExported) ? nullptr : row;
}

bool has_source(const Path& file, const Binary& binary, const Project& project) {
  std::set<std::string> stems = binary.source_stems;
  stems.emplace(before(file.filename().native(), "."));
  return std::ranges::any_of(project.files_ending_in({".cu", ".c", ".cc", ".cpp", ".cxx"}), [&](const Path& source) {
    return stems.contains(std::string(before(source.filename().native(), ".")));
  });
}

/// The input of the link that uses `symbol` and cannot be compiled again.
std::optional<Path> prebuilt_user_of(const std::string& symbol, const Situation& situation) {
  for (const Path& input : situation.tool->call().inputs) {
    const auto binary = read_binary(input);
    if (!binary || !binary->undefined_symbols.contains(symbol)) continue;
    if (!has_source(input, *binary, situation.project)) return input;
  }
  return std::nullopt;
}

Options release_of_the_object(const Situation& situation, Clues& clues) {
  if (situation.tool == nullptr || !situation.toolkit) return {};
  Version first = situation.needs.oldest;
  Version last = situation.needs.newest;
  Clues explained;
  for (Clue clue : clues) {
    const Exported* releases = releases_with(clue.name);
    if (releases == nullptr) continue;
    first = std::max(first, releases->first);
    last = std::min(last, releases->last);
    if (releases->first <= situation.version() && situation.version() <= releases->last) continue;
    const auto file = prebuilt_user_of(clue.name, situation);
    if (!file) continue;
    clue.name = shell_quote(file->lexically_proximate(situation.project.directory()));
    explained.push_back(clue);
  }
  clues = explained;
  return {{situation.toolkit_between(first, last)}};
}

}  // namespace

Menders prebuilt_objects_menders() {
  return {{.id = "object-of-other-release",
           .sentence = "{} came without its source, and needs the runtime of another CUDA.",
           .missing_symbols = "__cuda* cuda[A-Z]*",
           .options = release_of_the_object}};
}

}  // namespace shim
