#include "nvcc_shim/launch/find_build.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using Found = std::optional<FoundBuild>;

Words as_script(const std::string& script) { return {"sh", "-c", script}; }

std::string lowered_text(const Path& file) { return to_lower_copy(read_text(file)); }

/// `build`, unless the project keeps something else there. `sign` is a file that shows a tree of the same tool.
std::string tree_for(const Path& directory, std::string_view sign) {
  const Path usual = directory / "build";
  const bool is_free = !path_exists(usual) || (directory_exists(usual) && names_in(usual).empty());
  return is_free || path_exists(usual / sign) ? "build" : "build-nvcc-shim";
}

Found python_build(const Path& directory) {
  const bool has_back_end = contains(lowered_text(directory / "pyproject.toml"), "[build-system]");
  if (!has_back_end && !path_exists(directory / "setup.py")) return std::nullopt;
  const char* python = find_program("python") ? "python" : "python3";
  return FoundBuild{has_back_end ? "pyproject.toml" : "setup.py",
                    {python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", "."},
                    "that makes a wheel in dist; to install the package instead: nvcc-shim fix -- pip install ."};
}

Found cmake_build(const Path& directory) {
  if (!path_exists(directory / "CMakeLists.txt")) return std::nullopt;
  const std::string tree = path_exists(directory / "CMakeCache.txt") ? "." : tree_for(directory, "CMakeCache.txt");
  return FoundBuild{"CMakeLists.txt",
                    as_script(fmt::format("cmake -S . -B {0} && cmake --build {0} --parallel $(nproc)", tree))};
}

Found meson_build(const Path& directory) {
  if (!path_exists(directory / "meson.build")) return std::nullopt;
  return FoundBuild{"meson.build",
                    as_script(fmt::format("{{ test -e {0}/build.ninja || meson setup {0}; }} && ninja -C {0}",
                                          tree_for(directory, "meson-private")))};
}

/// One job at a time, since old makefiles often lack the dependencies that several would need.
Found make_build(const Path& directory) {
  for (const char* name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (path_exists(directory / name) && !contains(lowered_text(directory / name), "cmake generated file")) {
      return FoundBuild{name, {"make"}};
    }
  }
  return std::nullopt;
}

Found autotools_build(const Path& directory) {
  const auto script = [&](const std::string& name) { return (is_program(directory / name) ? "./" : "sh ./") + name; };
  // The user's own run of configure has their options.
  if (path_exists(directory / "config.status")) return make_build(directory);
  if (path_exists(directory / "configure")) return FoundBuild{"configure", as_script(script("configure") + " && make")};
  if (!path_exists(directory / "configure.ac") && !path_exists(directory / "configure.in")) return std::nullopt;
  const std::string generate = path_exists(directory / "autogen.sh") ? script("autogen.sh") : "autoreconf --install";
  return FoundBuild{path_exists(directory / "configure.ac") ? "configure.ac" : "configure.in",
                    as_script(generate + " && ./configure && make")};
}

/// Of several ways to build a project, one whose file speaks of CUDA wins.
Found build_in(const Path& directory) {
  if (path_exists(directory / "CMakeCache.txt") && !path_exists(directory / "CMakeLists.txt")) {
    return FoundBuild{"CMakeCache.txt", {"cmake", "--build", "."}};
  }
  Found first;
  for (const auto find : {python_build, cmake_build, meson_build, autotools_build, make_build}) {
    Found found = find(directory);
    if (!found) continue;
    const std::string text =
        lowered_text(directory / found->evidence) + (find == python_build ? lowered_text(directory / "setup.py") : "");
    if (contains_any(text, {"cuda", "nvcc"})) return found;
    if (!first) first = found;
  }
  return first;
}

}  // namespace

FoundBuild find_build(const Path& directory) {
  if (const Found found = build_in(directory)) return *found;
  Words inner = names_in(directory);
  std::erase_if(inner, [&](const std::string& name) {
    return !directory_exists(directory / name) || !build_in(directory / name);
  });
  std::ranges::sort(inner);
  const std::string help =
      inner.empty() ? "name the command that builds the project, as in: nvcc-shim fix -- ./build.sh"
                    : fmt::format("a folder here has one: cd {} && nvcc-shim fix", shell_quote(inner.front()));
  throw Error("this directory has no build of CMake, make, autotools, Meson or a Python package\nhelp: " + help);
}

}  // namespace shim
