#pragma once

#include <functional>

#include "nvcc_shim/toolkits/toolkit_finder.hpp"

namespace shim {

/// What may decide the toolkit. The arguments of a call are never among it.
struct ToolkitWishes {
  /// The view that the shim was called through, and its nvcc.
  Path view;
  Path view_nvcc;
  /// The `toolkit` setting and where it came from.
  std::string setting;
  std::string setting_origin;
  /// A setting in a file is a standing default, which a view may differ from.
  bool setting_is_from_file = false;
  /// The nvcc that `nvcc-shim use` made the default.
  Path default_nvcc;
  /// Whether headers and libraries switch too, so that another major version is safe.
  bool switches_whole_toolkit = false;
  /// The CUDA version of the PyTorch that the build uses. Asked only if nothing else decides.
  std::function<std::optional<Version>()> pytorch_cuda;
  std::function<const Hardware&()> hardware;
};

struct ToolkitChoice {
  Toolkit toolkit;
  /// What decided, for people.
  std::string reason;
  /// The wrapper script on PATH that the user's line would have run, if any. It may add flags.
  std::string wrapper{};
};

/// Follows the order in docs/toolkits.md. Throws Error when there is no toolkit to choose.
ToolkitChoice choose_toolkit(const ToolkitWishes& wishes, const ToolkitSource& source);

/// "12.4" in 12.4, cuda-12.4 or v12.4. Empty for a path or any other text.
std::string release_number_in(std::string_view setting);

/// The toolkit that serves `hardware` best among those that pass `test`; of equals, the newest and most complete.
const Toolkit* best_toolkit(const std::vector<Toolkit>& toolkits, const Hardware& hardware,
                            const std::function<bool(const Toolkit&)>& test);

}  // namespace shim
