#pragma once

#include <map>

#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/cuda/version.hpp"
#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// What `fix` tells each compiler call of an attempt. It is a file that lasts as long as the attempt.
struct Supervision {
  Path project;
  Path view;
  Words command{};
  /// The settings that the user gave.
  std::map<std::string, std::string> given{};
  /// The CUDA version of the PyTorch that binds the build, if one does.
  std::optional<Version> pytorch{};
  /// The user's own LD_LIBRARY_PATH.
  Words library_path{};

  /// Nothing unless `fix` is running, and this is the outermost call of the shim in its build.
  static std::optional<Supervision> of_this_call();
  bool write(const Path& file) const;

  /// The settings under which a call of this build runs with `recipe`. Throws Error.
  const Context& context_for(const Recipe& recipe) const;
  mutable std::map<std::map<std::string, std::string>, std::shared_ptr<Context>> contexts{};
};

}  // namespace shim
