#include "nvcc_shim/driver/local_facts.hpp"

#include <map>

#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/c_library.hpp"
#include "nvcc_shim/toolkits/host_probe.hpp"
#include "nvcc_shim/toolkits/nvcc_trials.hpp"
#include "nvcc_shim/toolkits/packages.hpp"
#include "nvcc_shim/toolkits/runtime_dirs.hpp"
#include "nvcc_shim/views/added_libraries.hpp"

namespace shim {
namespace {

class LocalFiles final : public Files {
 public:
  bool exists(const Path& path) override { return path_exists(path); }
  bool is_directory(const Path& path) override { return directory_exists(path); }
  bool is_same_file(const Path& a, const Path& b) override { return shim::is_same_file(a, b); }
  Words names_in(const Path& directory) override { return shim::names_in(directory); }
  std::optional<OptionsFile> read_file(const Path& path, size_t limit) override {
    return read_options_file(path, limit);
  }
  std::string source_text(const Paths& sources, const Paths& include_dirs) override {
    return own_source_text(sources, include_dirs);
  }
};

class LocalPlatform final : public Platform {
 public:
  explicit LocalPlatform(const Context& context) : context_(context) {}

  const Hardware& hardware() override { return context_.target_hardware(); }
  Needs needs() override { return context_.needs(); }
  std::optional<Version> glibc() override { return c_library_version(); }
  const std::vector<Toolkit>& installed_toolkits() override {
    if (!toolkits_) toolkits_ = context_.finder().for_advice();
    return *toolkits_;
  }

 private:
  const Context& context_;
  std::optional<std::vector<Toolkit>> toolkits_;
};

class LocalCompilers final : public Compilers {
 public:
  LocalCompilers(const Toolkit& toolkit, const ProbeCache& cache) : toolkit_(toolkit), cache_(cache) {}

  HostCompiler host_compiler(const std::string& name) override {
    const auto [entry, is_new] = known_.try_emplace(name);
    if (is_new) entry->second = inspect_host_compiler(name, toolkit_, cache_);
    return entry->second;
  }
  Words host_compiler_candidates(const std::string& processor) override {
    return find_host_compilers(processor, toolkit_);
  }
  std::string processor() override { return host_processor(); }

 private:
  const Toolkit& toolkit_;
  const ProbeCache& cache_;
  std::map<std::string, HostCompiler> known_;
};

class LocalRuntimes final : public Runtimes {
 public:
  std::optional<int> headers_major(const std::string& directory) override { return headers_major_in(directory); }
  std::optional<int> runtime_major(const std::string& directory) override { return runtime_major_in(directory); }
  Words default_library_dirs() override {
    Words directories;
    append(directories, split(env("LIBRARY_PATH"), ":"));
    append(directories, system_library_dirs());
    return directories;
  }
  std::optional<std::string_view> package_with(std::string_view file) override { return library_of_file(file); }
};

}  // namespace

std::optional<OptionsFile> read_options_file(const Path& path, size_t limit) {
  auto file = read_file(path, limit, true);
  if (!file) return std::nullopt;
  const bool lasting = file->info.is_regular() || file->text.empty();
  return OptionsFile{std::move(file->text), lasting};
}

LocalFacts::LocalFacts(const Context& context, const Toolkit& toolkit)
    : toolkit_(toolkit),
      policy_(context.policy()),
      files_(std::make_unique<LocalFiles>()),
      platform_(std::make_unique<LocalPlatform>(context)),
      compilers_(std::make_unique<LocalCompilers>(toolkit, context.cache())),
      trials_(std::make_unique<NvccTrials>(toolkit, context.cache())),
      runtimes_(std::make_unique<LocalRuntimes>()) {
  if (policy_.features.acts_on_links()) policy_.features.cuda_libraries = lasting_libraries(context, toolkit);
  AddedLibraries added = added_libraries(toolkit, context.installation());
  policy_.added_include_dirs = std::move(added.include_dirs);
  policy_.added_library_dirs = std::move(added.library_dirs);
}

}  // namespace shim
