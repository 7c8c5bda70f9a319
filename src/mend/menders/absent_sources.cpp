// A source file that the build names, and that is not where it says.
#include <boost/algorithm/string/predicate.hpp>

#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/situation.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// The source that make lacks for an object: one that is there with other capitals, or else a guess at its name.
Path source_of_object(const Path& object, const Project& project) {
  for (const Path& source : project.files_ending_in({".cu", ".c", ".cc", ".cpp", ".cxx"})) {
    if (source.stem() == object.stem()) return {};
    if (!boost::algorithm::iequals(source.stem().native(), object.stem().native())) continue;
    return source.parent_path().lexically_proximate(project.directory()) /
           object.filename().replace_extension(source.extension());
  }
  return object.filename().replace_extension(".*");
}

/// The file that a clue is about, from the project's top. Empty if its directory is unknown.
Path wanted_file(const Clue& clue, const Situation& situation) {
  Path file;
  if (clue.kind == Clue::Kind::missing_file) {
    const Path named = ledger_path(clue.name);
    if (situation.tool != nullptr && has(situation.tool->call().sources, named)) file = named;
  } else if (const auto of_cmake = match_line("CMake Error at {}:*Cannot find source file: {}", clue.line)) {
    file = directory_of(before(of_cmake->front(), ":")) / of_cmake->back();
  } else if (const auto of_make = match_line("make: *No rule to make target '{}', needed by", clue.line)) {
    file = of_make->front();
    if (file.extension() == ".o") return source_of_object(file, situation.project).lexically_normal();
  }
  const bool is_source =
      is_one_of(to_lower_copy(file.extension().native()), {".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"});
  if (!is_source) return {};
  const Path whole = (situation.project.directory() / file).lexically_normal();
  return path_exists(whole) ? Path() : whole.lexically_proximate(situation.project.directory());
}

/// The project's one file of that name in any letter case. One in the same folder beats the others.
std::optional<Path> only_namesake(const Path& file, const Project& project) {
  for (const Path& ending : {project.directory() / file, "/" / file.filename()}) {
    Words copies = project.files();
    std::erase_if(copies,
                  [&](const std::string& other) { return !boost::algorithm::iends_with(other, ending.native()); });
    if (copies.size() == 1) return Path(copies.front()).lexically_proximate(project.directory());
  }
  return std::nullopt;
}

Options misplaced_source(const Situation& situation, Clues& clues) {
  clues.resize(1);
  const Path file = wanted_file(clues.front(), situation);
  if (file.empty() || file.native().starts_with("..")) return {};
  const auto namesake = only_namesake(file, situation.project);
  // make's message does not say in which directory it runs.
  const bool runs_elsewhere = clues.front().kind == Clue::Kind::text && !clues.front().line.starts_with("CMake") &&
                              situation.project.changes_directory();
  if (!namesake || runs_elsewhere || !fits_in_feature(file.native()) || !fits_in_feature(namesake->native())) return {};
  clues.front().name = file;
  return {{Remedy::add_feature(fmt::format("source-link:{}={}", file, *namesake))}};
}

/// A build file names the project's own source by the place that the project had on its author's machine.
Options path_of_the_author(const Situation& situation, Clues& clues) {
  clues.resize(1);
  const Path file = wanted_file(clues.front(), situation);
  if (!file.native().starts_with("..")) return {};
  const Path& top = situation.project.directory();
  const std::string whole = (top / file).lexically_normal();
  const auto namesake = only_namesake(file, situation.project);
  if (!namesake || !whole.ends_with("/" + namesake->native()) || !contains(clues.front().line, whole)) return {};
  const std::string old_top = whole.substr(0, whole.size() - namesake->native().size() - 1);
  clues.front().name = shell_quote(old_top);
  return {
      {Remedy::by_hand(fmt::format("Replace that path with {}. This lists the files that have it:", shell_quote(top)),
                       fmt::format("grep -rlIF {} .", shell_quote(old_top)))}};
}

Options absent_source(const Situation& situation, Clues& clues) {
  clues.resize(1);
  const Path file = wanted_file(clues.front(), situation);
  if (file.empty() || !situation.project.files_ending_in({"/" + file.filename().native()}).empty()) return {};
  clues.front().name =
      file.extension() == ".*" ? "the source of " + shell_quote(file.stem()) + ".o" : shell_quote(file);
  return {{ask_the_author()}};
}

}  // namespace

Menders absent_sources_menders() {
  return {{.id = "misplaced-source",
           .sentence = "The build wants {}, which the project has in another folder or with other capitals.",
           .lines = {"Cannot find source file", "No rule to make target"},
           .missing_files = "*",
           .options = misplaced_source},
          {.id = "path-of-the-author",
           .sentence = "The build looks for the project in {}, where its author had it.",
           .lines = {"Cannot find source file", "No rule to make target"},
           .missing_files = "/*",
           .options = path_of_the_author},
          {.id = "absent-source",
           .sentence = "The build wants {}, which is not in the project.",
           .lines = {"Cannot find source file", "No rule to make target"},
           .missing_files = "*",
           .options = absent_source}};
}

}  // namespace shim
