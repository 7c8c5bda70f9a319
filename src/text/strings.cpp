#include "nvcc_shim/text/strings.hpp"

#include <fnmatch.h>

#include <charconv>
#include <cstdint>
#include <numeric>

namespace shim {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t substituted = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({substituted, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

bool is_one_of(std::string_view text, Names candidates) { return has(candidates, text); }

bool starts_with_any(std::string_view text, Names prefixes) {
  return std::ranges::any_of(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
}

bool contains_any(std::string_view text, Names parts) {
  return std::ranges::any_of(parts, [&](auto part) { return contains(text, part); });
}

bool matches_name(std::string_view globs, std::string_view name) {
  return std::ranges::any_of(split(globs, " "), [&](std::string_view glob) {
    return ::fnmatch(std::string(glob).c_str(), std::string(name).c_str(), 0) == 0;
  });
}

bool has_blank(std::string_view text) { return std::ranges::any_of(text, is_blank); }

std::string_view trim(std::string_view text, std::string_view junk) {
  const size_t first = text.find_first_not_of(junk);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(junk) - first + 1);
}

std::string_view without_bom(std::string_view text) { return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text; }

std::string without_controls(std::string_view text) {
  std::string plain(text);
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
  std::ranges::replace_if(plain, is_control, ' ');
  return plain;
}

std::string_view before(std::string_view text, std::string_view separator) {
  return text.substr(0, text.find(separator));
}

std::string_view after(std::string_view text, std::string_view separator) {
  const size_t at = text.find(separator);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + separator.size());
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const size_t found = separators.size() == 1 ? text.find(separators[0]) : text.find_first_of(separators);
    const size_t end = std::min(found, text.size());
    if (end > 0) pieces.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join_as_list(const Words& words) {
  if (words.size() < 2) return join(words, "");
  return fmt::format("{} and {}", join(Words(words.begin(), words.end() - 1), ", "), words.back());
}

std::optional<int> parse_number(std::string_view text) {
  return std::ranges::all_of(text, is_digit) ? leading_number(text) : std::nullopt;
}

std::optional<int> leading_number(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  int number = 0;
  if (text.empty() || !is_digit(text.front())) return std::nullopt;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

std::optional<std::string_view> closest(std::string_view word, const std::vector<std::string_view>& candidates) {
  std::optional<std::string_view> best;
  size_t best_distance = 3;
  for (const auto candidate : candidates) {
    if (word.size() > candidate.size() + 2 || candidate.size() > word.size() + 2) continue;
    const size_t distance = edit_distance(word, candidate);
    if (distance < best_distance && distance < word.size()) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  const auto best = closest(word, candidates);
  return best ? fmt::format(" Did you mean '{}'?", *best) : "";
}

std::string stable_hash(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  std::string digits(16, '0');
  for (char& digit : digits) {
    digit = "0123456789abcdef"[hash >> 60];
    hash <<= 4;
  }
  return digits;
}

}  // namespace shim
