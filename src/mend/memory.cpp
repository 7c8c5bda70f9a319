#include "nvcc_shim/mend/memory.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/file_lock.hpp"
#include "nvcc_shim/settings/settings.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {
namespace {

constexpr std::string_view kRecipeFile = "remedies.json";

using Strings = std::map<std::string, std::string>;

bool is_gone(const std::string& value) { return value.starts_with('/') && !path_exists(before(value, ":")); }

bool is_usable(const std::string& name, const std::string& value, const ToolkitFinder& finder) {
  if (name == "toolkit" && !contains(value, "/")) {
    return std::ranges::any_of(finder.installed(),
                               [&](const Toolkit& toolkit) { return to_string(toolkit.version) == value; });
  }
  try {
    Settings().set(name, {value, ""});
    return !is_gone(value);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Memory::Memory(Path project) : project_(std::move(project)) {
  const Path state = xdg_directory("XDG_STATE_HOME", ".local/state");
  if (!state.empty()) directory_ = state / "builds" / stable_hash(project_.native());
}

void Memory::create() const {
  if (!directory_.empty() && make_directories(directory_, 0700) && is_writable(directory_)) return;
  throw Error(
      "there is no place in which `fix` can keep its record of the build\nhelp: set XDG_STATE_HOME to a writable "
      "directory");
}

Json Memory::stored() const {
  const auto content = directory_.empty() ? std::nullopt : read_file(file(kRecipeFile), size_t{64} << 20);
  // It decides what programs run, so it counts only if no other user could have written it.
  return content && content->info.is_private() ? Json::parse(content->text, nullptr, false) : Json();
}

Recipe Memory::recipe() const {
  try {
    const Json json = stored();
    return {json.at("settings").get<Strings>(), json.at("mounts").get<Words>(), json.at("variables").get<Strings>()};
  } catch (const Json::exception&) {
    return {};
  }
}

Recipe Memory::usable_recipe(const ToolkitFinder& finder) const {
  Recipe usable = recipe();
  Words features = usable.features();
  const auto is_uninstalled = [](const std::string& entry) {
    return entry.starts_with("package:") && !StorePart{{}, std::string(after(entry, ":"))}.is_whole();
  };
  if (std::erase_if(features, is_uninstalled) > 0) usable.settings["compat"] = join(features, ",");
  if (features.empty()) usable.settings.erase("compat");
  std::erase_if(usable.settings,
                [&](const auto& setting) { return !is_usable(setting.first, setting.second, finder); });
  std::erase_if(usable.variables, [](const auto& variable) { return is_gone(variable.second); });
  return usable;
}

void Memory::save(const Recipe& recipe) const {
  const Json json{{"format", 1},
                  {"directory", project_.native()},
                  {"settings", recipe.settings},
                  {"mounts", recipe.mounts},
                  {"variables", recipe.variables}};
  replace_file(file(kRecipeFile), to_text(json) + "\n", 0600);
}

void Memory::add(const Findings& mended) const {
  const FileLock lock(file("remedies.lock"));
  Recipe found = recipe();
  for (const Finding& finding : mended) {
    for (const Remedy& remedy : finding.remedies) found.add(remedy);
  }
  save(found);
}

void Memory::restore_dates() const {
  constexpr int64_t kSecond = 1'000'000'000;
  constexpr int64_t kDateOf1982 = 400'000'000 * kSecond;
  const Json json = stored();
  if (!json.contains("stale_files")) return;
  for (const auto& entry : json["stale_files"].items()) {
    const auto info = file_info(entry.key());
    if (!entry.value().is_number_integer() || !info || info->modified_ns != kDateOf1982) continue;
    const auto date = entry.value().get<int64_t>();
    const timespec times[] = {{0, UTIME_OMIT}, {date / kSecond, date % kSecond}};
    ::utimensat(AT_FDCWD, entry.key().c_str(), times, 0);
  }
}

Recipe recipe_in_force(const Recipe& found, const Recipe& given) {
  Recipe earlier = found;
  // The GPU that was named last time gives way to one that is named now.
  if (!env(variable_for("gpus").c_str()).empty()) earlier.settings.erase("gpus");
  return earlier.under(given);
}

}  // namespace shim
