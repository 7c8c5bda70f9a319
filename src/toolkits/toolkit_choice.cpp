#include "nvcc_shim/toolkits/toolkit_choice.hpp"

#include <cstdlib>
#include <tuple>

#include "nvcc_shim/advice/needs.hpp"
#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/c_library.hpp"

namespace shim {
namespace {

/// What a toolkit must be better at to displace the one on PATH.
auto essentials(const Toolkit& toolkit, const Hardware& hardware) {
  const auto has_code = [&](Gpu gpu) { return toolkit.archs.machine_code_for(gpu).has_value(); };
  return std::tuple(toolkit.answered, hardware.runs_programs_of(toolkit.version),
                    std::ranges::count_if(hardware.gpus, has_code));
}

auto merit(const Toolkit& toolkit, const Hardware& hardware) {
  return std::tuple(essentials(toolkit, hardware), hardware.compiles_ptx_of(toolkit.version), toolkit.version,
                    toolkit.library_count);
}

bool has_version(const Toolkit& toolkit, const std::string& version) {
  return fmt::format("{}.", toolkit.full_version).starts_with(version + ".");
}

/// A toolkit that is missing is chosen as soon as it is installed, with no setting to change.
std::string how_to_get(const Remedy& remedy) {
  Recipe recipe;
  recipe.add(remedy);
  return remedy.downloads() ? recipe.install_command() : help_for(remedy);
}

class Chooser {
 public:
  Chooser(const ToolkitWishes& wishes, const ToolkitSource& source) : wishes_(wishes), source_(source) {}

  ToolkitChoice choose() const {
    if (!wishes_.view.empty()) return from_view();
    if (!wishes_.setting.empty()) return {from_setting(), wishes_.setting_origin};
    for (const char* variable : kRootVariables) {
      if (env(variable).empty()) continue;
      if (auto toolkit = source_.at(env(variable))) return {std::move(*toolkit), variable};
    }
    if (!wishes_.default_nvcc.empty()) return from_default();
    auto on_path = source_.first_on_path();
    if (const auto choice = for_pytorch(on_path)) return *choice;
    return on_path ? from_path(std::move(*on_path)) : newest();
  }

 private:
  std::string found() const { return list_toolkits(source_.installed()); }

  const Toolkit* best(const std::function<bool(const Toolkit&)>& test) const {
    return best_toolkit(source_.installed(), wishes_.hardware(), test);
  }

  ToolkitChoice from_view() const {
    auto toolkit = source_.at(wishes_.view_nvcc);
    if (!toolkit) {
      throw Error(
          fmt::format("the toolkit of this build, {}, is gone. {}\n"
                      "help: put it back, or build in a new directory under `nvcc-shim run`",
                      in_quotes(wishes_.view_nvcc), found()));
    }
    if (!wishes_.setting.empty() && !wishes_.setting_is_from_file && !setting_names(*toolkit)) {
      throw Error(
          fmt::format("{} is {}, but this build is tied to {} in {}\nhelp: unset it, or build in a new directory",
                      wishes_.setting_origin, in_quotes(wishes_.setting), name_of(*toolkit), toolkit->root));
    }
    return {std::move(*toolkit), fmt::format("the view {}", wishes_.view)};
  }

  bool setting_names(const Toolkit& toolkit) const {
    if (wishes_.setting == toolkit.root) return true;
    const std::string version = release_number_in(wishes_.setting);
    if (!version.empty()) return has_version(toolkit, version);
    const auto named = source_.at(wishes_.setting);
    return named && named->nvcc == toolkit.nvcc;
  }

  Toolkit from_setting() const {
    const std::string version = release_number_in(wishes_.setting);
    if (!version.empty()) {
      if (const Toolkit* toolkit = best([&](const Toolkit& t) { return has_version(t, version); })) return *toolkit;
    } else if (auto toolkit = source_.at(wishes_.setting)) {
      return std::move(*toolkit);
    }
    throw Error(fmt::format("no toolkit matches {} (from {}). {}\nhelp: {}", in_quotes(wishes_.setting),
                            wishes_.setting_origin, found(), help_for_missing(version)));
  }

  /// How to get the release that `number` names, if it names one.
  std::string help_for_missing(const std::string& number) const {
    const auto version = parse_version(number);
    if (!version) return "give a version, a toolkit's root or its nvcc";
    if (*version >= kFirstInstallable && contains(number, ".")) return how_to_get(Remedy::install_toolkit(*version));
    return how_to_get(major_version_remedy(version->major));
  }

  ToolkitChoice from_default() const {
    if (auto toolkit = source_.at(wishes_.default_nvcc)) {
      return {std::move(*toolkit), "the default set by `nvcc-shim use`"};
    }
    throw Error(fmt::format("the default toolkit, {}, is gone. {}\nhelp: choose another with `nvcc-shim use`",
                            in_quotes(wishes_.default_nvcc), found()));
  }

  std::optional<Version> pytorch_cuda() const { return wishes_.pytorch_cuda ? wishes_.pytorch_cuda() : std::nullopt; }

  /// The toolkit of PyTorch's major version that serves the GPUs and has the nearest minor version.
  std::optional<ToolkitChoice> for_pytorch(const std::optional<PathToolkit>& on_path) const {
    const auto cuda = pytorch_cuda();
    if (!cuda) return std::nullopt;
    const Hardware& hardware = wishes_.hardware();
    const auto rank = [&](const Toolkit& toolkit) {
      const bool is_on_path = on_path && on_path->toolkit.nvcc == toolkit.nvcc;
      return std::tuple(essentials(toolkit, hardware), -std::abs(toolkit.version.minor - cuda->minor), is_on_path,
                        merit(toolkit, hardware));
    };
    const Toolkit* nearest = nullptr;
    for (const Toolkit& toolkit : source_.installed()) {
      if (toolkit.version.major != cuda->major) continue;
      if (nearest == nullptr || rank(toolkit) > rank(*nearest)) nearest = &toolkit;
    }
    if (nearest == nullptr) return std::nullopt;
    if (on_path && on_path->toolkit.nvcc == nearest->nvcc) return ToolkitChoice{*nearest, "the first nvcc on PATH"};
    return ToolkitChoice{*nearest, "it matches the installed PyTorch"};
  }

  bool does_better(const Toolkit& a, const Toolkit& b) const {
    return essentials(a, wishes_.hardware()) > essentials(b, wishes_.hardware());
  }

  ToolkitChoice from_path(PathToolkit first) const {
    // A toolkit that did not answer this time must not lose a running build to another.
    if (first.toolkit.answered && !first.toolkit.suits(wishes_.hardware())) {
      const Toolkit* other = best([&](const Toolkit& toolkit) {
        return wishes_.switches_whole_toolkit || toolkit.version.major == first.toolkit.version.major;
      });
      if (other != nullptr && does_better(*other, first.toolkit)) {
        return {*other,
                fmt::format("it suits the GPU and driver better than {}, the first on PATH", name_of(first.toolkit))};
      }
    }
    const bool wrapped = first.toolkit.layout != Toolkit::Layout::debian && first.program != first.toolkit.nvcc &&
                         !is_same_file(first.program, first.toolkit.nvcc);
    return {std::move(first.toolkit), "the first nvcc on PATH", wrapped ? first.program.native() : ""};
  }

  ToolkitChoice newest() const {
    if (const Toolkit* toolkit = best([](const Toolkit&) { return true; })) {
      return {*toolkit, "the newest installed toolkit that suits the GPU and driver"};
    }
    const Needs needs{wishes_.hardware(), pytorch_cuda(), c_library_version()};
    throw Error(
        fmt::format("no CUDA toolkit was found on PATH, under CUDA_HOME or in the usual places\nhelp: {}\n"
                    "help: if there is one elsewhere, set NVCC_SHIM_TOOLKIT to its root",
                    how_to_get(toolkit_remedy(needs, {}))));
  }

  const ToolkitWishes& wishes_;
  const ToolkitSource& source_;
};

}  // namespace

std::string release_number_in(std::string_view setting) {
  const std::string text = to_lower_copy(std::string(setting));
  const auto number = text.substr(std::min(text.find_first_not_of("cudav-_ "), text.size()));
  return number.find_first_not_of("0123456789.") == std::string::npos ? number : "";
}

const Toolkit* best_toolkit(const std::vector<Toolkit>& toolkits, const Hardware& hardware,
                            const std::function<bool(const Toolkit&)>& test) {
  const Toolkit* best = nullptr;
  for (const Toolkit& toolkit : toolkits) {
    if (test(toolkit) && (best == nullptr || merit(toolkit, hardware) > merit(*best, hardware))) best = &toolkit;
  }
  return best;
}

ToolkitChoice choose_toolkit(const ToolkitWishes& wishes, const ToolkitSource& source) {
  return Chooser(wishes, source).choose();
}

}  // namespace shim
