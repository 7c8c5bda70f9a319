// The compatibility features, which the `compat` setting lists by name. docs/compatibility.md describes them.
#pragma once

#include <span>

#include "nvcc_shim/cuda/version.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

struct Feature {
  /// Stable: users write it in the `compat` setting.
  std::string_view name;
  /// What follows a colon after the name, as in include:cfloat; empty if nothing does.
  std::string_view parameter{};
  /// Whether the `legacy` setting turns it on.
  bool is_legacy = false;
  /// The oldest toolkit that needs it. With an older one it does nothing.
  Version since{};
  /// Whether it has a folder of headers, which goes first on the include path of nvcc and of the host compiler.
  bool has_headers = false;
  /// Blank-separated flags for nvcc, and for the host compiler on C and on C++ source.
  std::string_view nvcc_flags{};
  std::string_view c_flags{};
  std::string_view cxx_flags{};
  /// Options of nvcc, as --name=value, that apply only if the line does not set them itself.
  std::string_view nvcc_defaults{};
  /// Blank-separated flags for the compiler driver when it links.
  std::string_view link_flags{};
  /// Whether it acts on a link, and so needs no object to be compiled again.
  bool is_for_links = false;
  /// Whether it acts on the tools around the compilers, and so only when the build's command starts.
  bool is_for_tools = false;
  /// Whether it must also reach the files that the build gives to gcc, g++ or clang itself.
  bool reaches_host = false;
  /// Blank-separated globs. An object that was compiled without the feature and uses such a symbol must be compiled
  /// again, and * alone means every object. A feature that only declares what was missing has none.
  std::string_view outdates{};
};

std::span<const Feature> all_features();

/// The feature of an entry of the `compat` setting, such as "nvtx", "include:cfloat" or "old-warps@src/sum.cu"; null if
/// there is none.
const Feature* find_feature(std::string_view entry);

/// `entry` limited to one source file, which is named by its path from `project` if it lies below that.
std::string limited_to_file(std::string_view entry, const Path& source, const Path& project);

/// The features that are turned on.
struct Features {
  /// Entries of the `compat` setting.
  Words entries;
  /// Holds one folder of headers for each feature.
  Path directory;
  /// The libraries of the toolkit and those that were added to it, in a place that lasts. Set only for a link.
  Path cuda_libraries{};

  /// An entry that is limited to a file counts for these two only in the result of `for_files`.
  bool has(std::string_view name) const;
  /// The parameter of each entry of one feature.
  Words parameters(std::string_view name) const;

  /// The entries that apply to a call with these sources and outputs, without their limits.
  Features for_files(const Paths& files) const;
  bool acts_on_links() const;
  /// Turns on the group of features that the `legacy` setting stands for.
  void add_legacy();
  Path folder_of(std::string_view name) const;
};

}  // namespace shim
