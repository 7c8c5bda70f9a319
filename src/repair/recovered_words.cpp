#include "nvcc_shim/repair/recovered_words.hpp"

#include "nvcc_shim/cmdline/literal.hpp"

namespace shim {

std::string_view without_outer_quotes(std::string_view text) {
  for (const std::string_view quote : {"\\\"", "\"", "'"}) {
    if (text.size() < 2 * quote.size() || !text.starts_with(quote) || !text.ends_with(quote)) continue;
    const auto inside = text.substr(quote.size(), text.size() - 2 * quote.size());
    if (!contains(inside, quote)) return inside;
  }
  return text;
}

std::string_view unwrapped(std::string_view text) {
  for (size_t size = std::string_view::npos; size != text.size();) {
    size = text.size();
    text = without_outer_quotes(trim(without_bom(text)));
    if (text.starts_with("SHELL:")) text = after(text, ":");
  }
  return text;
}

bool replace_with_text(Change& change, size_t index, Words words, const CommandLine& line) {
  auto literal = as_literal_arguments(std::move(words), line);
  if (literal) change.replace(index, std::move(*literal));
  return literal.has_value();
}

}  // namespace shim
