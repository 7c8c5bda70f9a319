#include "nvcc_shim/mend/call/host_tool.hpp"

#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/driver/host_call.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

/// PyTorch's headers refuse such a line in their first error. The compiler would then add errors for minutes.
bool has_old_standard_for_pytorch(const Words& words, const BuildCall& call) {
  const auto is_old = [](const std::string& word) { return word.starts_with("-std=") && is_older_standard(word, 17); };
  return std::ranges::any_of(words, is_old) && call.includes_pytorch();
}

}  // namespace

HostTool::HostTool(Words command, bool is_bypass)
    : command_(std::move(command)), line_(read_host_line(command_)), is_bypass_(is_bypass) {
  call_ = {line_, is_bypass ? BuildCall::Role::bypass : BuildCall::Role::builds, command_.front()};
  call_.arguments.assign(command_.begin() + 1, command_.end());
  if (line_.only_preprocesses) call_.outputs.clear();
  if (!line_.links) {
    call_.inputs.clear();
    call_.library_names.clear();
  }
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
