#pragma once

#include <doctest/doctest.h>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/messages.hpp"

namespace shim::test {

/// A directory that is also the home of a machine with no toolkit, for as long as it lasts.
class Scratch {
 public:
  Scratch() {
    Variables variables{{"NVCC_SHIM_TOOLKIT", path("none")}, {"NVCC_SHIM_SEARCH", path("none")},
                        {"NVCC_SHIM_GPUS", "9.0"},           {"NVCC_SHIM_DRIVER", "13.0"},
                        {"NVCC_SHIM_VERBOSITY", "quiet"},    {"LANGUAGE", "C"},
                        {"PATH", "/usr/bin:/bin"},           {"CUDA_HOME", {}}};
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
      variables.push_back({name, path("home")});
    }
    for (const Variable& variable : variables) {
      const char* value = std::getenv(variable.name.c_str());
      before_.push_back({variable.name, value == nullptr ? std::nullopt : std::optional<std::string>(value)});
    }
    set_variables(variables);
    set_verbosity(Verbosity::quiet);
  }
  ~Scratch() { set_variables(before_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  Path path(std::string_view name) const { return real_path(directory_.path()) / name; }

  Path write(std::string_view name, std::string_view text) const {
    make_directories(path(name).parent_path(), 0700);
    REQUIRE(replace_file(path(name), text, 0600));
    return path(name);
  }

  std::string read(std::string_view name) const {
    const auto file = read_file(path(name), size_t{1} << 20);
    return file ? file->text : "(missing)";
  }

 private:
  TemporaryDirectory directory_;
  Variables before_;
};

}  // namespace shim::test
