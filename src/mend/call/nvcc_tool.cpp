#include "nvcc_shim/mend/call/nvcc_tool.hpp"

#include "nvcc_shim/compat/project_paths.hpp"
#include "nvcc_shim/cuda/warps.hpp"
#include "nvcc_shim/driver/cmake_probes.hpp"
#include "nvcc_shim/driver/coverage.hpp"
#include "nvcc_shim/driver/local_facts.hpp"
#include "nvcc_shim/driver/nvcc_main.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/repair/link_search.hpp"
#include "nvcc_shim/repair/old_gpu_code.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/views/header_guards.hpp"

namespace shim {
namespace {

Paths outputs_of(const CommandLine& line, const Paths& sources) {
  const Phase phase = phase_of(line);
  if (phase <= Phase::cuda) return {};
  if (line.has(Id::output)) return {line.last(Id::output)->value};
  const Argument* named = find_option(line, "output-directory");
  const Path directory = named != nullptr ? named->value : "";
  if (phase == Phase::link) return {directory / "a.out"};
  if (phase == Phase::archive) return {directory / "a.a"};
  if (phase == Phase::device_link) return {directory / "a_dlink.o"};
  const std::map<Phase, const char*> suffixes{
      {Phase::ptx, ".ptx"}, {Phase::cubin, ".cubin"}, {Phase::fatbin, ".fatbin"}, {Phase::compile, ".o"}};
  Paths outputs;
  for (const Path& source : sources) {
    outputs.push_back(directory / source.filename().replace_extension(suffixes.at(phase)));
  }
  return outputs;
}

void describe_line(const CommandLine& line, BuildCall& call) {
  for (const size_t i : inputs_of(line)) {
    const bool is_source = line[i].id == Id::cuda_source || line[i].id == Id::host_source || line.has(Id::language);
    (is_source ? call.sources : call.inputs).emplace_back(line[i].word);
  }
  call.outputs = outputs_of(line, call.sources);
  call.links = !is_per_file(phase_of(line));
  append(call.include_dirs, include_dirs_of(line));
  for (const size_t i : line.all(Id::system_include)) append(call.include_dirs, paths_of(line[i], line));
  if (call.links) {
    append(call.library_dirs, project_library_dirs(line));
    call.library_names = library_names(line);
  }
  // With --run, the status is that of the program.
  if (find_option(line, "run") != nullptr) call.role = BuildCall::Role::probe;
  if (find_option(line, "dryrun") != nullptr) call.role = BuildCall::Role::dry_run;
}

bool says_what_to_make(const Argument& argument) {
  const bool is_phase = argument.id >= Id::query && argument.id <= Id::archive;
  if (is_phase || argument.id == Id::output || argument.id == Id::keep_dir || argument.id == Id::options_file) {
    return true;
  }
  if (argument.is_input()) return argument.id != Id::odd_input || path_exists(argument.word);
  const std::string_view name = argument.option != nullptr ? argument.option->long_name : "";
  return contains(name, "dependenc") || is_one_of(name, {"keep", "save-temps", "output-directory", "link"});
}

Variables variables_of(const Plan& plan) {
  Variables variables = header_guard_variables(plan.choice.toolkit);
  append(variables, plan.variables);
  return variables;
}

}  // namespace

NvccTool::NvccTool(const Context& context, std::span<const char* const> arguments)
    : choice_(context.toolkit_for_call()),
      arguments_(arguments),
      plan_(make_plan(context, choice_, arguments)),
      planned_for_(context.settings().flags()) {
  call_.program = "nvcc";
  append(call_.arguments, arguments);
  if (plan_->line) describe_line(*plan_->line, call_);
  complete(call_);
}

bool NvccTool::makes_something() const {
  const Plan& planned = plan();
  return planned.line && phase_of(*planned.line) != Phase::query && input_count(*planned.line) > 0 &&
         !is_cmake_probe(planned);
}

const Plan& NvccTool::plan_under(const Context& context) {
  if (planned_for_ != context.settings().flags()) {
    Plan fresh = make_plan(context, choice_, arguments_);
    plan_.emplace(std::move(fresh));
    planned_for_ = context.settings().flags();
  }
  return plan();
}

Try NvccTool::run(const Context& context, const Variables& variables) {
  plan_under(context);
  make_output_folders(context.policy().features, call_.outputs);
  Variables all = variables_of(plan());
  append(all, variables);
  Try result = run_held(plan().command(), all);
  if (result.outcome.end == Outcome::End::not_started && result.outcome.code == E2BIG) {
    append(all, Variables{{"NVCC_PREPEND_FLAGS", {}}, {"NVCC_APPEND_FLAGS", {}}});
    result = run_held(with_options_files(plan()), all);
  }
  for (const Change& change : plan().changes) {
    if (change.lacking_file.empty()) continue;
    result.log.clues.push_back(
        {Clue::Kind::missing_file, change.lacking_file, std::string(before(change.reason, "\n"))});
  }
  return result;
}

bool NvccTool::succeeds_in_trial(const Context& context, const Toolkit& toolkit) {
  const TemporaryDirectory scratch;
  const ToolkitChoice choice{toolkit, "a trial"};
  return std::ranges::all_of(call_.sources, [&](const Path& source) {
    Words words = with_view_of(toolkit, without_outputs(), context);
    append(words, Words{"-c", source, "-o", scratch.path() / "trial.o"});
    std::vector<const char*> arguments;
    for (const auto& word : words) arguments.push_back(word.c_str());
    try {
      const Plan trial = make_plan(context, choice, arguments);
      return succeeds_quietly(trial.command(), variables_of(trial), scratch.path());
    } catch (const Error&) {
      return false;
    }
  });
}

bool NvccTool::builds_lock_step(const Context& context) const {
  const auto targets = coverage_of(plan(), context).targets;
  return lowers_ptx() || (targets && runs_in_lock_step(*targets, context.target_hardware().gpus));
}

bool NvccTool::lowers_ptx() const { return lowering_level(*plan().line).has_value(); }

std::string NvccTool::ptx_of(const Path& source, const Context& context) {
  const auto targets = coverage_of(plan(), context).targets;
  if (!targets || targets->empty()) return "";
  const TemporaryDirectory scratch;
  const CommandLine& line = *plan().line;
  Words command{plan().programs.back(),   "-ptx", "-arch=compute_" + to_string(sources_of(*targets).back()), "-o",
                scratch.path() / "k.ptx", source};
  for (size_t i = 0; i < line.size(); ++i) {
    const bool names_target = line[i].id >= Id::arch && line[i].id <= Id::dlto;
    // For a debugger, each access goes through its own function and its own address.
    const bool is_for_debugger = &line[i] == find_option(line, "device-debug");
    if (line[i].id == Id::device_compile) command.emplace_back("-rdc=true");
    if (!says_what_to_make(line[i]) && !names_target && !is_for_debugger) append(command, line[i].words());
  }
  Variables variables = variables_of(plan());
  append(variables, Variables{{"NVCC_PREPEND_FLAGS", {}}, {"NVCC_APPEND_FLAGS", {}}});
  if (!succeeds_quietly(command, variables, scratch.path())) return "";
  return read_text(scratch.path() / "k.ptx", size_t{256} << 20);
}

Words NvccTool::without_outputs() const {
  const Grammar grammar(choice_.toolkit.options, choice_.toolkit.brackets_group);
  const CommandLine line({arguments_, "", ""}, grammar, read_options_file);
  Words words;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i].id == Id::device_compile) words.emplace_back("-rdc=true");
    if (!says_what_to_make(line[i])) append(words, line[i].words());
  }
  return words;
}

}  // namespace shim
