// Device variables that the source names by a string.
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/source/symbol_strings.hpp"

namespace shim {
namespace {

std::optional<Clue> names_symbol_by_string(const Situation& situation, const Product& product) {
  if (situation.is_on("symbol-names") ||
      (situation.tool == nullptr && product.origin && product.origin->was_examined)) {
    return std::nullopt;
  }
  const auto is_symbol_call = [](const std::string& symbol) { return matches_name("cuda*Symbol*", symbol); };
  if (!product.binary.is_loaded() && std::ranges::none_of(product.binary.undefined_symbols, is_symbol_call)) {
    return std::nullopt;
  }
  const std::string call = find_symbol_named_by_string(product.source_text());
  if (call.empty()) return std::nullopt;
  return Clue{Clue::Kind::fact, product.name(), call};
}

}  // namespace

Menders symbol_names_menders() {
  return {{.id = "symbol-names",
           .sentence =
               "The source of {} names a device symbol by a string, which builds but fails on the GPU since CUDA 5.",
           .examine = names_symbol_by_string,
           .remedy = Remedy::add_feature("symbol-names")}};
}

}  // namespace shim
