#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/source/header_search.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"

namespace shim {
namespace {

/// Headers that include few others come first, so that the first one to know a name is its own.
constexpr std::string_view kHeaders =
    "cfloat climits cstddef cstdarg cstdint cinttypes cassert cerrno cctype cstring ctime cstdio cstdlib csignal "
    "limits type_traits utility new typeinfo exception cmath math.h tuple array numeric optional variant any "
    "string_view algorithm atomic chrono vector list deque set map string stdexcept iterator functional unordered_set "
    "unordered_map queue stack bitset memory iostream iomanip sstream fstream complex mutex thread condition_variable "
    "future random shared_mutex forward_list valarray regex filesystem unistd.h";

/// Other headers declare these without defining them, so the compiler would name one of those.
constexpr std::pair<std::string_view, std::string_view> kDeclaredEarly[] = {
    {"stringstream", "sstream"}, {"fstream", "fstream"}, {"istream", "istream"}, {"ostream", "ostream"}};

std::optional<std::string_view> header_by_name(std::string_view name) {
  // The abs of <cstdlib> takes only an int, and would cut a float short.
  if (name == "abs") return "stdlib.h";
  if (!name.starts_with("std::")) return std::nullopt;
  const auto plain = after(name, "::");
  for (const auto& [ending, header] : kDeclaredEarly) {
    if (plain.ends_with(ending)) return header;
  }
  const auto headers = split(kHeaders, " ");
  const auto namesake = std::ranges::find(headers, plain);
  if (namesake == headers.end()) return std::nullopt;
  return *namesake;
}

/// Includes one header after the other, and after each tries every name. A failed try is an error in a file called
/// "HEADER NAME".
std::string trial_source(const Words& names) {
  std::string source;
  size_t tries = 0;
  for (const auto header : split(kHeaders, " ")) {
    source += fmt::format("#line 1 \"trial\"\n#include <{}>\n", header);
    for (const auto& name : names) {
      const std::string macro = contains(name, "::") ? "NOT_A_MACRO" : name;
      source += fmt::format("#ifndef {}\n#line 1 \"{} {}\"\nnamespace try_{} {{ using ::{}; }}\n#endif\n", macro,
                            header, name, ++tries, name);
    }
  }
  return source + "#line 1 \"end\"\n#error\n";
}

}  // namespace

std::map<std::string, std::string> standard_headers_for(const Words& names) {
  constexpr size_t kMaxNames = 30;
  std::map<std::string, std::string> headers;
  Words asked;
  for (const auto& name : names) {
    const bool is_name = std::ranges::all_of(replace_all_copy(name, "::", ""), is_identifier_character);
    if (const auto header = header_by_name(name)) {
      headers[name] = *header;
    } else if (is_name && asked.size() < kMaxNames) {
      asked.push_back(name);
    }
  }
  auto compiler = find_program("g++");
  if (!compiler) compiler = find_program("c++");
  if (asked.empty() || !compiler) return headers;

  const TemporaryDirectory scratch;
  const Path source = scratch.path() / "trial.cpp";
  replace_file(source, trial_source(asked), 0600);
  const std::string errors =
      "\n" +
      capture(
          {{*compiler, "-std=gnu++17", "-fsyntax-only", "-w", source}, {{"LC_ALL", "C"}}, "", std::chrono::minutes(1)})
          .output;
  // A compiler that gave up early would seem to know every name.
  if (!contains(errors, "\nend:1")) return headers;
  for (const auto& name : asked) {
    for (const auto header : split(kHeaders, " ")) {
      if (contains(errors, fmt::format("\n{} {}:1", header, name))) continue;
      headers[name] = header;
      break;
    }
  }
  return headers;
}

}  // namespace shim
