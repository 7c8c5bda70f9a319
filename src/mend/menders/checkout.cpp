// What a download or a clone of the project left out.
#include <boost/algorithm/string/predicate.hpp>

#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

bool is_git_checkout(Path folder) {
  while (folder.has_relative_path() && !path_exists(folder / ".gitmodules")) folder = folder.parent_path();
  return path_exists(folder / ".git") && find_program("git");
}

Options empty_submodule(const Situation& situation, Clues& clues) {
  std::erase_if(clues, [&](const Clue& clue) {
    if (clue.kind != Clue::Kind::missing_file) return false;
    const OtherPackage* package = other_package_with(clue.name);
    if (package == nullptr && clue.name.ends_with("Config.cmake")) {
      return !is_in_empty_submodule({to_lower_copy(std::string(before(clue.name, "Config.cmake")))}, situation.project);
    }
    return is_of_cuda(clue, situation) || clue.name.starts_with("bin/") || clue.line.starts_with("--") ||
           (package != nullptr && !is_in_empty_submodule(*package, situation.project));
  });
  Paths empty = clues.empty() ? Paths() : situation.project.empty_submodules();
  if (empty.empty()) return {};
  // The others may be large, and for other systems. If they are needed too, the next attempt shows that.
  const auto is_unnamed = [&](const Path& folder) {
    return !boost::algorithm::icontains(clues.front().line, folder.filename().native() + "/");
  };
  if (!std::ranges::all_of(empty, is_unnamed)) std::erase_if(empty, is_unnamed);

  Remedies fetches;
  Words names;
  for (const Path& folder : empty) {
    fetches.push_back(Remedy::fetch_submodule(folder));
    names.push_back(folder.lexically_proximate(situation.project.directory()));
  }
  const bool has_failed =
      std::ranges::any_of(fetches, [&](const Remedy& fetch) { return has(situation.refuted, fetch); });
  if (is_git_checkout(situation.project.directory()) && !has_failed) return {fetches};
  // Where git cannot complete the project, a package may serve in place of a well-known library.
  const auto is_well_known = [](const Path& folder) {
    return package_called_like(folder.filename().native()) != nullptr;
  };
  if (std::ranges::all_of(empty, is_well_known)) return {};
  return {{Remedy::by_hand(
      fmt::format("Nothing is in {}. That takes git, and a clone rather than an archive.", shell_join(names)),
      "git submodule update --init --recursive")}};
}

Options lfs_pointer(const Situation& situation, Clues& clues) {
  Paths files = situation.tool != nullptr ? situation.tool->call().inputs : Paths();
  if (situation.tool != nullptr) append(files, situation.tool->call().sources);
  for (const auto word : split(clues.front().line, " :('")) files.emplace_back(word);
  for (const Path& file : files) {
    const bool is_regular = file_info(file).value_or(FileInfo()).is_regular();
    if (!is_regular || !read_text(file, 64).starts_with("version https://git-lfs.")) continue;
    clues.front().name = shell_quote(file.lexically_proximate(situation.project.directory()));
    return {
        {Remedy::by_hand("Install Git LFS, which fetches the real files.", "git lfs install --local && git lfs pull")}};
  }
  return {};
}

Options absent_folder(const Situation& situation, Clues& clues) {
  if (clues.front().kind == Clue::Kind::text) {
    const std::string folder = absent_subdirectory(clues.front().line);
    clues.front().name = folder.empty() ? "A folder that it names" : "The folder " + shell_quote(folder);
    return {{Remedy::by_hand("The project's README may say where to get it.")}};
  }
  if (situation.tool == nullptr || other_package_with(clues.front().name) != nullptr) return {};
  for (const Path& folder : situation.tool->call().include_dirs) {
    const Path inside = folder.lexically_normal().lexically_proximate(situation.project.directory());
    const bool is_for_others =
        contains_any(to_lower_copy(inside.native()), {"third", "3rd", "extern", "vendor", "deps"});
    if (!is_for_others || !names_in(folder).empty()) continue;
    clues.front().name = shell_quote(inside);
    return {{Remedy::by_hand("The project's README may say what to put there.")}};
  }
  return {};
}

/// A file of the project as the parameter of a feature, which serves on another machine too if it is relative.
std::string as_parameter(const Path& file, const Situation& situation) {
  const Path& top = situation.project.directory();
  const bool is_below_top = is_within(situation.tool->call().directory, top) && is_within(file, top);
  return is_below_top ? file.lexically_relative(top) : file;
}

Options header_in_project(const Situation& situation, Clues& clues) {
  const std::string& name = clues.front().name;
  if (situation.tool == nullptr || situation.tool->call().sources.empty() || name.starts_with('/')) return {};
  // Every library has such a header, and another's would compile too.
  if (is_one_of(name, {"config.h", "version.h"}) || !contains(name, ".") || name.ends_with(".so")) return {};
  const std::string ending = "/" + name.substr(name.rfind("./") == std::string::npos ? 0 : name.rfind("./") + 2);
  Words copies;
  for (const auto& file : situation.project.files()) {
    if (boost::algorithm::iends_with(file, ending)) copies.push_back(file);
  }
  if (copies.size() != 1) return {};
  const std::string& copy = copies.front();
  const bool needs_only_folder = copy.ends_with("/" + name);
  const std::string parameter =
      as_parameter(needs_only_folder ? copy.substr(0, copy.size() - ending.size()) : copy, situation);
  if (!fits_in_feature(parameter) || !fits_in_feature(name)) return {};
  clues.resize(1);
  const std::string entry =
      needs_only_folder ? "include-dir:" + parameter : fmt::format("header:{}={}", name, parameter);
  if (has(situation.refuted, Remedy::add_feature(entry))) return {};
  return {{Remedy::add_feature(entry)}};
}

Options output_folder(const Situation& situation, Clues& /*clues*/) {
  const auto lacks_folder = [](const Path& output) { return !path_exists(output.parent_path()); };
  if (situation.tool == nullptr || std::ranges::none_of(situation.tool->call().outputs, lacks_folder)) return {};
  return {{Remedy::add_feature("output-folders")}};
}

}  // namespace

Menders checkout_menders() {
  return {
      {.id = "missing-output-folder",
       .sentence = "The build writes into a folder that does not exist. Git keeps no empty folders.",
       .lines = {"t create *No such file", "cannot open output file", "ould not open output file",
                 "unable to open output file", "opening dependency file", "opening output file",
                 "Output file *could not be opened"},
       .options = output_folder},
      {.id = "empty-submodule",
       .sentence = "A git submodule of the project has not been fetched.",
       .lines = {"does not contain a CMakeLists.txt file", "No rule to make target", "No targets specified and no make",
                 "Cannot find source file", "missing and no known rule to make it"},
       .missing_files = "*",
       .options = empty_submodule},
      {.id = "lfs-pointer",
       .sentence = "{} is only a Git LFS pointer, a few lines of text that stand for the file.",
       .is_last_resort = true,
       .options = lfs_pointer}};
}

Menders project_files_menders() {
  return {{.id = "misplaced-header",
           .sentence = "The project has {}, but in another folder or with other capitals than the source expects.",
           .missing_files = "*",
           .options = header_in_project},
          {.id = "absent-folder",
           .sentence = "{} is empty or absent, and the build expects code there.",
           .lines = {"which is not an existing directory", "does not contain a CMakeLists.txt file"},
           .missing_files = "*",
           .options = absent_folder}};
}

Menders last_checkout_menders() {
  return {{.id = "maybe-empty-submodule",
           .sentence = "The error is not a known one, but a git submodule of the project has not been fetched.",
           .is_last_resort = true,
           .options = empty_submodule}};
}

}  // namespace shim
