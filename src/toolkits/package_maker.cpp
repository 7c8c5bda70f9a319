#include "nvcc_shim/toolkits/package_maker.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "nvcc_shim/compat/package_prefix.hpp"
#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/json.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"

namespace shim {
namespace {

constexpr size_t kMaxRecordOfPackage = size_t{64} << 20;

/// The files of the conda packages that `specs` name, by their paths from `root`.
Words files_of(const Words& specs, const Path& root) {
  Words names;
  for (const auto& spec : specs) names.push_back(spec.substr(0, spec.find_first_of("=<>[")));
  Words files;
  for (const auto& record : glob(escape_pattern(root.native()) + "/conda-meta/*.json")) {
    const Json json = Json::parse(read_text(record, kMaxRecordOfPackage), nullptr, false);
    if (json.is_object() && has(names, json.value("name", ""))) append(files, json.value("files", Words()));
  }
  return files;
}

/// The last number of libstdc++.so.6.0.30, which grows with each release.
int cxx_library_release(const Path& directory) {
  return parse_number(after(real_path(directory / "libstdc++.so.6").filename().native(), ".so.6.0.")).value_or(0);
}

class ShownPrefix {
 public:
  explicit ShownPrefix(const Path& root) : root_(root), shown_(root / kShownFolder) {
    for (const char* folder : {"include", "lib"}) std::filesystem::create_directories(shown_ / folder);
  }

  void link(const Path& file, const Path& name) const {
    std::filesystem::create_directories((shown_ / name).parent_path());
    std::error_code taken;
    std::filesystem::create_symlink(root_ / file, shown_ / name, taken);
  }

  void show(const Path& file) const {
    if (file.extension() == ".pc") return write_leading_here(file);
    link(file, file);
    if (file.parent_path() == "lib" && contains(file.native(), ".so")) show_needs_of(file);
  }

  /// For source that includes <Eigen/Core>, and leaves the folder eigen3 to a flag that names another machine's.
  void show_headers_in(const Path& folder) const {
    for (const auto& name : names_in(root_ / "include" / folder)) {
      link("include" / folder / name, Path("include") / name);
    }
  }

  /// A library finds more of its own in folders beside it.
  void show_library_folders() const {
    for (const auto& name : names_in(root_ / "lib")) {
      const bool is_searched = is_one_of(name, {"cmake", "pkgconfig", "gcc"}) || name.starts_with("python");
      if (!is_searched && directory_exists(root_ / "lib" / name)) link("lib/" + name, "lib/" + name);
    }
  }

 private:
  /// These get the names that the loader asks for, and so -lNAME does not find them.
  void show_needs_of(const Path& library) const {
    for (const auto& name : read_binary(root_ / library).value_or(Binary()).needed_libraries) {
      const Path needed = Path("lib") / base_name(name);
      if (!path_exists(root_ / needed) || path_exists(shown_ / needed) || is_newer_on_the_system(name)) continue;
      show(needed);
    }
  }

  /// The compiler's own libraries serve what any older compiler built, so the newest must be loaded.
  bool is_newer_on_the_system(std::string_view library) const {
    if (!starts_with_any(library, {"libstdc++.", "libgcc_s.", "libgomp."})) return false;
    const int own = cxx_library_release(root_ / "lib");
    const auto is_newer = [&](const std::string& directory) { return cxx_library_release(directory) >= own; };
    return std::ranges::any_of(system_library_dirs(), is_newer);
  }

  void write_leading_here(const Path& file) const {
    const std::string text = replace_all_copy(read_text(root_ / file), root_.native(), shown_.native());
    // Only a static link needs these, and pkg-config fails if it cannot find them.
    const std::string without_private = replace_all_copy(text, "\nRequires.private", "\n#Requires.private");
    const Path directory = shown_ / "lib/pkgconfig";
    if (make_directories(directory, 0755) && replace_file(directory / file.filename(), without_private, 0644)) return;
    throw Error(
        fmt::format("cannot write in {}: {}\nhelp: make room there", in_quotes(directory), last_system_error()));
  }

  Path root_;
  Path shown_;
};

bool is_for_builds(const std::string& file, std::string_view name) {
  const OtherPackage& package = *find_other_package(name);
  if (name.starts_with("python-")) return file.starts_with("include/");
  if (file.starts_with("bin/")) return name.starts_with(kUnlistedPrefix) || belongs_to(package, file);
  return starts_with_any(file, {"include/", "lib/", "share/"}) &&
         !starts_with_any(file, {"lib/python", "share/cmake-", "share/doc/", "share/man/", "share/info/"});
}

bool is_the_wanted_file(const std::string& file, const std::string& wanted) {
  const std::string path = "/" + replace_all_copy(file, "-config.cmake", "Config.cmake");
  return boost::algorithm::iends_with(path, "/" + wanted);
}

/// Makes the environment, and returns the files of the packages that were asked for.
Words fetch_package(const StorePart& part, const CondaInstaller& conda, const Words& specs, const std::string& wanted) {
  std::filesystem::remove_all(part.root());
  create_conda_environment(conda, part.root(), specs, std::nullopt);
  Words files = files_of(specs, part.root());
  const auto is_wanted = [&](const std::string& file) { return wanted.empty() || is_the_wanted_file(file, wanted); };
  if (std::ranges::any_of(files, is_wanted)) return files;
  throw Error(fmt::format("conda-forge's {} has no {}, so it was not kept", specs.front(),
                          wanted.empty() ? "files" : shell_quote(wanted)));
}

}  // namespace

void make_other_package_part(const StorePart& part, const CondaInstaller& conda, const std::string& wanted_file) {
  const std::vector<Words> ways = conda_specs_of(part.name);
  Words files;
  for (size_t i = 0; files.empty(); ++i) {
    try {
      files = fetch_package(part, conda, ways[i], wanted_file);
    } catch (const Error&) {
      if (i + 1 == ways.size()) throw;
    }
  }

  const ShownPrefix prefix(part.root());
  for (const auto& file : files) {
    if (is_for_builds(file, part.name)) prefix.show(file);
  }
  prefix.show_library_folders();
  const std::string_view subfolder = find_other_package(part.name)->subfolder;
  if (!subfolder.empty()) prefix.show_headers_in(subfolder);
  if (part.name.starts_with("python-")) prefix.show_headers_in(replace_all_copy(part.name, "-", ""));
  // GLFW's own build calls its static library so, and many projects ask for that.
  if (part.name == "glfw") prefix.link("lib/libglfw.so", "lib/libglfw3.so");
  // ATLAS is an older BLAS, whose own library old makefiles name beside -lcblas.
  if (part.name == "blas") prefix.link("lib/libopenblas.so", "lib/libatlas.so");
  if (part.name == "flex") prefix.link("bin/flex", "bin/lex");
  // CMake turns the name of GLM's former target into -lglm. An empty linker script answers that.
  if (part.name == "glm") replace_file(part.root() / kShownFolder / "lib/libglm.so", "/* Only headers. */\n", 0644);
}

}  // namespace shim
