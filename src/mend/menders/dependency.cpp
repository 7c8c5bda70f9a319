// A header, library or package that is no part of CUDA.
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/call/tool.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/package_remedies.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/source/cmake_searches.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"

namespace shim {
namespace {

bool has_news(const Remedies& remedies, const Situation& situation) {
  return std::ranges::any_of(remedies, [&](const Remedy& remedy) { return is_new(remedy, situation); });
}

/// The system may have a package in a folder of its own, or under a newer name.
Remedies from_the_system(const OtherPackage& package, const std::string& file) {
  const auto headers = system_headers_of(package);
  Remedies remedies;
  if (!headers) return remedies;
  if (path_exists(*headers / file) && fits_in_feature(headers->native())) {
    remedies.push_back(Remedy::add_feature("include-dir:" + headers->native()));
  }
  if (package.name == "opencv" && !file.ends_with(".so")) remedies.push_back(Remedy::add_feature("old-opencv"));
  return remedies;
}

Remedies from_the_table(const OtherPackage& package, const std::string& file, const Situation& situation) {
  if (matches_name("opencv2/gpu* opencv2/cuda* libopencv_gpu* libopencv_cuda*", file)) {
    return {
        Remedy::by_hand("Only an OpenCV that is built from source with CUDA has it. The gpu module needs OpenCV 2.")};
  }
  if (Remedies own = from_the_system(package, file); has_news(own, situation)) return own;
  Remedies remedies = remedies_for_package(package);
  if (!has_news(remedies, situation)) {
    return {Remedy::by_hand(fmt::format(
        "The {} from conda-forge does not satisfy the project, which may need another release of it.", package.name))};
  }
  // Objects that were compiled with the system's headers do not go with another copy's libraries.
  if (situation.tool != nullptr && file.ends_with(".so") && system_headers_of(package)) {
    for (const Path& input : situation.tool->call().inputs) remedies.push_back(Remedy::remake(input));
  }
  return remedies;
}

Remedy python_headers(const Situation& situation) {
  for (const Path& directory : situation.tool != nullptr ? situation.tool->call().include_dirs : Paths()) {
    const std::string name = replace_all_copy(directory.filename().native(), "python", "python-");
    Remedy remedy = Remedy::add_package(name);
    if (name.starts_with("python-") && find_other_package(name) != nullptr && is_new(remedy, situation)) return remedy;
  }
  return Remedy::by_hand("Install Python's headers: the package python3-dev on Debian and Ubuntu.");
}

/// CMake gets the PyTorch of the user's Python, because a guess on conda-forge would give one without code for GPUs.
Remedy pytorch_for_cmake(const Situation& situation) {
  const auto& pytorch = situation.context.pytorch();
  if (!pytorch) return Remedy::by_hand("Install PyTorch in this Python environment first.", "pip install torch");
  return Remedy::set_variable("Torch_DIR", pytorch->site_packages / "torch/share/cmake/Torch");
}

/// A header in quotation marks, with no folder of a library before its name.
bool is_own_header(const std::string& file, const Situation& situation) {
  if (situation.tool == nullptr || contains(file, "/")) return false;
  const BuildCall& call = situation.tool->call();
  return contains(own_source_text(call.sources, call.include_dirs), fmt::format("\"{}\"", file));
}

/// The package of conda-forge that a file would be in, to judge by its name alone.
std::optional<Remedy> guess_package(const std::string& file, const Situation& situation) {
  if (!situation.ran_through_shim) return std::nullopt;
  std::string_view stem = before(before(before(file, "/"), "Config.cmake"), ".");
  if (file.starts_with("lib") && file.ends_with(".so")) {
    stem.remove_prefix(3);
  } else if (!file.ends_with(".pc") && !file.ends_with("Config.cmake")) {
    // A header in quotation marks is the project's own, and one with no suffix is the language's.
    if (situation.tool == nullptr || !contains(file, ".h")) return std::nullopt;
    const BuildCall& call = situation.tool->call();
    if (!contains(own_source_text(call.sources, call.include_dirs), "<" + file + ">")) return std::nullopt;
  }
  const auto is_named_so = [&](const std::string& path) {
    const std::string inside = path.substr(std::min(path.size(), situation.project.directory().native().size()));
    return contains_any(inside, {fmt::format("/{}/", stem), fmt::format("/{}.", stem), fmt::format("/lib{}", stem)});
  };
  if (std::ranges::any_of(situation.project.files(), is_named_so)) return std::nullopt;
  const Remedy guess = Remedy::add_package(to_lower_copy(fmt::format("{}{}", kUnlistedPrefix, stem)), file);
  if (find_other_package(guess.name) == nullptr || !is_new(guess, situation)) return std::nullopt;
  return guess;
}

Remedies remedies_for_file(const std::string& file, const Situation& situation) {
  if (const OtherPackage* package = other_package_with(file)) return from_the_table(*package, file, situation);
  if (file == "Python.h") return {python_headers(situation)};
  if (file == "TorchConfig.cmake") return {pytorch_for_cmake(situation)};
  if (const Paths copies = situation.project.files_ending_in({"/" + file}); !copies.empty()) {
    return {Remedy::by_hand(
        fmt::format("The project has it as {}, where this step does not look.", shell_quote(copies.front())))};
  }
  if (matches_name("windows.h conio.h tchar.h direct.h io.h process.h intrin.h sdkddkver.h atl*.h afx*.h d3d*.h "
                   "winsock*.h opengl/* glut/* mach/* lib[a-z]:* *.lib.so",
                   to_lower_copy(file))) {
    return {Remedy::by_hand("It belongs to Windows or macOS, so this part of the project is not written for Linux.")};
  }
  if (is_own_header(file, situation)) {
    return {Remedy::by_hand(fmt::format("The source includes it as one of the project's own files. {}\n{}",
                                        ask_the_author().name, install_by_hand(file).name))};
  }
  return {guess_package(file, situation).value_or(install_by_hand(file))};
}

/// CMake reports an optional package of pkg-config as it does a required one, and stops right after the latter.
void drop_optional_ones(Clues& clues) {
  const bool last_is_required =
      std::erase_if(clues, [](const Clue& clue) { return clue.kind == Clue::Kind::text; }) > 0;
  const std::string required = last_is_required && !clues.empty() ? clues.back().line : "";
  std::erase_if(clues, [&](const Clue& clue) {
    return clue.name.starts_with("bin/") || (clue.line.starts_with("--") && clue.line != required);
  });
}

Options other_dependency(const Situation& situation, Clues& clues) {
  drop_optional_ones(clues);
  Remedies remedies;
  for (Clue& clue : clues) {
    if (clue.name.ends_with(kNotFound)) clue.name = file_sought_for(before(clue.name, kNotFound), situation.project);
    for (const Remedy& remedy : remedies_for_file(clue.name, situation)) append_once(remedies, remedy);
    clue.name = std::string(before(clue.name, "Config.cmake"));
  }
  // One step for a person is enough, and it comes last.
  const auto by_hand = std::ranges::find_if(remedies, &Remedy::is_by_hand);
  return {by_hand == remedies.end() ? remedies : Remedies{*by_hand}};
}

/// The system may have a package's headers, and keep its libraries under other names, as Debian does with CBLAS.
bool is_on_the_system(const OtherPackage& package, std::string_view word) {
  const std::string library = fmt::format("lib{}.so", to_lower_copy(std::string(word)));
  const auto has_library = [&](const std::string& directory) { return path_exists(Path(directory) / library); };
  if (belongs_to(package, library) && std::ranges::none_of(system_library_dirs(), has_library)) return false;
  return system_headers_of(package).has_value();
}

/// A project words its own complaint, or uses a variable or a target of a package that it did not find.
Options package_named_by_cmake(const Situation& /*situation*/, Clues& clues) {
  if (!clues.front().line.starts_with("CMake Error")) return {};
  const std::string message(after(clues.front().line, ": "));
  if (!contains_any(to_lower_copy(message), {"found", "find", "require", "missing", "install", "need"})) return {};
  Remedies remedies;
  Words names;
  for (const auto word : split(message, " _:;,.!()'\"")) {
    const OtherPackage* package = other_package_with(fmt::format("{}.pc", word));
    if (package == nullptr || package->headers.empty() || is_on_the_system(*package, word)) continue;
    append_once(names, package->name);
    for (const Remedy& remedy : remedies_for_package(*package)) append_once(remedies, remedy);
  }
  clues.front().name = join_as_list(names);
  return {remedies};
}

Options old_opencv_names(const Situation& situation, Clues& /*clues*/) {
  Remedies remedies = for_these_sources("host-include:opencv2/old_names.hpp", situation);
  remedies.push_back(Remedy::add_feature("old-opencv"));
  return {remedies};
}

}  // namespace

Menders dependency_menders() {
  return {
      {.id = "windows-libraries",
       .sentence = "The link names {}, as it would on Windows.",
       .missing_files = "libopengl32.so libglu32.so libglew32.so libglut32.so libfreeglut.so libgdi32.so libmingw32.so",
       .remedy = Remedy::add_feature("windows-libraries")},
      {.id = "missing-dependency",
       .sentence = "The build did not find {}. That is not part of CUDA.",
       .lines = {"required package*not found"},
       .missing_files = "*",
       .options = other_dependency},
      {.id = "cmake-lacks-package",
       .sentence = "CMake's error names {}, which this machine lacks.",
       .is_last_resort = true,
       .options = package_named_by_cmake},
      {.id = "old-opencv-names",
       .sentence = "The source uses {}, which OpenCV 4 keeps in a header of its own.",
       .unknown_names = "CV_LOAD_IMAGE_* CV_IMWRITE_* CV_CAP_PROP_* CV_WINDOW_* CV_EVENT_* CV_FONT_* CV_INTER_* "
                        "CV_THRESH_* CV_RETR_* CV_CHAIN_* CV_BGR* CV_RGB?* CV_GRAY2* CV_HSV2* CV_YCrCb2* CV_AA "
                        "CV_FILLED IplImage CvMat CvScalar CvPoint CvSize cvPoint cvSize cvScalar cvWaitKey",
       .options = old_opencv_names}};
}

}  // namespace shim
