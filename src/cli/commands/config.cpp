#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/driver/json.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"

namespace shim {

int config_command(const Context& context, const Request& request) {
  Json settings = Json::object();
  Rows rows;
  size_t position = 0;
  for (const SettingInfo& info : setting_table()) {
    const auto setting = static_cast<Setting>(position++);
    SettingValue value = context.settings()[setting];
    if (const Policy policy = context.policy(); setting == Setting::host_compiler && !policy.host_compiler.empty()) {
      value = {policy.host_compiler, policy.host_compiler_origin};
    }
    settings[info.name] = {{"value", value.text}, {"origin", value.origin}};
    rows.push_back({info.name, value.text.empty() ? "-" : value.text, value.origin});
  }
  const Words files = settings_files(context.installation().prefix);
  Rows file_rows;
  for (const auto& file : files) file_rows.push_back({file, path_exists(file) ? "read" : "absent"});
  print(request.has("json")
            ? to_text({{"settings", settings}, {"files", files}}) + "\n"
            : fmt::format("{}\n{}{}\n{}", heading("Settings:"), table(rows), heading("Files:"), table(file_rows)));
  return 0;
}

}  // namespace shim
