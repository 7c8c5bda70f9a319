// A name whose header the source never included.
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/source/header_search.hpp"

namespace shim {
namespace {

constexpr std::string_view kUsingStd = "using namespace std";

bool call_uses_namespace_std(const Situation& situation) {
  if (situation.tool == nullptr) return false;
  const BuildCall& call = situation.tool->call();
  return contains(own_source_text(call.sources, call.include_dirs), kUsingStd);
}

/// A log tells only which file the error is in, and not which headers that includes.
bool file_uses_namespace_std(const Clue& clue, const Project& project) {
  const std::string ending = "/" + Path(clue.line.substr(0, clue.line.find_first_of("(:"))).filename().string();
  return std::ranges::any_of(project.files_ending_in({ending}),
                             [](const Path& path) { return contains(read_source(path), kUsingStd); });
}

/// The header for each clue that has one, by the clue's name.
std::map<std::string, std::string> headers_for(const Clues& clues, const Situation& situation) {
  std::map<std::string, std::string> headers;
  Words standard_names;
  const bool is_std_in_scope = call_uses_namespace_std(situation);
  for (const Clue& clue : clues) {
    if (starts_with_any(clue.name, {"thrust::", "cub::", "cuda::"})) {
      const auto header = situation.toolkit ? toolkit_header_for(clue.name, *situation.toolkit) : std::nullopt;
      if (header) headers[clue.name] = *header;
    } else if (clue.name.starts_with("std::")) {
      standard_names.push_back("std::" + std::string(before(after(clue.name, "::"), "::")));
    } else if (!contains(clue.name, "::") && !contains(clue.line, "implicit")) {
      standard_names.push_back(clue.name);
      if (is_std_in_scope || file_uses_namespace_std(clue, situation.project)) {
        standard_names.push_back("std::" + clue.name);
      }
    }
  }
  for (const auto& [name, header] : standard_headers_for(standard_names)) {
    for (const Clue& clue : clues) {
      const bool is_its = clue.name == name || clue.name.starts_with(name + "::") || "std::" + clue.name == name;
      if (is_its) headers.try_emplace(clue.name, header);
    }
  }
  return headers;
}

Options missing_include(const Situation& situation, Clues& clues) {
  const auto headers = headers_for(clues, situation);
  std::erase_if(clues, [&](const Clue& clue) { return !headers.contains(clue.name); });
  Remedies includes;
  for (const Clue& clue : clues) {
    const std::string& header = headers.at(clue.name);
    // nvcc writes FILE(LINE), and the host compilers FILE:LINE.
    const bool from_host_compiler = contains(clue.line, ": error") && !contains(clue.line, "): error");
    const bool is_of_toolkit = contains(header, "/");
    const std::string_view feature = is_of_toolkit && from_host_compiler ? "host-include" : "include";
    append_once(includes, Remedy::add_feature(fmt::format("{}:{}", feature, header)));
  }
  return {includes};
}

}  // namespace

Menders missing_include_menders() {
  return {{.id = "missing-include",
           .sentence = "The source uses {} without the #include that older compilers supplied by accident.",
           .unknown_names = "*",
           .needs_new_remedy = true,
           .options = missing_include}};
}

}  // namespace shim
