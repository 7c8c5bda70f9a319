#include "nvcc_shim/mend/source/silent_faults.hpp"

#include <set>

#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// How far apart a write and the read that depends on it may stand.
constexpr size_t kMaxExchangeLength = 300;

std::string line_at(std::string_view code, size_t at) {
  const size_t start = code.substr(0, at).rfind('\n') + 1;
  return std::string(trim(before(code.substr(start), "\n")).substr(0, 160));
}

std::string compact(std::string_view code) {
  std::string text(code);
  std::erase_if(text, is_blank);
  return text;
}

/// The arguments of a call, given the text between its parentheses.
Words arguments_in(std::string_view list) {
  Words arguments{""};
  int depth = 0;
  for (const char c : compact(list)) {
    if (has(std::string_view("([{"), c)) ++depth;
    if (has(std::string_view(")]}"), c)) --depth;
    if (c == ',' && depth == 0) {
      arguments.emplace_back();
    } else {
      arguments.back() += c;
    }
  }
  return arguments;
}

/// A literal, a macro's #argument, the text of a std::string, or a variable that is declared as text.
bool is_string(const std::string& argument, std::string_view code) {
  if (argument.ends_with('"') || argument.starts_with('#') || argument.ends_with(".c_str()")) return true;
  if (argument.empty() || !std::ranges::all_of(argument, is_identifier_character)) return false;
  return std::ranges::any_of(find_identifier(code, argument), [&](size_t at) {
    const std::string declaration = compact(line_at(code, at));
    if (contains_any(declaration, {"__device__", "__constant__", "__managed__"})) return false;
    return contains_any(declaration, {"char*" + argument, "#define" + argument + "\"", argument + "[]=\""});
  });
}

/// The names that are declared as volatile arrays or pointers.
std::set<std::string> volatile_names(std::string_view code) {
  std::set<std::string> names;
  for (const size_t at : find_identifier(code, "volatile")) {
    const auto rest = code.substr(at, 200);
    const auto declaration = trim(rest.substr(0, rest.find_first_of("[=,;()")));
    const auto words = split(declaration, " \t\r\n*&");
    if (words.size() > 1) names.emplace(words.back());
  }
  return names;
}

struct Access {
  size_t position = 0;
  std::string index;
  bool writes = false;
};

std::vector<Access> accesses_of(const std::string& name, std::string_view code) {
  std::vector<Access> accesses;
  for (const size_t at : find_identifier(code, name)) {
    const size_t open = code.find_first_not_of(kBlanks, at + name.size());
    if (open == std::string_view::npos || code[open] != '[') continue;
    const auto index = bracketed(code, open);
    const std::string next = compact(code.substr(std::min(open + index.size() + 2, code.size()), 8));
    const bool assigns = next.starts_with('=') && !next.starts_with("==");
    accesses.push_back({at, compact(index), assigns || starts_with_any(next, {"+=", "-=", "*=", "|=", "&=", "^="})});
  }
  return accesses;
}

/// Whether `read` takes the element of a neighbouring thread, as s[i + 8] does beside a write to s[i].
bool reads_neighbour(const Access& read, const Access& write) {
  if (read.writes || !read.index.starts_with(write.index)) return false;
  return starts_with_any(std::string_view(read.index).substr(write.index.size()), {"+", "-", "^"});
}

bool has_barrier(std::string_view code) { return contains_any(to_lower_copy(std::string(code)), {"sync", "barrier"}); }

/// Whether `at` is in the body of a short loop that has no barrier.
bool is_in_loop_without_barrier(std::string_view code, size_t at) {
  const size_t earliest = at - std::min(at, kMaxExchangeLength);
  const auto loops = find_identifier(code.substr(earliest, at - earliest), "for");
  if (loops.empty()) return false;
  const size_t open = code.find('(', earliest + loops.back());
  if (open > at) return false;
  const size_t start = code.find_first_not_of(kBlanks, open + bracketed(code, open).size() + 2);
  if (start > at) return false;
  const auto body = code[start] == '{' ? bracketed(code, start) : before(code.substr(start), ";");
  // A loop that halves or doubles its step walks a tree; any other walks one thread's own elements.
  const bool walks_tree = contains_any(compact(bracketed(code, open)), {">>", "<<", "/=2", "*=2", "/2"});
  return walks_tree && at <= start + body.size() && !has_barrier(body);
}

}  // namespace

std::string find_symbol_named_by_string(std::string_view code) {
  static constexpr std::pair<std::string_view, size_t> kSymbolArgument[] = {
      {"cudaMemcpyToSymbol", 0},        {"cudaMemcpyToSymbolAsync", 0}, {"cudaMemcpyFromSymbol", 1},
      {"cudaMemcpyFromSymbolAsync", 1}, {"cudaGetSymbolAddress", 1},    {"cudaGetSymbolSize", 1}};
  if (!contains(code, "Symbol")) return "";
  for (const auto& [function, position] : kSymbolArgument) {
    for (const size_t at : find_identifier(code, function)) {
      const Words arguments = arguments_in(bracketed(code, code.find('(', at)));
      if (position < arguments.size() && is_string(arguments[position], code)) return line_at(code, at);
    }
  }
  return "";
}

std::string find_lock_step_exchange(std::string_view code) {
  if (!contains(code, "volatile") || contains(code, "__syncwarp")) return "";
  if (!contains_any(code, {"__shared__", "__device__", "__global__"})) return "";
  for (const auto& name : volatile_names(code)) {
    const std::vector<Access> accesses = accesses_of(name, code);
    for (auto write = accesses.begin(); write != accesses.end(); ++write) {
      if (!write->writes) continue;
      for (auto read = write + 1; read != accesses.end(); ++read) {
        const auto between = code.substr(write->position, read->position - write->position);
        if (between.size() > kMaxExchangeLength || has_barrier(between)) break;
        // Within one statement the read comes first, unless a loop repeats it.
        const bool follows_write = contains(between, ";") || is_in_loop_without_barrier(code, write->position);
        if (follows_write && reads_neighbour(*read, *write)) return line_at(code, read->position);
      }
    }
  }
  return "";
}

}  // namespace shim
