#include "nvcc_shim/mend/call/supervision.hpp"

#include "nvcc_shim/driver/call_log.hpp"
#include "nvcc_shim/driver/nesting.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/json.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"

namespace shim {

std::optional<Supervision> Supervision::of_this_call() {
  const std::string_view path = env(kSupervisionVariable);
  if (path.empty() || !env(kDepthVariable).empty() || !env(kProbeVariable).empty()) return std::nullopt;
  const auto file = read_file(path, size_t{16} << 20);
  if (!file) return std::nullopt;
  // Unlike JSON's text, CBOR keeps paths that are not UTF-8.
  const Json json = Json::from_cbor(file->text);
  return Supervision{json.value("project", ""),
                     json.value("view", ""),
                     json.at("command"),
                     json.at("given"),
                     parse_version(json.value("pytorch", "")),
                     json.at("library_path")};
}

const Context& Supervision::context_for(const Recipe& recipe) const {
  auto& context = contexts[recipe.settings];
  if (context) return *context;
  Flags flags(recipe.settings.begin(), recipe.settings.end());
  // The view decides that.
  std::erase_if(flags, [](const auto& flag) { return flag.first == "toolkit"; });
  context = std::make_shared<Context>(installation_of(view / "bin/nvcc"), flags);
  return *context;
}

bool Supervision::write(const Path& file) const {
  std::string bytes;
  Json::to_cbor({{"project", project.native()},
                 {"view", view.native()},
                 {"command", command},
                 {"given", given},
                 {"pytorch", pytorch ? to_string(*pytorch) : ""},
                 {"library_path", library_path}},
                bytes);
  return replace_file(file, bytes, 0600);
}

}  // namespace shim
