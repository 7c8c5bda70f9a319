#include "nvcc_shim/repair/host_words.hpp"

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"

namespace shim {

Words all_host_words(const CommandLine& line) {
  Words words;
  for (const size_t i : host_arguments(line)) append(words, host_words_of(line[i], line));
  return words;
}

bool is_cancelled(const Words& words, size_t index) {
  const std::string_view name = before(words[index], "=");
  for (size_t later = index + 1; later < words.size(); ++later) {
    const std::string_view word = words[later];
    if (name.starts_with("-f") && word.starts_with("-fno-") && word.substr(5) == name.substr(2)) return true;
    if (name == "-stdlib" && word.starts_with("-stdlib=")) return true;
    if (is_one_of(name, {"-ansi", "-std"}) && word.starts_with("-std=")) return true;
  }
  return false;
}

bool ends_with_open_host_flag(const Argument& argument, const CommandLine& line) {
  if (argument.id != Id::xcompiler && argument.id != Id::unknown) return false;
  const Words words = host_words_of(argument, line);
  return !words.empty() && has_trait(words.back(), Trait::host_value_follows);
}

std::string_view path_in_host_word(std::string_view word) {
  if (!word.starts_with('-')) return word;
  for (const std::string_view flag : {"-I", "-L", "-B", "-isystem", "-iquote", "-idirafter", "-include"}) {
    if (word.starts_with(flag)) return word.substr(flag.size());
  }
  const size_t separator = word.find_last_of("=,");
  if (separator == std::string_view::npos) return {};
  const std::string_view path = word.substr(separator + 1);
  return path.starts_with("-L") ? path.substr(2) : path;
}

void remove_host_words(const CommandLine& line, std::string_view part,
                       const std::function<bool(const std::string&)>& unwanted, Change& change) {
  for (const size_t i : host_arguments(line)) {
    if (!contains(line[i].word, part) && !contains(line[i].value, part)) continue;
    const Words words = host_words_of(line[i], line);
    bool is_value = i > 0 && ends_with_open_host_flag(line[i - 1], line);
    Words kept;
    for (const std::string& word : words) {
      if (is_value || !unwanted(word)) kept.push_back(host_compiler_argument(word));
      is_value = !is_value && has_trait(word, Trait::host_value_follows);
    }
    if (kept.size() != words.size()) change.replace(i, std::move(kept));
  }
}

}  // namespace shim
