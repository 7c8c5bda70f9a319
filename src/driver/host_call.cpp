#include "nvcc_shim/driver/host_call.hpp"

#include "nvcc_shim/compat/project_paths.hpp"
#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/driver/nvcc_main.hpp"
#include "nvcc_shim/os/exec.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"

namespace shim {
namespace {

/// The program that gcc would have run for a step. gcc names itself in COLLECT_GCC, and clang runs only `as`.
std::string real_step(const std::string& name) {
  const auto gcc = find_program(env("COLLECT_GCC"));
  const std::string named = gcc ? std::string(trim(capture({{*gcc, "-print-prog-name=" + name}}).output)) : name;
  return find_program(named).value_or(name);
}

std::string dialect_flag(std::string_view year, Language language) {
  if (language == Language::cxx) return fmt::format("-std=gnu++{}", year);
  return year == "03" ? "-std=gnu89" : "-std=gnu11";
}

void add_link_flags(const LinkAdditions& additions, HostLine::Tool tool, Words& command) {
  append(command, additions.libraries);
  for (const auto& word : additions.linker_words) {
    if (tool == HostLine::Tool::driver) command.emplace_back("-Xlinker");
    command.push_back(word);
  }
  if (tool == HostLine::Tool::driver) append(command, additions.driver_flags);
}

/// The feature `compiler` names one by the last part of its path.
std::optional<Path> find_compiler(std::string_view name, const Toolkit& toolkit) {
  for (const auto& candidate : find_host_compilers(host_processor(), toolkit)) {
    if (base_name(candidate) == name) return find_program(candidate);
  }
  return find_program(name);
}

}  // namespace

std::optional<HostCall> enter_host_call(const Words& arguments) {
  const bool names_view = arguments.size() > 2 && arguments.front() == kProjectCallWord;
  if (!names_view && (arguments.size() < 2 || !is_one_of(arguments.front(), {kHostCallWord, kStepCallWord}))) {
    return std::nullopt;
  }
  HostCall call{installation_of(executable_path()), {arguments.begin() + (names_view ? 2 : 1), arguments.end()}};
  if (names_view && read_view_marker(arguments[1])) {
    call.installation = installation_of(Path(arguments[1]) / "bin/nvcc");
  }
  call.is_outermost = enter_nested_call() == 0;
  if (arguments.front() == kStepCallWord) call.command.front() = real_step(call.command.front());
  return call;
}

Features features_of_line(const HostLine& line, const Context& context) {
  Paths files = line.sources;
  if (line.links) append(files, line.outputs);
  return context.policy().features.for_files(files);
}

Words with_additions(const Words& command, const Additions& additions, Language language) {
  Words words{command.front()};
  for (const Path& directory : additions.include_dirs) words.push_back(fmt::format("-I{}", directory));
  const int year = language == Language::c ? 0 : additions.oldest_standard;
  // These come first, so that a standard of the project's own wins.
  if (year > kUsualDefaultStandard) words.push_back(fmt::format("-std=gnu++{}", year));
  if (!additions.dialect.empty()) words.push_back(dialect_flag(additions.dialect, language));
  for (auto word = command.begin() + 1; word != command.end(); ++word) {
    const bool is_too_old = starts_with_any(*word, {"-std=", "--std="}) && is_older_standard(*word, year);
    words.push_back(is_too_old ? fmt::format("{}++{}", before(*word, "++"), year) : *word);
  }
  for (const auto& header : additions.pre_includes) append(words, Words{"-include", header});
  append(words, additions.host_flags);
  return words;
}

Words with_features(const Words& command, const Context& context, const Toolkit& toolkit) {
  const HostLine line = read_host_line(command);
  Features features = features_of_line(line, context);
  Words words = command;
  if (line.language) words = with_additions(command, additions_for(features, *line.language, toolkit), *line.language);
  // nvcc looks there by itself.
  if (features.has("moved-headers") && line.language == Language::cxx && !toolkit.cccl_dir.empty()) {
    append(words, Words{"-isystem", toolkit.cccl_dir});
  }
  if (line.links) {
    if (features.acts_on_links()) features.cuda_libraries = lasting_libraries(context, toolkit);
    Words named = command;
    // These may come from a response file.
    append(named, line.inputs);
    for (const auto& name : line.library_names) named.push_back("-l" + name);
    add_link_flags(link_additions_for(features, named), line.tool, words);
    if (features.has("own-runtime")) words.insert(words.begin() + 1, "-L" + features.cuda_libraries.native());
  }
  make_output_folders(features, line.outputs);
  // The feature names a compiler of C++, which would take a source in C for C++.
  for (const auto& name : features.parameters("compiler")) {
    if (line.tool == HostLine::Tool::driver && line.language != Language::c) {
      words.front() = find_compiler(name, toolkit).value_or(name);
    }
  }
  return words;
}

int host_main(const HostCall& call) {
  Words command = call.command;
  if (call.is_outermost) {
    const Context context(call.installation);
    if (!context.policy().features.entries.empty()) {
      command = with_features(command, context, context.toolkit_for_call().toolkit);
    }
  }
  return fail_to_run(command.front(), exec(command));
}

}  // namespace shim
