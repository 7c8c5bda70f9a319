// Libraries of the driver and of the device linker.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

Options driver_library(const Situation& situation, Clues& clues) {
  Remedies remedies{Remedy::add_feature("driver-stub")};
  for (const Clue& clue : clues) {
    const auto library = library_of_file(clue.name);
    if (library && situation.toolkit && !situation.provides(clue.name)) {
      remedies.push_back(Remedy::add_library(std::string(*library), situation.version()));
    }
  }
  return {remedies};
}

Options lto_library(const Situation& situation, Clues& /*clues*/) {
  // nvcc names this library's place after any -Xnvlink option, so no rule can correct it.
  std::vector<Toolkit> candidates = situation.context.finder().installed();
  std::erase_if(candidates,
                [](const Toolkit& toolkit) { return !path_exists(toolkit.root / "nvvm/lib64/libnvvm.so"); });
  return {{toolkit_remedy(situation.needs, candidates)}};
}

}  // namespace

Menders driver_library_menders() {
  return {
      {.id = "driver-library",
       .sentence = "The link needs {}, which comes with NVIDIA's driver. The toolkit's stub can stand in for it.",
       .missing_files = "libcuda.so libnvidia-ml.so",
       .options = driver_library},
      {.id = "no-lto-library",
       .sentence = "Device LTO (-dlto) needs nvvm/lib64/libnvvm.so, which pip's and Debian's toolkits keep elsewhere.",
       .lines = {"elfLink linker library load error"},
       .options = lto_library}};
}

}  // namespace shim
