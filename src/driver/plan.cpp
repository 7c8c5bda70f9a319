#include "nvcc_shim/driver/plan.hpp"

#include "nvcc_shim/cmdline/arch_options.hpp"
#include "nvcc_shim/driver/local_facts.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"

namespace shim {

Plan::Plan(const Context& context, const ToolkitChoice& choice, std::span<const char* const> arguments,
           std::span<const Rule> rules)
    : context_(context),
      choice_(choice),
      call_{arguments, env("NVCC_PREPEND_FLAGS"), env("NVCC_APPEND_FLAGS")},
      grammar_(choice.toolkit.options, choice.toolkit.brackets_group) {
  const bool disabled = context.settings().is_on(Setting::disable);
  if (!disabled && !choice.toolkit.answered) {
    keep_line(fmt::format("{} did not answer --version and --help", in_quotes(choice.toolkit.nvcc)));
  } else if (disabled || choice.toolkit.options.empty()) {
    keep_line("");
  } else {
    repair_line(rules);
  }
  enforce_strict();
  choose_programs();
}

void Plan::repair_line(std::span<const Rule> rules) {
  const LocalFacts local(context_, choice_.toolkit);
  try {
    line_.emplace(call_, grammar_, read_options_file);
    changes_ = repair(*line_, local.facts(), rules);
    rendered_ = line_->render();
    if (is_working_query()) keep_line("");
  } catch (const UnreadableLine&) {
    keep_line("");
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    keep_line(fmt::format("internal error ({})", error.what()));
  }
}

void Plan::keep_line(std::string warning) {
  line_.reset();
  changes_.clear();
  rendered_ = {{call_.arguments.begin(), call_.arguments.end()}};
  if (!warning.empty()) {
    propose(changes_, Effect::override, std::move(warning) + "; passing the line on unchanged").rule = "none";
  }
}

/// With --version or --help, nvcc overlooks many faults, and which ones differs between releases.
bool Plan::is_working_query() const {
  if (changes_.empty() || !line_ || !line_->has(Id::query)) return false;
  Command trial{{choice_.toolkit.nvcc}};
  append(trial.argv, call_.arguments);
  return capture(trial).succeeded();
}

void Plan::enforce_strict() const {
  const SettingValue& strict = context_.settings()[Setting::strict];
  if (strict.text != "true") return;
  const auto altering = std::ranges::find(changes_, Effect::alteration, &Change::effect);
  if (altering == changes_.end()) return;
  throw Error(fmt::format("strict (from {}) refuses this repair: {} [{}]. Mend the line, or turn strict off.",
                          strict.origin, altering->reason, altering->rule));
}

void Plan::choose_programs() {
  const SettingValue& launcher = context_.settings()[Setting::launcher];
  // Queries and CMake's probes must come from nvcc itself. So must preprocessing and dry runs: the server of an
  // sccache in front of the shim asks for those, and would wait for itself.
  const auto asks_dry_run = [](std::string_view word) { return is_one_of(word, {"--dryrun", "-dryrun"}); };
  const bool builds = !line_ || (phase_of(*line_) >= Phase::ptx && input_count(*line_) > 0);
  if (!launcher.text.empty() && builds && std::ranges::none_of(call_.arguments, asks_dry_run)) {
    programs_ = is_program(launcher.text) ? Words{launcher.text} : shell_split(launcher.text).words;
    const auto program = programs_.empty() ? std::nullopt : find_program(programs_.front());
    if (!program) {
      throw Error(fmt::format("the launcher {} (from {}) is not installed. Install it, or unset launcher.",
                              in_quotes(launcher.text), launcher.origin));
    }
    programs_.front() = *program;
  }
  // nvcc finds its profile through argv[0], so it needs its real path there.
  programs_.push_back(choice_.wrapper.empty() ? choice_.toolkit.nvcc.string() : choice_.wrapper);
}

Words Plan::command() const {
  Words words = programs_;
  append(words, rendered_.arguments);
  return words;
}

Variables Plan::variables() const {
  Variables variables;
  if (rendered_.clears_prepend_flags && !call_.prepend_flags.empty()) variables.push_back({"NVCC_PREPEND_FLAGS", {}});
  if (rendered_.clears_append_flags && !call_.append_flags.empty()) variables.push_back({"NVCC_APPEND_FLAGS", {}});
  // An empty NVCC_CCBIN is fatal from CUDA 12.6 on.
  const char* ccbin = std::getenv("NVCC_CCBIN");
  if (line_ && ccbin != nullptr && *ccbin == '\0') variables.push_back({"NVCC_CCBIN", {}});
  if (!choice_.wrapper.empty()) variables.push_back({kBehindWrapperVariable, choice_.toolkit.nvcc});
  return variables;
}

std::optional<Targets> Plan::targets() const {
  if (!line_ || choice_.toolkit.archs.empty() || phase_of(*line_) < Phase::ptx) return std::nullopt;
  const bool native = line_->has(Id::arch) && line_->last(Id::arch)->value == "native";
  return built_targets(*line_, choice_.toolkit, native ? context_.local_hardware().gpus : Gpus());
}

bool Plan::serves(const Targets& targets, Gpu gpu) const {
  const Hardware& hardware = context_.target_hardware();
  const Version version = choice_.toolkit.version;
  return hardware.runs_programs_of(version) && shim::serves(targets, gpu, hardware.compiles_ptx_of(version));
}

bool Plan::may_use_ptx_of_objects() const {
  return line_ && links_objects_only(*line_) && context_.target_hardware().compiles_ptx_of(choice_.toolkit.version);
}

Gpus Plan::unserved_gpus() const {
  // A plain link leaves the code of its objects as it is.
  const bool decides =
      line_ && (compiles_cuda(*line_) || phase_of(*line_) == Phase::device_link || line_->has(Id::dlto));
  const auto built = decides && !may_use_ptx_of_objects() ? targets() : std::nullopt;
  if (!built) return {};
  Gpus gpus = context_.target_hardware().gpus;
  std::erase_if(gpus, [&](Gpu gpu) { return serves(*built, gpu); });
  return gpus;
}

}  // namespace shim
