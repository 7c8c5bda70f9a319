#include "nvcc_shim/cmdline/grammar.hpp"

#include "nvcc_shim/cmdline/help_text.hpp"
#include "nvcc_shim/cmdline/release_options.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

/// The options whose value may follow with no separator, as in -Ipath.
constexpr std::string_view kGluing = "DUILlOt";

/// Finds an option that --help does not list by `field`, which is one of its two names.
const Option* find_unlisted(std::string_view name, std::string_view Option::*field) {
  for (const Option& option : unlisted_options()) {
    if (option.*field == name) return &option;
  }
  for (const ReleaseOption& entry : release_options()) {
    if (entry.option.*field == name) return &entry.option;
  }
  return nullptr;
}

}  // namespace

Grammar::Grammar(std::string_view summary, bool brackets_group)
    : listed_(read_summary(summary)), brackets_group_(brackets_group) {
  const auto begins_longer_name = [](const Option& option) {
    return option.short_name.size() > 1 && (option.short_name[0] == 'D' || option.short_name[0] == 'I');
  };
  if (std::ranges::any_of(listed_, begins_longer_name)) return;
  define_ = find_short("D");
  include_ = find_short("I");
}

const Option* Grammar::find_long(std::string_view name) const {
  const auto listed = std::ranges::find(listed_, name, &Option::long_name);
  if (listed != listed_.end()) return &*listed;
  return find_unlisted(name, &Option::long_name);
}

const Option* Grammar::find_short(std::string_view name) const {
  const auto listed = std::ranges::lower_bound(listed_, name, {}, &Option::short_name);
  if (listed != listed_.end() && listed->short_name == name) return &*listed;
  const Option* unlisted = find_unlisted(name, &Option::short_name);
  // If this nvcc lists the option under another short name, its word counts.
  if (unlisted == nullptr || find_long(unlisted->long_name) != unlisted) return nullptr;
  return unlisted;
}

const Option* Grammar::find(std::string_view name) const {
  if (name.starts_with("--")) return find_long(name.substr(2));
  if (name.starts_with('-')) return find_short(name.substr(1));
  return nullptr;
}

const Option* Grammar::find_own(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && option->id != Id::other_release ? option : nullptr;
}

Grammar::Match Grammar::match(std::string_view word) const {
  // Most words of a long line are -D and -I, which need no search for a longer name.
  if (word.size() > 2 && word[2] != '=') {
    if (word[1] == 'D' && define_ != nullptr) return {define_, word.substr(2)};
    if (word[1] == 'I' && include_ != nullptr) return {include_, word.substr(2)};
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
  const auto add = [&](const Option& option) { append(all, Names{option.long_name, option.short_name}); };
  for (const Option& option : listed_) add(option);
  for (const Option& option : unlisted_options()) add(option);
  for (const ReleaseOption& entry : release_options()) add(entry.option);
  return all;
}

}  // namespace shim
