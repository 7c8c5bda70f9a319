#include "nvcc_shim/os/environment.hpp"

#include <sys/utsname.h>

#include <cstdlib>

#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

utsname system_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

}  // namespace

std::string_view env(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void set_variables(const Variables& variables) {
  for (const auto& [name, value] : variables) {
    if (value) {
      ::setenv(name.c_str(), value->c_str(), 1);
    } else {
      ::unsetenv(name.c_str());
    }
  }
}

Variable with_first(const char* name, const Paths& first, const std::function<bool(const Path&)>& is_outdated) {
  // Without PATH, programs are looked for in the usual places, which must stay.
  Words entries = std::string_view(name) == "PATH" && env(name).empty() ? search_path() : entries_of_list(env(name));
  std::erase_if(entries, is_outdated);
  entries.insert(entries.begin(), first.begin(), first.end());
  return {name, list_of_entries(entries)};
}

std::string xdg_directory(const char* variable, std::string_view fallback) {
  if (env(variable).starts_with('/')) return fmt::format("{}/nvcc-shim", env(variable));
  return env("HOME").starts_with('/') ? fmt::format("{}/{}/nvcc-shim", env("HOME"), fallback) : "";
}

std::string host_name() { return system_names().nodename; }
std::string host_processor() { return system_names().machine; }

}  // namespace shim
