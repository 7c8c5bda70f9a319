// Extensions that were written for an older PyTorch.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

Options torch_restored_name(const Situation& situation, Clues& clues) {
  // Other libraries have macros called CHECK_EQ too.
  const auto is_unmistakable = [](const Clue& clue) {
    return clue.kind == Clue::Kind::text || starts_with_any(clue.name, {"AT_", "TH"});
  };
  if (!situation.uses_pytorch() && std::ranges::none_of(clues, is_unmistakable)) return {};
  Clues restored;
  Remedies features;
  collect_restored("torch-names", situation, clues, restored, features);
  collect_restored("torch-thc", situation, clues, restored, features);
  clues = restored;
  for (Clue& clue : clues) {
    if (clue.kind == Clue::Kind::text) clue.name = "x.type() in AT_DISPATCH";
  }
  // An extension that is old enough for THC also has the other old names, and each attempt takes minutes.
  if (!features.empty()) append_once(features, Remedy::add_feature("torch-names"));
  return {features};
}

}  // namespace

Menders torch_names_menders() {
  return {{.id = "torch-removed-name",
           .sentence = "The extension uses {}, which PyTorch has removed.",
           .lines = {"error*DeprecatedTypeProperties*ScalarType"},
           .unknown_names = "*",
           .missing_files = "TH/* THC/* TH.h THC*.h THC*.cuh",
           .options = torch_restored_name},
          {.id = "torch-thc",
           .sentence = "The extension uses {}, a part of PyTorch's old TH library that nothing can stand in for.",
           .unknown_names = "THC[A-Z][a-z]* THCuda* TH*Tensor*",
           .missing_files = "TH/* THC/* TH.h THC.h",
           .remedy = Remedy::by_hand("The project needs PyTorch 1.10 or older, or a port of those parts to ATen.")},
          {.id = "torch-ffi",
           .sentence = "The extension is built with torch.utils.ffi, which PyTorch 1.0 removed.",
           .lines = {"torch.utils.ffi is deprecated", "No module named 'torch.utils.ffi"},
           .remedy = Remedy::by_hand("The project needs PyTorch 0.4, or a port to torch.utils.cpp_extension.")}};
}

}  // namespace shim
