#include "nvcc_shim/app/commands/build_environment.hpp"
#include "nvcc_shim/app/commands/command.hpp"
#include "nvcc_shim/app/commands/output.hpp"
#include "nvcc_shim/app/json.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string for_sh(const Variable& variable) {
  if (!variable.value) return concat("unset ", variable.name, ";\n");
  return concat("export ", variable.name, "=", shell_quote(*variable.value), ";\n");
}

std::string for_fish(const Variable& variable) {
  if (!variable.value) return concat("set -e ", variable.name, ";\n");
  return concat("set -gx ", variable.name, " '", replace_all(replace_all(*variable.value, "\\", "\\\\"), "'", "\\'"),
                "';\n");
}

}  // namespace

int env_command(const Context& context, const Request& request) {
  const std::string shell = request.has("shell") ? request.values("shell").back() : "sh";
  if (!is_one_of(shell, {"sh", "bash", "zsh", "fish"})) {
    throw Error(concat(in_quotes(shell), " is not a shell that env knows. Use --shell sh or --shell fish."));
  }
  Json object = Json::object();
  std::string text;
  for (const Variable& variable : build_environment(context, context.toolkit_for_build({}).toolkit)) {
    object[variable.name] = variable.value ? Json(*variable.value) : Json();
    text += shell == "fish" ? for_fish(variable) : for_sh(variable);
  }
  print(request.has("json") ? to_text(object) + "\n" : text);
  return 0;
}

}  // namespace shim
