// What changed in Thrust, CUB and libcu++.
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/name_lifetimes.hpp"
#include "nvcc_shim/mend/remedies.hpp"
#include "nvcc_shim/mend/source/header_search.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

Options old_standard(const Situation& situation, Clues& clues) {
  // `legacy` raises the standard for just the files that need it, but only where nvcc compiles them.
  Options options;
  if (may_be_at_least(kFirstWithRemovals, situation)) options.push_back({Remedy::change_setting("legacy", "true")});
  const int year = leading_number(after(clues.front().line, "at least C++")).value_or(17);
  options.push_back({Remedy::add_feature(fmt::format("standard:{}", year))});
  return options;
}

Options restored_library_name(const Situation& situation, Clues& clues) {
  Clues of_thrust;
  Clues of_cub;
  for (const Clue& clue : clues) {
    // A name that the toolkit still declares only lacks its #include.
    const bool is_name = clue.kind == Clue::Kind::unknown_name;
    if (is_name && situation.toolkit && toolkit_header_for(clue.name, *situation.toolkit)) continue;
    (clue.name.starts_with("thrust") ? of_thrust : of_cub).push_back(clue);
  }
  clues.clear();
  Remedies features;
  collect_restored("thrust-names", situation, of_thrust, clues, features);
  collect_restored("cub-names", situation, of_cub, clues, features);
  Clues with_known_release = clues;
  const Remedy older = older_release_with(with_known_release, situation);
  return with_known_release.empty() ? Options{features} : Options{features, {older}};
}

Options moved_headers(const Situation& situation, Clues& clues) {
  if (situation.toolkit) {
    const Path& directory = situation.toolkit->cccl_dir;
    std::erase_if(clues, [&](const Clue& clue) { return directory.empty() || !path_exists(directory / clue.name); });
  }
  return {{Remedy::change_setting("legacy", "true")}};
}

Options bundled_cub(const Situation& situation, Clues& /*clues*/) {
  return {for_these_sources("bundled-cub", situation)};
}

/// Reads the libraries' headers before the project's macros exist, unless some of those are meant for them.
Options libraries_first(const Situation& situation, Clues& clues) {
  if (situation.tool == nullptr ||
      !contains_any(before(clues.front().line, "error"), {"/thrust/", "/cub/", "/cuda/std/"})) {
    return {};
  }
  const std::string code = own_source_text(situation.tool->call().sources, situation.tool->call().include_dirs);
  if (contains_any(code, {"define THRUST_", "define CUB_", "define CCCL_", "define _CCCL_", "define NDEBUG"})) {
    return {};
  }
  Remedies remedies;
  for (const auto& header : includes_of(code)) {
    if (starts_with_any(header, {"thrust/", "cub/", "cuda/"}) && is_shell_plain(header)) {
      append(remedies, for_these_sources("include:" + header, situation));
    }
  }
  return {remedies};
}

}  // namespace

Menders thrust_and_cub_menders() {
  return {
      {.id = "old-standard",
       .sentence = "The toolkit's Thrust, CUB or libcu++ needs a later C++ standard than the project asks for.",
       .lines = {"error*requires at least C++"},
       .causes_other_errors = true,
       .options = old_standard},
      {.id = "bundled-cub",
       .sentence = "The project's own old copy of CUB brings in Thrust, and with it the toolkit's CUB.",
       .lines = {"error CUB requires a definition of CUB_NS_QUALIFIER"},
       .causes_other_errors = true,
       .options = bundled_cub},
      {.id = "libcudacxx-names",
       .sentence = "The source opens a namespace of libcu++ with a macro that has been renamed.",
       .lines = {"^_LIBCUDACXX_BEGIN_NAMESPACE_"},
       .unknown_names = "_LIBCUDACXX_*_NAMESPACE_*",
       .causes_other_errors = true,
       .remedy = Remedy::add_feature("libcudacxx-names")},
      {.id = "own-nvtx",
       .sentence = "The project has its own copy of NVTX's C++ classes, and CUB brings in another.",
       .lines = {"error*nvtx3::*is ambiguous", "nvtx3.hpp*error*already been"},
       .remedy = Remedy::add_feature("own-nvtx")},
      {.id = "macro-breaks-library",
       .sentence = "A macro or name of the project breaks a header of Thrust, CUB or libcu++ that is read after it.",
       .is_last_resort = true,
       .options = libraries_first},
      {.id = "restored-library-name",
       .sentence = "The source uses {}, which Thrust or CUB has removed.",
       .unknown_names = "thrust::* cub::* CUB_*",
       .missing_files = "thrust/* cub/*",
       .options = restored_library_name},
      {.id = "moved-headers",
       .sentence = "CUDA 13 moved Thrust, CUB and libcu++ to include/cccl, where g++ does not look.",
       .missing_files = "thrust/* cub/* cuda/*",
       .options = moved_headers}};
}

}  // namespace shim
