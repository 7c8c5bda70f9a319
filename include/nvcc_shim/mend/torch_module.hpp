// Whether a PyTorch extension would import. Nothing is run.
#pragma once

#include "nvcc_shim/mend/product.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

/// What would stop a module in a Python that has imported torch.
struct ImportFaults {
  Words missing_libraries{};
  /// Versions of symbols, such as GLIBCXX_3.4.32, each with the library that lacks it.
  std::map<std::string, Path> missing_versions{};
  /// As the linker spells them. None are known while a library is missing.
  Words missing_symbols{};
};

/// The directory torch/lib that the call at hand links with, or else that of the Python which the command runs.
std::optional<Path> torch_libraries(const Situation& situation);

/// None for a file that is not a library for that PyTorch.
const ImportFaults& import_faults(const Situation& situation, const Product& product);

/// Whether a symbol is in one of PyTorch's namespaces.
bool is_symbol_of_pytorch(std::string_view symbol);

}  // namespace shim
