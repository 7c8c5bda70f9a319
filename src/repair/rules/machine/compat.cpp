// Adds what the compatibility features that are turned on need. docs/compatibility.md lists them.
#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/queries.hpp"
#include "nvcc_shim/compat/additions.hpp"
#include "nvcc_shim/repair/feature_flags.hpp"
#include "nvcc_shim/repair/link_search.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// The feature cmake-native, for the one program by which CMake looks for GPUs.
void list_gpus_to_cmake(const CommandLine& line, const Facts& facts, Change& change) {
  const auto is_detector = [&](size_t i) { return base_name(line[i].word) == "CMakeCUDACompilerABI.cu"; };
  const Gpus& gpus = facts.platform.hardware().gpus;
  if (gpus.empty() || std::ranges::none_of(line.all(Id::cuda_source), is_detector)) return;
  const Path header = facts.policy.features.directory / "cmake-native/listed_gpus.h";
  const std::string list = replace_all_copy(gpu_names(gpus, ","), ".", "");
  change.insert(line.front(), {"-DNVCC_SHIM_LISTED_GPUS=" + escape_list_item(list), "-include", path_value(header)});
}

void add_link_flags(const Features& features, const CommandLine& line, Change& change) {
  Words line_words;
  for (size_t i = 0; i < line.size(); ++i) append(line_words, line[i].words());
  for (const auto& name : library_names(line)) line_words.push_back("-l" + name);
  const LinkAdditions additions = link_additions_for(features, line_words);
  Words words;
  for (const auto& word : additions.libraries) words.push_back(word.substr(0, 2) + path_value(word.substr(2)));
  for (const auto& flag : additions.driver_flags) words.push_back(host_compiler_argument(flag));
  for (const auto& word : additions.linker_words) {
    if (const auto argument = linker_argument(word)) words.push_back(*argument);
  }
  if (!words.empty()) change.insert(line.size(), words);
}

}  // namespace

Changes rules::compat(const CommandLine& line, const Facts& facts) {
  Features features = features_of_line(line, facts);
  // The rule `legacy` has dealt with these.
  std::erase_if(features.entries, [](const std::string& entry) { return find_feature(entry)->is_legacy; });
  if (features.entries.empty() || input_count(line) == 0) return {};

  Change change{Effect::setting, fmt::format("turned on {}", join_as_list(features.entries))};
  if (compiles_source(line)) {
    add_feature_flags(features, line, facts, change);
  } else if (features.has("pic") && phase_of(line) == Phase::device_link) {
    change.insert(line.front(), {host_compiler_argument("-fPIC")});
  }
  if (features.has("cmake-native")) list_gpus_to_cmake(line, facts, change);
  if (phase_of(line) == Phase::link) add_link_flags(features, line, change);
  return if_any(std::move(change));
}

}  // namespace shim
