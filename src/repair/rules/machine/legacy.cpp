// Applies the group of features that restores what CUDA 13 took from old source.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/feature_flags.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// C++17 rejects some old source, so the standard rises only for files whose headers insist.
bool headers_demand_cxx17(const CommandLine& line, const Facts& facts) {
  const Argument* standard = line.last(Id::standard);
  if (standard == nullptr || !is_one_of(standard->value, {"c++03", "c++11", "c++14"})) return false;
  Words arguments;
  for (const size_t i :
       line.all({Id::cuda_source, Id::host_source, Id::odd_input, Id::language, Id::standard, Id::ccbin,
                 Id::allow_unsupported, Id::define, Id::pre_include, Id::include_path, Id::system_include})) {
    // Reading a pipe here would leave nothing for nvcc.
    if (line[i].word == "-" || starts_with_any(line[i].word, {"/dev/", "/proc/"})) return false;
    append(arguments, line[i].words());
  }
  return contains(facts.trials.preprocessing_errors(arguments), "requires at least C++");
}

}  // namespace

Changes rules::legacy(const CommandLine& line, const Facts& facts) {
  Features features = features_of_line(line, facts);
  std::erase_if(features.entries, [](const std::string& entry) { return !find_feature(entry)->is_legacy; });
  if (features.entries.empty() || facts.toolkit.version < kFirstWithRemovals || !compiles_source(line)) return {};

  Change restored{Effect::setting, "restored the runtime functions and defaults of CUDA 12"};
  add_feature_flags(features, line, facts, restored);
  Changes changes = if_any(std::move(restored));
  if (features.has("library-standard") && headers_demand_cxx17(line, facts)) {
    Change& raised =
        propose(changes, Effect::override,
                fmt::format("the libraries of {} need C++17; raised the standard", name_of(facts.toolkit)));
    raised.replace(line.all(Id::standard).back(), line.last(Id::standard)->with_value("c++17"));
    // The host compiler's own -std would win over nvcc's.
    const auto names_standard = [](const std::string& word) { return word.starts_with("-std="); };
    remove_host_words(line, "-std=", names_standard, raised);
  }
  return changes;
}

}  // namespace shim
