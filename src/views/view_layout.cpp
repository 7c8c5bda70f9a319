#include "nvcc_shim/views/view_layout.hpp"

#include "nvcc_shim/compat/additions.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/views/cuda_files.hpp"

namespace shim {
namespace {

using Layout = Toolkit::Layout;
using NameFilter = bool (*)(std::string_view);

/// Whether the toolkit's root is also that of other software.
bool shares_its_root(const Toolkit& toolkit) {
  if (toolkit.layout == Layout::debian || toolkit.layout == Layout::conda) return true;
  if (is_one_of(toolkit.root.filename().native(), {"", "usr", "local", ".local"})) return true;
  const Names everyday_programs{"sh", "gcc", "python3", "pip"};
  return std::ranges::any_of(everyday_programs, [&](auto name) { return path_exists(toolkit.root / "bin" / name); });
}

bool is_shared_directory(const Toolkit& toolkit, const Path& directory) {
  return !is_within(directory, toolkit.root / "targets") && shares_its_root(toolkit);
}

/// A link to each entry of `directory`, by its name. Of a shared directory, only those that `belongs` accepts.
Links entries_in(const Path& directory, bool is_shared, NameFilter belongs) {
  Links entries;
  for (const auto& name : names_in(directory)) {
    if ((is_shared && !belongs(name)) || is_one_of(name, {"__init__.py", "__pycache__"})) continue;
    if (path_exists(directory / name)) entries.emplace(name, directory / name);
  }
  return entries;
}

/// The libraries in `directory`, and its stubs. Wheels have libcudart.so.13 alone, which -lcudart does not find, so
/// each library also gets its plain name.
Links libraries_in(const Path& directory, bool is_shared) {
  Links libraries = entries_in(directory, is_shared, is_cuda_library);
  std::map<Path, int> highest;
  for (const auto& [name, target] : Links(libraries)) {
    const auto version = leading_number(after(name.native(), ".so."));
    const Path plain = fmt::format("{}.so", before(name.native(), ".so."));
    if (!version || path_exists(directory / plain) || (highest.contains(plain) && highest[plain] >= *version)) continue;
    highest[plain] = *version;
    libraries[plain] = target;
  }
  libraries.erase("stubs");
  for (const auto& [name, target] : entries_in(directory / "stubs", false, nullptr)) libraries["stubs" / name] = target;
  return libraries;
}

/// Headers and libraries, by their paths within include and lib64.
struct FileSet {
  Links headers;
  Links libraries;
};

FileSet own_files(const Toolkit& toolkit) {
  FileSet files{entries_in(toolkit.include_dir, is_shared_directory(toolkit, toolkit.include_dir), is_cuda_header),
                libraries_in(toolkit.library_dir, is_shared_directory(toolkit, toolkit.library_dir))};
  if (toolkit.layout == Layout::conda) {
    // cuDNN and NCCL are outside targets/.
    files.headers.merge(entries_in(toolkit.root / "include", true, is_cuda_header));
    files.libraries.merge(libraries_in(toolkit.root / "lib", true));
  }
  return files;
}

/// What `joined` has and `own` lacks. The runtime is never among it, so that no program gets two.
FileSet added_files(const FileSet& own, const LibraryRoots& joined) {
  FileSet added;
  for (const LibraryRoot& root : joined) {
    added.headers.merge(entries_in(root.include_dir, root.is_shared, is_cuda_header));
    added.libraries.merge(libraries_in(root.library_dir, root.is_shared));
  }
  std::erase_if(added.headers, [&](const auto& entry) {
    return own.headers.contains(entry.first) || is_part_of_runtime(entry.first.native());
  });
  std::erase_if(added.libraries, [&](const auto& entry) {
    const std::string name = entry.first.filename();
    // Another version of a library that the toolkit has would not match the toolkit's header.
    const Path plain = entry.first.parent_path() / fmt::format("{}.so", before(name, ".so"));
    return own.libraries.contains(entry.first) || own.libraries.contains(plain) || is_part_of_runtime(name) ||
           directory_exists(entry.second);
  });
  return added;
}

/// Puts `entries` under `directory`, where `links` has none of that name yet.
void add_under(const Path& directory, const Links& entries, Links& links) {
  for (const auto& [name, target] : entries) links.try_emplace(directory / name, target);
}

/// The driver's libraries exist only as stubs on a machine that builds for another. The loader never takes them for
/// the real ones, because it asks for a name with a version.
void add_driver_stubs(const Path& directory, const Links& libraries, Links& links) {
  for (const Path name : {"libcuda.so", "libnvidia-ml.so"}) {
    const auto stub = libraries.find("stubs" / name);
    if (stub != libraries.end()) links.try_emplace(directory / name, stub->second);
  }
}

void add_named_stubs(const Links& libraries, Links& links) {
  for (const std::string name : {"libcuda.so", "libnvidia-ml.so"}) {
    const auto stub = libraries.find(Path("stubs") / name);
    if (stub != libraries.end()) links.try_emplace(Path(kNamedStubs) / (name + ".1"), stub->second);
  }
}

void add_additions(const FileSet& own, const FileSet& added, Links& links) {
  add_under(kAddedHeaders, added.headers, links);
  if (added.libraries.empty()) return;
  add_under(kAddedLibraries, added.libraries, links);
  add_driver_stubs(kAddedLibraries, added.libraries, links);
  // A library looks beside itself for those that it needs. The linker does not see these names.
  for (const auto& [name, target] : own.libraries) {
    if (contains(name.native(), ".so.") && !name.has_parent_path()) links.try_emplace(kAddedLibraries / name, target);
  }
}

void add_wheel_libraries(const LibraryRoots& wheels, Links& links) {
  const auto has_version = [](std::string_view name) { return contains(name, ".so."); };
  for (const LibraryRoot& wheel : wheels) {
    add_under(kWheelLibraries, entries_in(wheel.library_dir, true, has_version), links);
  }
}

void add_tools(const Toolkit& toolkit, Links& links) {
  for (const Path& directory : {directory_of(toolkit.nvcc), toolkit.root / "bin"}) {
    add_under("bin", entries_in(directory, is_shared_directory(toolkit, directory), is_cuda_tool), links);
  }
  // Beside a profile, the shim would pass for a real nvcc.
  for (const char* name : {"bin/nvcc", "bin/nvcc.profile", "bin/nvcc-shim"}) links.erase(name);
}

/// Whether the toolkit's include directory holds `headers` and nothing foreign.
bool one_directory_shows(const Links& headers, const Toolkit& toolkit) {
  return !is_shared_directory(toolkit, toolkit.include_dir) && std::ranges::all_of(headers, [&](const auto& header) {
    return is_within(header.second, toolkit.include_dir);
  });
}

void add_legacy_headers(const Toolkit& toolkit, const Path& legacy_dir, Links& links) {
  if (!toolkit.cccl_dir.empty()) add_under("include", entries_in(toolkit.cccl_dir, false, nullptr), links);
  for (const auto& name : names_in(legacy_dir)) {
    const Path link = Path("include") / name;
    // A namesake of a header that the toolkit lacks would make a build system believe that it is there.
    if (!name.ends_with(".h") || path_exists(toolkit.include_dir / name)) links[link] = legacy_dir / name;
  }
  links["include/nvcc_shim_toolkit"] = toolkit.include_dir;
}

void add_remaining_directories(const Toolkit& toolkit, Links& links) {
  Path platform = host_processor() + "-linux";
  if (is_within(toolkit.include_dir, toolkit.root / "targets")) platform = directory_of(toolkit.include_dir).filename();
  links["targets" / platform / "include"] = "../../include";
  links["targets" / platform / "lib"] = "../../lib64";
  links["lib"] = "lib64";
  // gcc tries DIR/../lib for each DIR of LIBRARY_PATH before the system's directories, but DIR itself after them.
  links[directory_of(kLinkerDirectory) / "lib"] = Path(kLinkerDirectory).filename();
  if (toolkit.layout == Layout::debian) {
    const Path private_dir = directory_of(directory_of(toolkit.nvcc));
    links["nvvm/libdevice"] = private_dir / "libdevice";
    links["nvvm/bin/cicc"] = private_dir / "bin/cicc";
    return;
  }
  for (const char* name : {"nvvm", "extras", "samples", "nvml", "compute-sanitizer", "version.json"}) {
    if (path_exists(toolkit.root / name)) links[name] = toolkit.root / name;
  }
}

}  // namespace

Links view_links(const Toolkit& toolkit, const ViewContents& contents) {
  const FileSet own = own_files(toolkit);
  const FileSet added = added_files(own, contents.joined);
  Links links;
  add_tools(toolkit, links);
  if (contents.links_each_header || !contents.legacy_dir.empty() || !added.headers.empty() ||
      !one_directory_shows(own.headers, toolkit)) {
    add_under("include", own.headers, links);
    add_under("include", added.headers, links);
  } else {
    links["include"] = toolkit.include_dir;
  }
  if (!contents.legacy_dir.empty()) add_legacy_headers(toolkit, contents.legacy_dir, links);
  for (const Path directory : {std::string_view("lib64"), kLinkerDirectory}) {
    add_under(directory, own.libraries, links);
    add_under(directory, added.libraries, links);
  }
  add_driver_stubs(kLinkerDirectory, added.libraries, links);
  for (const Links* libraries : {&own.libraries, &added.libraries}) add_named_stubs(*libraries, links);
  add_additions(own, added, links);
  add_wheel_libraries(contents.wheels, links);
  add_remaining_directories(toolkit, links);
  return links;
}

Links added_links(const Toolkit& toolkit, const LibraryRoots& joined) {
  const FileSet own = own_files(toolkit);
  Links links;
  add_additions(own, added_files(own, joined), links);
  return links;
}

bool view_would_hold(const Toolkit& toolkit, const LibraryRoots& joined, const Path& file) {
  if (file.empty()) return false;
  if (!toolkit.cccl_dir.empty() && path_exists(toolkit.cccl_dir / file)) return true;
  const FileSet own = own_files(toolkit);
  for (const FileSet& files : {own, added_files(own, joined)}) {
    if (files.libraries.contains(file) || files.libraries.contains("stubs" / file)) return true;
    const auto header = files.headers.find(*file.begin());
    if (header != files.headers.end() && path_exists(directory_of(header->second) / file)) return true;
  }
  return false;
}

}  // namespace shim
