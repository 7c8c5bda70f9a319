// A product that the GPU or its driver cannot run.
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

std::optional<Clue> lacks_code_for_gpu(const Situation& situation, const Product& product) {
  const Hardware& hardware = situation.needs.hardware;
  const Gpus unserved = product.binary.unserved_gpus(hardware);
  if (unserved.empty() || product.binary.kind == Binary::Kind::device_file) return std::nullopt;
  const bool can_be_mended =
      situation.tool != nullptr ? is_new(Remedy::change_setting("arch-mode", "cover"), situation) : !product.was_remade;
  // A project may keep the kernels for one kind of GPU in a file of their own. What counts is then the linked whole.
  const bool is_a_part = product.binary.kind == Binary::Kind::object &&
                         (situation.tool != nullptr || (product.origin && product.origin->was_examined));
  // A second, older card often only drives the display.
  const bool serves_newest = !situation.context.policy().gpus_listed && !has(unserved, hardware.gpus.back());
  if ((is_a_part || serves_newest) && !can_be_mended) return std::nullopt;
  return Clue{Clue::Kind::fact, product.name(),
              fmt::format("{} holds {}, and no code for GPU {}", product.name(), describe(product.binary.code.targets),
                          gpu_names(unserved))};
}

Options old_driver(const Situation& situation, Clues& /*clues*/) {
  if (!situation.needs.hardware.driver) {
    return {{Remedy::by_hand("No working driver was found. Install one, or run the program on another machine.")}};
  }
  return {{situation.suitable_toolkit()}};
}

}  // namespace

Menders gpu_code_menders() {
  return {{.id = "no-kernel-image",
           .sentence = "The program holds no code for this GPU.",
           .lines = {"no kernel image is available", "rror*cudaErrorNoKernelImageForDevice",
                     "failed*cudaErrorNoKernelImageForDevice", "invalid device function", "invalid device symbol",
                     "named symbol not found"},
           .examine = lacks_code_for_gpu,
           .options = code_for_gpu},
          {.id = "unsupported-ptx",
           .sentence = "The program has no machine code for this GPU, and the driver is too old to make it from PTX.",
           .lines = {"PTX was compiled with an unsupported toolchain", "nsupported PTX version",
                     "cudaErrorUnsupportedPtxVersion"},
           .options = code_for_gpu},
          {.id = "old-driver",
           .sentence = "NVIDIA's driver is missing, or older than the toolkit's major version.",
           .lines = {"driver version is insufficient", "Found no NVIDIA driver on your system"},
           .options = old_driver}};
}

}  // namespace shim
