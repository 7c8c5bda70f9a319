#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shim {

using boost::algorithm::join;
using boost::algorithm::replace_all_copy;
using boost::algorithm::to_lower_copy;

using Words = std::vector<std::string>;
using Names = std::initializer_list<std::string_view>;

inline constexpr std::string_view kBlanks = " \t\r\n";

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

template <class Range, class Value>
bool has(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

template <class Vector, class Range>
void append(Vector& to, const Range& from) {
  to.insert(to.end(), from.begin(), from.end());
}

template <class Vector, class Value>
void append_once(Vector& to, const Value& value) {
  if (!has(to, value)) to.emplace_back(value);
}

bool is_one_of(std::string_view text, Names candidates);
bool starts_with_any(std::string_view text, Names prefixes);
bool contains_any(std::string_view text, Names parts);
/// Whether `name` is one of the blank-separated `globs`, in which * stands for any text.
bool matches_name(std::string_view globs, std::string_view name);
bool has_blank(std::string_view text);

std::string_view trim(std::string_view text, std::string_view junk = kBlanks);
std::string_view without_bom(std::string_view text);

/// Text from a log or a file that nobody vouches for must not steer the terminal. Its control characters become blanks.
std::string without_controls(std::string_view text);
/// The text before the first `separator`, or all of it.
std::string_view before(std::string_view text, std::string_view separator);
/// The text after the first `separator`, or nothing.
std::string_view after(std::string_view text, std::string_view separator);

/// Splits at any of `separators` and leaves out empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// "a", "a and b", or "a, b and c".
std::string join_as_list(const Words& words);

/// A number made of decimal digits alone.
std::optional<int> parse_number(std::string_view text);
/// The number that `text` starts with, after any blanks.
std::optional<int> leading_number(std::string_view text);

/// The candidate that `word` is most likely a typo of, if any is close.
std::optional<std::string_view> closest(std::string_view word, const std::vector<std::string_view>& candidates);
/// " Did you mean 'x'?", or nothing.
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates);

/// Sixteen hex digits that identify `text`. Names of stored views depend on it, so it never changes.
std::string stable_hash(std::string_view text);

}  // namespace shim
