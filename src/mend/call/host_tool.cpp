#include "nvcc_shim/mend/call/host_tool.hpp"

#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/driver/host_call.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// PyTorch's headers refuse such a line in their first error. The compiler would then add errors for minutes.
bool has_old_standard_for_pytorch(const Words& words, const BuildCall& call) {
  const auto is_old = [](const std::string& word) { return word.starts_with("-std=") && is_older_standard(word, 17); };
  const auto is_of_pytorch = [](const Path& directory) { return contains(directory.native(), "/torch/include"); };
  return std::ranges::any_of(words, is_old) && std::ranges::any_of(call.include_dirs, is_of_pytorch);
}

}  // namespace

HostTool::HostTool(Words command, bool is_bypass)
    : command_(std::move(command)), line_(read_host_line(command_)), is_bypass_(is_bypass) {
  call_ = {.program = command_.front(),
           .arguments = {command_.begin() + 1, command_.end()},
           .links = line_.links,
           .sources = line_.sources,
           .inputs = line_.links ? line_.inputs : Paths(),
           .outputs = line_.only_preprocesses ? Paths() : line_.outputs,
           .include_dirs = line_.include_dirs,
           .library_dirs = line_.library_dirs,
           .library_names = line_.links ? line_.library_names : Words()};
  if (is_bypass) call_.role = BuildCall::Role::bypass;
  complete(call_);
}

Try HostTool::run(const Context& context, const Variables& variables) {
  const bool has_features = !is_bypass_ && !context.policy().features.entries.empty();
  Words words = has_features ? with_features(command_, context, context.toolkit_for_call().toolkit) : command_;
  if (has_old_standard_for_pytorch(words, call_)) words.emplace_back("-Wfatal-errors");
  return run_held(words, variables);
}

bool HostTool::succeeds_in_trial(const Context& context, const Toolkit& toolkit) {
  const auto has_cuda = [](const Path& directory) { return path_exists(directory / "cuda_runtime_api.h"); };
  if (line_.tool != HostLine::Tool::driver || std::ranges::none_of(call_.include_dirs, has_cuda)) return false;
  const TemporaryDirectory scratch;
  Words words{command_.front(), "-fsyntax-only", fmt::format("-I{}/../include", lasting_libraries(context, toolkit))};
  for (size_t i = 1; i < command_.size(); ++i) {
    const bool takes_next = is_one_of(command_[i], {"-o", "-MF", "-MT", "-MQ"});
    if (!starts_with_any(command_[i], {"-o", "-M", "-Wp,-M"})) words.push_back(command_[i]);
    if (takes_next) ++i;
  }
  return succeeds_quietly(with_features(with_view_of(toolkit, words, context), context, toolkit), {}, scratch.path());
}

}  // namespace shim
