// glibc 2.41 and later declare math functions such as cospi that older toolkits declare differently, so that no CUDA
// source compiles. nvcc tolerates the difference once the toolkit's headers are system headers.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cuda/releases.hpp"
#include "nvcc_shim/repair/host_choice.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {
namespace {

/// Newer than any real C library. For a release that agrees with it, the installed one need not be looked up.
constexpr Version kAnyGlibc{999, 0};

/// glibc 2.41 added this header. Looking for it costs much less than reading the version, which most machines then
/// skip.
bool has_header_of_new_glibc(const Facts& facts) {
  constexpr std::string_view kHeader = "bits/mathcalls-macros.h";
  return facts.files.exists(fmt::format("/usr/include/{}-linux-gnu/{}", facts.compilers.processor(), kHeader)) ||
         facts.files.exists(fmt::format("/usr/include/{}", kHeader));
}

/// Cheap tests come first, since they run on every compile.
bool may_clash_with_glibc(const CommandLine& line, const Facts& facts) {
  if (!compiles_cuda(line) || phase_of(line) <= Phase::preprocess) return false;
  if (agrees_with_glibc(facts.toolkit.version, kAnyGlibc) || !has_header_of_new_glibc(facts)) return false;
  const auto glibc = facts.platform.glibc();
  return glibc && !agrees_with_glibc(facts.toolkit.version, *glibc);
}

bool has_toolkit_as_system_dir(const CommandLine& line, const Facts& facts) {
  for (const size_t i : line.all(Id::system_include)) {
    for (const std::string& path : paths_of(line[i], line)) {
      if (facts.files.is_same_file(path, facts.toolkit.include_dir)) return true;
    }
  }
  return false;
}

/// The arguments that decide which declarations the C library makes. With one of them the line may build as it is.
Words arguments_that_choose_glibc(const CommandLine& line) {
  Words arguments;
  for (const size_t i : line.all({Id::allow_unsupported, Id::other_value})) {
    if (line[i].id == Id::allow_unsupported || line[i].value == "_GNU_SOURCE") append(arguments, line[i].words());
  }
  bool is_value = false;
  for (const std::string& word : all_host_words(line)) {
    if (is_value || word == "-U_GNU_SOURCE" || starts_with_any(word, {"--sysroot", "-isysroot"})) {
      arguments.push_back(host_compiler_argument(word));
    }
    is_value = is_one_of(word, {"--sysroot", "-isysroot"});
  }
  return arguments;
}

}  // namespace

Changes rules::new_glibc(const CommandLine& line, const Facts& facts) {
  if (!may_clash_with_glibc(line, facts) || has_toolkit_as_system_dir(line, facts)) return {};

  // The host compiler may bring its own C library, and a distribution may have patched the toolkit.
  const HostCompiler host = compiler_for(own_host_choice(line, facts), facts);
  if (host.state != HostCompiler::State::working) return {};
  Words trial = arguments_that_choose_glibc(line);
  if (facts.trials.compiles_empty_file(host, trial) != Verdict::no) return {};
  const Words remedy{"-isystem", path_value(facts.toolkit.include_dir)};
  append(trial, remedy);
  if (facts.trials.compiles_empty_file(host, trial) != Verdict::yes) return {};

  Change change{
      Effect::respelling,
      fmt::format("made the headers of {} system headers, since they clash with this glibc", name_of(facts.toolkit))};
  return {change.insert(line.front(), remedy)};
}

}  // namespace shim
