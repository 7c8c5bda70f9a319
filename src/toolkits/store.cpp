#include "nvcc_shim/toolkits/store.hpp"

#include <set>

#include "nvcc_shim/compat/package_prefix.hpp"
#include "nvcc_shim/os/data_files.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {
namespace {

constexpr std::string_view kReceiptName = ".nvcc-shim-receipt.json";

}  // namespace

Path store_directory() {
  const Path data = data_home();
  return data.empty() ? Path() : data / "store";
}

Paths added_library_roots(Version version) {
  const Path store = store_directory();
  if (store.empty()) return {};
  const Path libraries = fmt::format("{}/{}/libraries", store, to_string(version));
  Paths roots;
  for (const auto& name : names_in(libraries)) {
    if (path_exists(libraries / name / kReceiptName)) roots.push_back(libraries / name);
  }
  return roots;
}

Path StorePart::root() const {
  if (!is_of_cuda()) return package_root(name);
  const Path release = store_directory() / to_string(version);
  if (name == kToolkitPart || name == kHostCompilerPackage) return release / name;
  return release / "libraries" / name;
}

Path StorePart::receipt() const { return root() / kReceiptName; }

bool StorePart::is_whole() const { return path_exists(receipt()); }

std::vector<StorePart> store_parts() {
  const Path store = store_directory();
  std::vector<StorePart> parts;
  for (const auto& release : names_in(store)) {
    const auto version = parse_version(release);
    if (!version || to_string(*version) != release) continue;
    // A note such as toolkit.adding may be all that there is of a part.
    Words names;
    for (const auto& entry : names_in(store / release)) append_once(names, before(entry, "."));
    for (const auto& entry : names_in(store / release / "libraries")) append_once(names, before(entry, "."));
    for (const auto& name : names) {
      if (name == kToolkitPart || find_package(name) != nullptr) parts.push_back({*version, name});
    }
  }
  Words others;
  for (const auto& entry : names_in(store / "packages")) {
    append_once(others, before(before(entry, ".adding"), ".removing"));
  }
  for (const auto& name : others) {
    if (find_other_package(name) != nullptr) parts.push_back({{}, name});
  }
  std::ranges::stable_sort(parts, {},
                           [](const StorePart& part) { return std::pair(part.version, part.name != kToolkitPart); });
  return parts;
}

Paths whole_roots(std::string_view name) {
  Paths roots;
  for (const StorePart& part : store_parts()) {
    if (part.name == name && part.is_whole()) roots.push_back(part.root());
  }
  return roots;
}

std::string size_text(uintmax_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  if (megabytes >= 1000) return fmt::format("{:.1f} GB", megabytes / 1000);
  return fmt::format("{:.0f} MB", std::max(megabytes, 1.0));
}

uintmax_t disk_usage(const Paths& roots) {
  namespace fs = std::filesystem;
  std::set<uint64_t> counted;
  uintmax_t bytes = 0;
  for (const Path& root : roots) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(root, error), end; entry != end; entry.increment(error)) {
      const auto info = entry->is_symlink(error) ? std::nullopt : file_info(entry->path());
      if (info && info->is_regular() && counted.insert(info->inode).second) bytes += static_cast<uintmax_t>(info->size);
    }
  }
  return bytes;
}

}  // namespace shim
