#include "nvcc_shim/machine/local_machine.hpp"

#include "nvcc_shim/machine/host_probe.hpp"
#include "nvcc_shim/machine/nvcc_probe.hpp"
#include "nvcc_shim/machine/runtime_dirs.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {
namespace {

constexpr std::chrono::minutes kCompileDeadline{2};

/// Runs nvcc with its temporary files in a directory that goes even if it is killed.
Outcome run_nvcc(const Toolkit& toolkit, const Words& arguments, const TemporaryDirectory& scratch) {
  Command command = nvcc_command(toolkit.nvcc, arguments);
  command.variables.push_back({"TMPDIR", scratch.path()});
  command.deadline = kCompileDeadline;
  return capture(command);
}

Outcome compile_empty_file(const Toolkit& toolkit, Words arguments) {
  try {
    const TemporaryDirectory scratch;
    const auto source = scratch.path() + "/empty.cu";
    append(arguments, Words{"-c", source, "-o", scratch.path() + "/empty.o"});
    return replace_file(source, "\n", 0600) ? run_nvcc(toolkit, arguments, scratch) : Outcome();
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

bool LocalMachine::exists(const std::string& path) { return shim::exists(path); }
bool LocalMachine::is_directory(const std::string& path) { return shim::is_directory(path); }
bool LocalMachine::is_same_file(const std::string& a, const std::string& b) { return shim::is_same_file(a, b); }

Words LocalMachine::names_in(const std::string& directory) { return shim::names_in(directory); }

std::optional<OptionsFile> LocalMachine::read_file(const std::string& path, size_t limit) {
  auto file = shim::read_file(path, limit, true);
  if (!file) return std::nullopt;
  const bool lasting = file->info.is_regular() || file->text.empty();
  return OptionsFile{std::move(file->text), lasting};
}

const std::vector<Toolkit>& LocalMachine::installed_toolkits() {
  if (!toolkits_) toolkits_ = finder_.for_advice();
  return *toolkits_;
}

HostCompiler LocalMachine::host_compiler(const std::string& name) {
  const auto [entry, is_new] = compilers_.try_emplace(name);
  if (is_new) entry->second = inspect_host_compiler(name, toolkit_, cache_);
  return entry->second;
}

Words LocalMachine::host_compiler_candidates(const std::string& processor) {
  return find_host_compilers(processor, toolkit_);
}

std::string LocalMachine::processor() { return host_processor(); }

bool LocalMachine::nvcc_knows(const std::string& option) {
  const auto key = concat("option ", toolkit_.nvcc, " ", stamp_of(file_info(toolkit_.nvcc)), " ", option);
  const Words answer = cache_.get(key, [&](Probed& probed) {
    const Outcome outcome = capture(nvcc_command(toolkit_.nvcc, {option}));
    if (!outcome.is_conclusive()) probed.expires_in(kRetrySeconds);
    // With no input file, even an option that it knows ends in one of these errors.
    const bool knows = !outcome.is_conclusive() ||
                       contains_any(outcome.output, {"No input files", "argument expected", "host compiler"});
    return Words{knows ? "yes" : "no"};
  });
  return answer == Words{"yes"};
}

Machine::Verdict LocalMachine::compiles_empty_file(const HostCompiler& host, const Words& arguments) {
  Words line{"-ccbin", host.path};
  append(line, arguments);
  const auto key = concat("trial ", toolkit_.nvcc, " ", describe(host), "\n", join(line, "\n"));
  const Words answer = cache_.get(key, [&](Probed& probed) {
    for (const std::string& dependency : Words{toolkit_.nvcc, host.path, "$CPATH", "$CPLUS_INCLUDE_PATH"}) {
      probed.depends_on(dependency);
    }
    const Outcome outcome = compile_empty_file(toolkit_, line);
    if (!outcome.succeeded()) probed.expires_in(outcome.is_conclusive() ? kDoubtFailureSeconds : kRetrySeconds);
    return outcome.is_conclusive() ? Words{outcome.succeeded() ? "yes" : "no"} : Words();
  });
  if (answer.empty()) return Verdict::unknown;
  return answer.front() == "yes" ? Verdict::yes : Verdict::no;
}

std::string LocalMachine::preprocessing_errors(const Words& arguments) {
  const TemporaryDirectory scratch;
  Words line{"-M"};
  append(line, arguments);
  const Outcome outcome = run_nvcc(toolkit_, line, scratch);
  return outcome.succeeded() ? "" : outcome.output;
}

std::optional<int> LocalMachine::headers_major(const std::string& directory) { return headers_major_in(directory); }

std::optional<int> LocalMachine::runtime_major(const std::string& directory) { return runtime_major_in(directory); }

Words LocalMachine::default_library_dirs() {
  Words directories;
  append(directories, split(env("LIBRARY_PATH"), ":"));
  append(directories, system_library_dirs());
  return directories;
}

}  // namespace shim
