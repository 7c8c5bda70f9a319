#include "nvcc_shim/cmdline/argument.hpp"

#include "nvcc_shim/text/path.hpp"

namespace shim {

std::string_view Argument::name() const {
  if (shape != Shape::attached) return word;
  const auto prefix = word.substr(0, word.size() - value.size());
  return prefix.ends_with('=') ? prefix.substr(0, prefix.size() - 1) : prefix;
}

Words Argument::words() const {
  if (is_separate()) return {std::string(word), std::string(value)};
  return {std::string(word)};
}

Words Argument::with_value(std::string_view new_value) const {
  if (shape == Shape::attached) return {fmt::format("{}{}", word.substr(0, word.size() - value.size()), new_value)};
  return {std::string(word), std::string(new_value)};
}

Words Argument::releasing_value(Words replacement) const {
  if (is_separate()) replacement.emplace_back(value);
  return replacement;
}

std::string_view suffix_of(std::string_view path) {
  const auto name = base_name(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

bool is_versioned_library(std::string_view path) {
  const auto version = after(base_name(path), ".so.");
  return !version.empty() && is_digit(version.front());
}

Id input_kind(std::string_view path) {
  if (path.ends_with(".o")) return Id::object;
  const size_t dot = path.rfind('.');
  const auto suffix = dot == std::string_view::npos ? std::string_view() : path.substr(dot + 1);
  if (is_one_of(suffix, {"cu", "cup"})) return Id::cuda_source;
  if (is_one_of(suffix, {"a", "so", "lib"})) return Id::library_file;
  if (is_one_of(suffix, {"c", "cc", "cpp", "cxx", "i", "ii"})) return Id::host_source;
  if (is_one_of(suffix, {"obj", "res"})) return Id::object;
  if (is_one_of(suffix, {"ptx", "cubin", "fatbin", "gpu", "ltoir", "optixir"})) return Id::device_code;
  return Id::odd_input;
}

}  // namespace shim
