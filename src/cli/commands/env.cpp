#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/driver/json.hpp"
#include "nvcc_shim/launch/environment.hpp"
#include "nvcc_shim/launch/feature_environment.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string for_sh(const Variable& variable) {
  if (!variable.value) return fmt::format("unset {};\n", variable.name);
  return fmt::format("export {}={};\n", variable.name, shell_quote(*variable.value));
}

std::string for_fish(const Variable& variable) {
  if (!variable.value) return fmt::format("set -e {};\n", variable.name);
  return fmt::format("set -gx {} '{}';\n", variable.name,
                     replace_all_copy(replace_all_copy(*variable.value, "\\", "\\\\"), "'", "\\'"));
}

}  // namespace

int env_command(const Context& context, const Request& request) {
  const std::string shell = request.has("shell") ? request.values("shell").back() : "sh";
  if (!is_one_of(shell, {"sh", "bash", "zsh", "fish"})) {
    throw Error(
        fmt::format("{} is not a shell that env knows\nhelp: use --shell sh or --shell fish", in_quotes(shell)));
  }
  Json object = Json::object();
  std::string text;
  Variables variables = build_environment(context, context.toolkit_for_build().toolkit);
  // The variables for features build on those before, and replace some.
  set_variables(variables);
  for (const Variable& later : feature_environment(context)) {
    std::erase_if(variables, [&](const Variable& earlier) { return earlier.name == later.name; });
    variables.push_back(later);
  }
  for (const Variable& variable : variables) {
    object[variable.name] = variable.value ? Json(*variable.value) : Json();
    text += shell == "fish" ? for_fish(variable) : for_sh(variable);
  }
  print(request.has("json") ? to_text(object) + "\n" : text);
  return 0;
}

}  // namespace shim
