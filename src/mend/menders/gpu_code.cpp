// A product that the GPU or its driver cannot run.
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

/// Whether a device link need not serve the GPU, because the PTX of its objects does.
bool leaves_it_to_ptx(const Situation& situation, const Product& product) {
  if (!product.binary.is_device_link()) return false;
  // Outside its call, only a fault of the whole program shows otherwise, and that has turned on `cover`.
  if (situation.tool == nullptr) return situation.context.settings().arch_mode() == ArchMode::repair;
  return std::ranges::all_of(situation.tool->call().inputs, [&](const Path& input) {
    Binary object = read_binary(input).value_or(Binary());
    const bool has_code = !object.code.targets.empty();
    std::erase_if(object.code.targets, [](const Target& target) { return target.code.form != Form::ptx; });
    return !has_code || (!object.code.targets.empty() && object.unserved_gpus(situation.needs.hardware).empty());
  });
}

Clue what_it_holds(const Product& product, const Gpus& unserved) {
  const DeviceCode& code = product.binary.code;
  std::string text =
      fmt::format("{} holds {}, and no code for GPU {}", product.name(), describe(code.targets), gpu_names(unserved));
  if (code.ptx_release && code.serves(unserved.back(), std::nullopt)) {
    text += fmt::format(", since its PTX needs a driver for CUDA {}", to_string(*code.ptx_release));
  }
  return {Clue::Kind::fact, product.name(), text};
}

std::optional<Clue> lacks_code_for_gpu(const Situation& situation, const Product& product) {
  const Hardware& hardware = situation.needs.hardware;
  const Gpus unserved = product.binary.unserved_gpus(hardware);
  if (unserved.empty() || product.binary.kind == Binary::Kind::device_file) return std::nullopt;
  if (leaves_it_to_ptx(situation, product)) return std::nullopt;
  const bool can_be_mended =
      situation.tool != nullptr ? is_new(Remedy::change_setting("arch-mode", "cover"), situation) : !product.was_remade;
  // A project may keep the kernels for one kind of GPU in a file of their own. What counts is then the linked whole.
  const bool is_a_part = product.binary.kind == Binary::Kind::object &&
                         (situation.tool != nullptr || (product.origin && product.origin->was_examined));
  // A second, older card often only drives the display.
  const bool serves_newest = !situation.context.policy().gpus_listed && !has(unserved, hardware.gpus.back());
  if ((is_a_part || serves_newest) && !can_be_mended) return std::nullopt;
  return what_it_holds(product, unserved);
}

/// A project may make one such file for each kind of GPU, and pick among them when it runs.
bool has_twin_for_gpu(const Product& product, const Hardware& hardware) {
  const auto without_digits = [](std::string name) {
    std::erase_if(name, is_digit);
    return name;
  };
  const std::string own_name = without_digits(product.file.filename());
  return std::ranges::any_of(names_in(product.file.parent_path()), [&](const std::string& name) {
    const auto twin = without_digits(name) == own_name && name != product.file.filename()
                          ? read_binary(product.file.parent_path() / name)
                          : std::nullopt;
    return twin && twin->unserved_gpus(hardware).empty();
  });
}

std::optional<Clue> is_for_other_gpu(const Situation& situation, const Product& product) {
  // Only the whole build shows whether there are twins.
  if (situation.tool != nullptr || product.binary.kind != Binary::Kind::device_file) return std::nullopt;
  const Hardware any_driver{situation.needs.hardware.gpus, std::nullopt};
  const Gpus unserved = product.binary.unserved_gpus(any_driver);
  if (unserved.empty() || unserved != any_driver.gpus || has_twin_for_gpu(product, any_driver)) return std::nullopt;
  return what_it_holds(product, unserved);
}

Options for_own_gpu(const Situation& situation, Clues& clues) {
  const bool is_fatbin = contains(clues.front().name, ".fatbin");
  return is_fatbin ? code_for_gpu(situation, clues) : Options{{Remedy::add_feature("own-gpu")}};
}

std::optional<Clue> is_beyond_driver(const Situation& situation, const Product& product) {
  const auto& driver = situation.needs.hardware.driver;
  const auto& release = product.binary.code.ptx_release;
  if (situation.tool != nullptr || product.file.extension() != ".ptx" || !driver || !release || *release <= *driver) {
    return std::nullopt;
  }
  return Clue{Clue::Kind::fact, product.name(),
              fmt::format("its PTX is that of CUDA {}, and the driver supports CUDA {}", to_string(*release),
                          to_string(*driver))};
}

Options toolkit_of_driver(const Situation& situation, Clues& /*clues*/) {
  return {{situation.toolkit_between({}, situation.needs.hardware.driver.value_or(situation.version()))}};
}

Options old_driver(const Situation& situation, Clues& /*clues*/) {
  // The driver that the user named may be another machine's.
  const Hardware& hardware = situation.needs.hardware;
  if (!hardware.driver || (situation.ran_through_shim && hardware.runs_programs_of(situation.version()))) {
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
          {.id = "file-for-other-gpu",
           .sentence = "The program would load {}, which is for another GPU.",
           .examine = is_for_other_gpu,
           .options = for_own_gpu},
          {.id = "ptx-file-beyond-driver",
           .sentence = "The program would load {}, which is too new for the driver.",
           .examine = is_beyond_driver,
           .options = toolkit_of_driver},
          {.id = "old-driver",
           .sentence = "NVIDIA's driver is missing, or older than the toolkit's major version.",
           .lines = {"driver version is insufficient", "Found no NVIDIA driver on your system"},
           .options = old_driver}};
}

}  // namespace shim
