#pragma once

#include <fstream>
#include <map>
#include <sstream>

#include "nvcc_shim/cmdline/help_text.hpp"
#include "nvcc_shim/repair/engine.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim::test {

inline Toolkit recorded_toolkit(const std::string& version) {
  std::ostringstream help;
  help << std::ifstream(fmt::format("{}{}.txt", TEST_DATA "/data/options-", version)).rdbuf();
  Toolkit toolkit;
  toolkit.root = "/cuda-" + version;
  toolkit.nvcc = toolkit.root / "bin/nvcc";
  toolkit.include_dir = toolkit.root / "include";
  toolkit.library_dir = toolkit.root / "lib64";
  toolkit.answered = true;
  toolkit.version = parse_version(version).value_or(Version());
  toolkit.options = summarise_help(help.str());
  toolkit.archs = ArchSupport(allowed_values(toolkit.options, "gpu-code"), toolkit.version);
  toolkit.brackets_group = toolkit.version <= Version{12, 0};
  toolkit.host_limits = {13, 17};
  return toolkit;
}

inline HostCompiler gcc(const std::string& path, int major, const std::string& processor = "x86_64") {
  return {path, HostCompiler::State::working, HostCompiler::Family::gcc, major, processor};
}

/// A machine that is only what a test says it is.
class FakeMachine final : public Files, public Platform, public Compilers, public Trials, public Runtimes {
 public:
  std::map<std::string, std::string> files{{"k.cu", ""}, {"/usr/bin/g++", ""}};
  Words directories;
  Words libraries;
  Hardware gpus;
  std::vector<Toolkit> toolkits;
  std::map<std::string, HostCompiler> compilers{{"gcc", gcc("/usr/bin/gcc", 12)}, {"g++", gcc("/usr/bin/g++", 12)}};
  Words candidates;
  std::map<std::string, int> runtimes;
  /// An empty file compiles unless an argument holds one of these.
  Words fatal_flags;
  /// It also fails unless an argument holds this.
  std::string needed_flag;
  std::string errors;
  bool lowers_ptx = false;
  Version glibc_version{2, 36};

  bool exists(const Path& path) override { return files.contains(path) || is_directory(path); }
  bool is_directory(const Path& path) override { return has(directories, path); }
  bool is_same_file(const Path& a, const Path& b) override { return a == b; }
  Words names_in(const Path& /*directory*/) override { return libraries; }
  std::optional<OptionsFile> read_file(const Path& path, size_t limit) override {
    return files.contains(path) ? std::optional(OptionsFile{files[path].substr(0, limit)}) : std::nullopt;
  }
  std::string source_text(const Paths& sources, const Paths& /*include_dirs*/) override {
    return sources.empty() ? "" : files[sources.front()];
  }
  Needs needs() override { return {gpus}; }
  std::optional<Version> glibc() override { return glibc_version; }
  const Hardware& hardware() override { return gpus; }
  const std::vector<Toolkit>& installed_toolkits() override { return toolkits; }
  HostCompiler host_compiler(const std::string& name) override {
    return compilers.contains(name) ? compilers[name] : HostCompiler();
  }
  Words host_compiler_candidates(const std::string& /*processor*/) override { return candidates; }
  std::string processor() override { return "x86_64"; }
  bool nvcc_knows(const std::string& /*option*/) override { return false; }
  Verdict compiles_empty_file(const HostCompiler& /*host*/, const Words& arguments) override {
    const auto present = [&](const std::string& flag) { return contains(join(arguments, " "), flag); };
    if (!present(needed_flag)) return Verdict::no;
    return std::ranges::any_of(fatal_flags, present) ? Verdict::no : Verdict::yes;
  }
  bool can_lower_ptx() override { return lowers_ptx; }
  std::string preprocessing_errors(const Words& /*arguments*/) override { return errors; }
  std::optional<int> headers_major(const std::string& directory) override { return runtime_major(directory); }
  std::optional<int> runtime_major(const std::string& directory) override {
    return runtimes.contains(directory) ? std::optional(runtimes[directory]) : std::nullopt;
  }
  Words default_library_dirs() override { return {"/usr/lib"}; }
  std::optional<std::string_view> package_with(std::string_view file) override { return library_of_file(file); }
};

/// Runs all rules on a line.
struct FakeCall {
  explicit FakeCall(const std::string& version = "12.4") : toolkit(recorded_toolkit(version)) {}

  Toolkit toolkit;
  FakeMachine machine;
  Policy policy;
  std::string prepend_flags;
  std::string append_flags;

  /// Of the last line.
  Changes changes;
  bool cleared_prepend_flags = false;
  bool cleared_append_flags = false;

  Words repaired_words(const Words& words) {
    std::vector<const char*> arguments;
    for (const auto& word : words) arguments.push_back(word.c_str());
    const Grammar grammar(toolkit.options, toolkit.brackets_group);
    CommandLine line({arguments, prepend_flags, append_flags}, grammar,
                     [this](const std::string& path, size_t limit) { return machine.read_file(path, limit); });
    changes = repair(line, {toolkit, policy, machine, machine, machine, machine, machine});
    const RenderedCall call = line.render();
    cleared_prepend_flags = call.clears_prepend_flags;
    cleared_append_flags = call.clears_append_flags;
    return {call.arguments.begin(), call.arguments.end()};
  }
};

}  // namespace shim::test
