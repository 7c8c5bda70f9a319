#include "nvcc_shim/cmdline/grammar.hpp"

#include "nvcc_shim/cmdline/help_text.hpp"
#include "nvcc_shim/cmdline/release_options.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

/// The options whose value may follow with no separator, as in -Ipath.
constexpr std::string_view kGluing = "DUILlOt";

}  // namespace

Grammar::Grammar(std::string_view summary, bool brackets_group)
    : options_(read_summary(summary)), brackets_group_(brackets_group) {
  options_.resize(std::min(options_.size(), kSlots / 2));
  append(options_, unlisted_options());
  for (const auto& entry : release_options()) options_.push_back(entry.option);
  for (const auto& option : options_) add(option);
  const auto begins_longer_name = [](const Option& option) {
    return option.short_name.size() > 1 && (option.short_name[0] == 'D' || option.short_name[0] == 'I');
  };
  if (std::ranges::any_of(options_, begins_longer_name)) return;
  define_ = find("-D");
  include_ = find("-I");
}

size_t Grammar::slot_of(std::string_view name, bool is_long) const {
  const auto letter = [&](size_t at) { return static_cast<size_t>(static_cast<unsigned char>(name[at])); };
  size_t slot = name.size() * 131 + letter(0) * 31 + letter(name.size() / 2) * 7 + letter(name.size() - 1) * 521;
  for (const Table& table = slots_[is_long ? 1 : 0];; ++slot) {
    slot %= kSlots;
    if (table[slot] == 0) return slot;
    const Option& option = options_[table[slot] - 1];
    if ((is_long ? option.long_name : option.short_name) == name) return slot;
  }
}

/// The first option of a name keeps it, so what the toolkit lists beats the tables.
void Grammar::add(const Option& option) {
  const auto position = static_cast<uint16_t>(&option - options_.data() + 1);
  uint16_t& by_long = slots_[1][slot_of(option.long_name, true)];
  if (by_long != 0) return;
  by_long = position;
  uint16_t& by_short = slots_[0][slot_of(option.short_name, false)];
  if (by_short == 0) by_short = position;
}

const Option* Grammar::find(std::string_view name) const {
  const bool is_long = name.starts_with("--");
  const size_t dashes = is_long ? 2 : 1;
  if (name.size() <= dashes || name.front() != '-') return nullptr;
  const uint16_t position = slots_[is_long ? 1 : 0][slot_of(name.substr(dashes), is_long)];
  return position == 0 ? nullptr : &options_[position - 1];
}

const Option* Grammar::find_own(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && option->id != Id::other_release ? option : nullptr;
}

Grammar::Match Grammar::match(std::string_view word) const {
  // Most words of a long line are -D and -I, which need no search for a longer name.
  if (word.size() > 2 && word[2] != '=') {
    const Option* glued = word[1] == 'D' ? define_ : word[1] == 'I' ? include_ : nullptr;
    if (glued != nullptr) return {glued, word.substr(2)};
  }
  const size_t equals = word.find('=');
  if (const Option* option = find(word.substr(0, equals))) {
    if (equals == std::string_view::npos) return {option, std::nullopt};
    return {option, word.substr(equals + 1)};
  }
  if (word.size() <= 2 || !has(kGluing, word[1])) return {};
  return {find(word.substr(0, 2)), word.substr(2)};
}

std::vector<std::string_view> Grammar::names() const {
  std::vector<std::string_view> all;
  for (const auto& option : options_) append(all, Names{option.long_name, option.short_name});
  return all;
}

}  // namespace shim
