#include "nvcc_shim/driver/context.hpp"

#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/toolkits/c_library.hpp"
#include "nvcc_shim/toolkits/gpu_probe.hpp"
#include "nvcc_shim/toolkits/pytorch.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {

Context::Context(Installation installation, const Flags& flags)
    : installation_(std::move(installation)),
      settings_(load_settings(installation_.prefix, flags,
                              installation_.view.empty() ? Path() : recipe_file_of(installation_.view))),
      cache_(xdg_directory("XDG_CACHE_HOME", ".cache")),
      finder_(cache_, settings_.search(), installation_.prefix) {
  set_verbosity(settings_.verbosity());
}

const Hardware& Context::local_hardware() const {
  if (!local_hardware_) local_hardware_ = detect_hardware(cache_);
  return *local_hardware_;
}

const Hardware& Context::target_hardware() const {
  if (target_hardware_) return *target_hardware_;
  const auto gpus = settings_.gpus();
  const auto driver = settings_.driver();
  return target_hardware_.emplace(
      Hardware{gpus ? *gpus : local_hardware().gpus, driver ? driver : local_hardware().driver});
}

bool Context::legacy() const {
  return settings_.is_on(Setting::legacy) || (installation_.marker && installation_.marker->legacy);
}

Policy Context::policy() const {
  Policy policy;
  policy.arch_mode = settings_.arch_mode();
  policy.gpus_listed = !is_one_of(settings_.text(Setting::gpus), {"auto", "none"});
  const SettingValue& host = settings_[Setting::host_compiler];
  policy.host_compiler = host.text.empty() ? trim(env("CUDAHOSTCXX")) : host.text;
  policy.host_compiler_origin = host.text.empty() ? "CUDAHOSTCXX" : host.origin;
  policy.nvcc_ccbin = env("NVCC_CCBIN");
  policy.cxx = env("CXX");
  policy.features.entries = settings_.compat();
  if (legacy()) policy.features.add_legacy();
  policy.features.directory = installation_.compat_dir();
  policy.skip = settings_.skip();
  policy.is_supervised = !env(kSupervisionVariable).empty();
  return policy;
}

void Context::set_build_command(Words command) { build_command_ = std::move(command); }

const std::optional<PyTorch>& Context::pytorch() const {
  if (!pytorch_) pytorch_.emplace(build_command_ ? find_pytorch(*build_command_) : std::nullopt);
  return *pytorch_;
}

Needs Context::needs() const {
  return {target_hardware(), pytorch() ? pytorch()->cuda : std::nullopt, c_library_version()};
}

ToolkitWishes Context::wishes() const {
  ToolkitWishes wishes;
  wishes.view = installation_.view;
  if (const auto& marker = installation_.marker) {
    (marker->is_default() ? wishes.default_nvcc : wishes.view_nvcc) = marker->nvcc;
  }
  const SettingValue& setting = settings_[Setting::toolkit];
  wishes.setting = setting.text;
  wishes.setting_origin = setting.origin;
  wishes.setting_is_from_file = setting.layer == SettingValue::Layer::file;
  wishes.hardware = [this]() -> const Hardware& { return target_hardware(); };
  return wishes;
}

ToolkitChoice Context::toolkit_for_build() const {
  ToolkitWishes whole = wishes();
  whole.switches_whole_toolkit = true;
  whole.pytorch_cuda = [this] { return pytorch() ? pytorch()->cuda : std::nullopt; };
  return choose_toolkit(whole, finder_);
}

}  // namespace shim
