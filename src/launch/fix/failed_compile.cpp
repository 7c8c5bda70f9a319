#include "nvcc_shim/launch/fix/failed_compile.hpp"

#include "nvcc_shim/diagnosis/advise.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"

namespace shim {
namespace {

/// The line's one source, if it has just one and that is still there.
std::optional<Path> only_source_of(const Journal::Line& line) {
  Paths sources;
  for (const Path input : line.inputs) {
    if (!is_one_of(input.extension().native(), {".o", ".a", ".so"})) sources.push_back(line.directory / input);
  }
  if (sources.size() != 1 || !path_exists(sources.front())) return std::nullopt;
  return sources.front();
}

/// The line as a compile alone, with everything that it writes going to `scratch`. Of repeated options the last wins.
Words into_scratch(const Journal::Line& line, const Path& scratch) {
  Words arguments = line.arguments;
  const auto writes_dependencies = [](const std::string& word) {
    return is_one_of(word, {"-MD", "-MMD", "-MF", "--dependency-output"}) ||
           word.ends_with("dependencies-with-compile");
  };
  if (std::ranges::any_of(line.arguments, writes_dependencies)) append(arguments, Words{"-MF", scratch / "trial.d"});
  if (!has(arguments, "-dc") && !has(arguments, "--device-c")) arguments.emplace_back("-c");
  append(arguments, Words{"--keep-dir", scratch, "-o", scratch / "trial.o"});
  return arguments;
}

/// The oldest g++ that the toolkit supports, if it is older than the default one.
std::optional<HostCompiler> older_compiler(const Situation& situation, const Toolkit& toolkit) {
  std::optional<HostCompiler> oldest;
  int newest_wanted = inspect_host_compiler("g++", toolkit, situation.context.cache()).major - 1;
  for (auto older = remedies::supported_compiler(situation, newest_wanted);
       older && older->family == HostCompiler::Family::gcc;
       older = remedies::supported_compiler(situation, newest_wanted)) {
    newest_wanted = older->major - 1;
    oldest = older;
  }
  return oldest;
}

}  // namespace

std::optional<FailedCompile> FailedCompile::find(const Journal& journal, std::string_view first_error,
                                                 const Situation& situation) {
  if (!situation.toolkit || !contains(first_error, "error")) return std::nullopt;
  const Journal::Line* without_output = nullptr;
  for (const Journal::Line& line : journal.last_lines) {
    const auto source = only_source_of(line);
    if (!source) continue;
    if (contains(first_error, source->filename().native())) return FailedCompile(line, situation);
    // The error may be in a header.
    const Path output = line.output.empty() ? source->filename().replace_extension(".o") : line.output;
    if (without_output == nullptr && !path_exists(line.directory / output)) without_output = &line;
  }
  if (without_output == nullptr) return std::nullopt;
  return FailedCompile(*without_output, situation);
}

bool FailedCompile::compiles(const Recipe& recipe, const Toolkit& toolkit) const {
  const Context& context = situation_->context;
  const TemporaryDirectory scratch;
  const Path journal = scratch.path() / "calls.jsonl";
  replace_file(journal, "", 0600);
  Command command{{context.installation().prefix / "bin/nvcc-shim"},
                  {{kJournalVariable, journal}, {"TMPDIR", scratch.path()}},
                  line_.directory,
                  std::chrono::minutes(30)};
  append(command.argv, recipe.run_arguments());
  command.argv.emplace_back("nvcc");
  const Path old_view = view_for(context, situation_->toolkit.value_or(toolkit));
  const Path new_view = view_for(context, toolkit);
  for (const auto& word : into_scratch(line_, scratch.path())) {
    command.argv.push_back(replace_all_copy(word, old_view.native(), new_view.native()));
  }
  return capture(command).succeeded();
}

bool FailedCompile::is_mended_by(const Remedy& remedy, const Toolkit& toolkit) {
  const auto [verdict, is_untried] = verdicts_.try_emplace(describe(remedy), false);
  if (!is_untried) return verdict->second;
  report_progress(fmt::format("trying the compile that failed, to see if it helps to {}", describe(remedy)));

  const Toolkit own = situation_->toolkit.value_or(toolkit);
  Recipe as_it_was = situation_->in_force;
  as_it_was.add(Remedy::use_toolkit(own.root, own.version));
  Recipe changed = as_it_was;
  changed.add(remedy);
  verdict->second = compiles(changed, toolkit) && !compiles(as_it_was, own);
  if (!verdict->second) report_progress("that does not help");
  return verdict->second;
}

bool FailedCompile::is_mended_by(const Toolkit& toolkit) {
  return is_mended_by(Remedy::use_toolkit(toolkit.root, toolkit.version), toolkit);
}

std::optional<Finding> FailedCompile::try_other_tools(const std::string& first_error) {
  if (const Toolkit* other = remedies::toolkit_that_compiles(*situation_)) {
    return Finding{"needs-other-toolkit",
                   Finding::Severity::error,
                   fmt::format("The source compiles with {}, and not with this toolkit.", name_of(*other)),
                   {Remedy::use_toolkit(other->root, other->version)},
                   first_error};
  }
  const auto& toolkit = situation_->toolkit;
  const auto compiler = toolkit ? older_compiler(*situation_, *toolkit) : std::nullopt;
  if (!toolkit || !compiler) return std::nullopt;
  const Remedy remedy = Remedy::change_setting("host-compiler", compiler->path);
  if (!is_new(remedy, *situation_) || !is_mended_by(remedy, *toolkit)) return std::nullopt;
  return Finding{
      "needs-other-compiler",
      Finding::Severity::error,
      fmt::format("The source compiles with {} as nvcc's host compiler, and not with this one.", describe(*compiler)),
      {remedy},
      first_error};
}

}  // namespace shim
