#include "nvcc_shim/toolkits/host_probe.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"
#include "nvcc_shim/toolkits/nvcc_probe.hpp"
#include "nvcc_shim/toolkits/packages.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {
namespace {

using Family = HostCompiler::Family;
using State = HostCompiler::State;

/// A script or a compiler cache finds the real compiler on PATH.
bool is_indirect(const Path& path) {
  return read_text(path, 2) == "#!" || is_launcher_name(real_path(path).filename().string()) ||
         path.filename().native().starts_with("mpi");
}

/// A shim that is started this way only says what it is.
Outcome ask_compiler(const Path& path, const Words& arguments) {
  Command command = nvcc_command(path, arguments);
  command.variables.push_back({"DEPENDENCIES_OUTPUT", {}});
  return capture(command);
}

/// Whether a line of `output` is the shim's error, nvcc's error, or the start of nvcc's -v.
bool comes_from_nvcc(std::string_view output) {
  return std::ranges::any_of(split(output, "\n"), [](std::string_view line) {
    return starts_with_any(line, {"nvcc-shim: ", "#$ _NVVM_BRANCH_="}) || after(line, " ").starts_with("fatal   : ");
  });
}

State state_after(const Outcome& outcome) {
  if (comes_from_nvcc(outcome.output)) return State::nvcc;
  if (outcome.succeeded()) return State::working;
  if (outcome.end == Outcome::End::not_started) return State::incomplete;
  if (contains(outcome.output, "No supported gcc/g++ host compiler found")) return State::empty_wrapper;
  // A compiler that merely does not understand the probe's flags may still work.
  const bool lacks_a_part =
      outcome.code == 127 || contains_any(outcome.output, {"execute 'cc1plus'", "exec 'cc1plus'", "cstddef: No such",
                                                           "'cstddef' file not found"});
  return outcome.is_conclusive() && lacks_a_part ? State::incomplete : State::silent;
}

/// The file that changes when the compiler behind a driver does. Installing g++ leaves gcc itself as it was.
Path back_end_of(const Path& path, const Outcome& outcome, State state) {
  if (state == State::incomplete) {
    const Outcome c_compiler = ask_compiler(path, {"-print-prog-name=cc1"});
    if (c_compiler.output.starts_with('/')) return fmt::format("{}plus", trim(c_compiler.output));
  }
  for (const auto line : split(outcome.output, "\n")) {
    if (line.starts_with(" /") && contains(line, "/cc1plus ")) {
      return Path(trim(before(line, "/cc1plus "))) / "cc1plus";
    }
  }
  return path;
}

Answer probe_compiler(const Path& path, Validity& validity) {
  if (is_indirect(path)) {
    validity.depends_on_variables({"PATH", "OMPI_CXX", "MPICH_CXX"});
    for (const auto& directory : search_path()) validity.depends_on_file(directory);
  }
  // <cstddef> shows whether the C++ library's headers are installed too.
  const Outcome outcome = ask_compiler(path, {"-v", "-E", "-dM", "-x", "c++", "-include", "cstddef", "/dev/null"});
  const State state = state_after(outcome);
  validity.depends_on_file(back_end_of(path, outcome, state));
  if (state != State::working) validity.expires_in(state == State::silent ? kRetrySeconds : kDoubtFailureSeconds);
  const HostCompiler identity = read_host_identity(outcome.output);
  return {Json{{"state", std::string(to_string(state))},
               {"family", std::string(to_string(identity.family))},
               {"major", identity.major},
               {"processor", identity.processor}}};
}

HostCompiler compiler_from(const Path& path, const Json& fields) {
  HostCompiler compiler{path, State::silent, Family::other, fields.value("major", 0), fields.value("processor", "")};
  const std::string state_name = fields.value("state", "");
  for (const State state : {State::incomplete, State::empty_wrapper, State::nvcc, State::working}) {
    if (to_string(state) == state_name) compiler.state = state;
  }
  const std::string family_name = fields.value("family", "");
  for (const Family family : {Family::gcc, Family::clang}) {
    if (to_string(family) == family_name) compiler.family = family;
  }
  return compiler;
}

/// host_config.h has a test of its own for each of Intel's, NVIDIA's and IBM's compilers, which changes with the
/// release. The compiler itself is asked to apply it.
bool is_refused_by(const Toolkit& toolkit, const Path& compiler, const ProbeCache& cache) {
  const Path header = host_config_of(toolkit.include_dir);
  const auto key = fmt::format("refusal {} {} {}", compiler, stamp_of(file_info(compiler)), header);
  const Answer answer = cache.get(key, [&](Validity& validity) {
    validity.depends_on_file(header);
    if (is_indirect(compiler)) validity.depends_on_variables({"PATH", "OMPI_CXX", "MPICH_CXX"});
    const Outcome outcome = ask_compiler(compiler, {"-E", "-D__CUDACC__", "-x", "c++", header});
    if (!outcome.is_conclusive()) validity.expires_in(kRetrySeconds);
    return Answer{Json{{"refused", !outcome.succeeded() && contains(outcome.output, "-- unsupported ")}}};
  });
  return answer.fields.value("refused", false);
}

/// The file that nvcc runs for a name or path.
std::optional<Path> locate_compiler(const std::string& name, const Toolkit& toolkit) {
  if (name.empty() || contains(name, "/")) return find_program(name);
  if (!toolkit.compiler_dir.empty()) return find_program((toolkit.compiler_dir / name).native());
  // nvcc.profile puts nvcc's own directory before PATH. Debian keeps a gcc there.
  if (const Path beside = toolkit.nvcc.parent_path() / name; beside.is_absolute() && is_program(beside)) return beside;
  return find_program(name);
}

/// The programs called STEM-N in `directories`, highest N first.
Words versioned(const Words& directories, const std::string& stem) {
  std::vector<std::pair<int, std::string>> found;
  for (const auto& directory : directories) {
    for (const auto& path : glob(fmt::format("{}-[0-9]*", escape_pattern(fmt::format("{}/{}", directory, stem))))) {
      found.emplace_back(leading_number(base_name(path).substr(stem.size() + 1)).value_or(0), absolute_path(path));
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  Words paths;
  for (auto& entry : found) paths.push_back(std::move(entry.second));
  return paths;
}

}  // namespace

HostCompiler inspect_host_compiler(const std::string& name, const Toolkit& toolkit, const ProbeCache& cache) {
  const auto path = locate_compiler(name, toolkit);
  if (!path) return {name, State::missing, Family::other, 0, ""};
  const Answer answer = cache.get(fmt::format("host {} {}", *path, stamp_of(file_info(*path))),
                                  [&](Validity& validity) { return probe_compiler(*path, validity); });
  HostCompiler compiler = compiler_from(*path, answer.fields);
  if (compiler.state == State::working && compiler.family == Family::other) {
    compiler.is_refused = is_refused_by(toolkit, *path, cache);
  }
  return compiler;
}

Words find_host_compilers(const std::string& processor, const Toolkit& toolkit) {
  Words directories = search_path();
  append_once(directories, "/usr/bin");
  const bool native = processor == host_processor();
  const std::string gxx = native ? "g++" : fmt::format("{}-linux-gnu-g++", processor);
  Words names = versioned(directories, gxx);
  append(names, Words{gxx, fmt::format("/usr/bin/{}", gxx)});
  if (native) {
    Words collections = glob("/opt/rh/{gcc-toolset,devtoolset}-*/root/usr/bin/g++");
    names.insert(names.end(), collections.rbegin(), collections.rend());
    // One that was installed for a toolkit is known to suit it, which the system's clang is not.
    const Paths stored = whole_roots(kHostCompilerPackage);
    for (auto root = stored.rbegin(); root != stored.rend(); ++root) names.push_back(*root / "bin/g++");
    append(names, versioned(directories, "clang++"));
    names.emplace_back("clang++");
  }
  const auto conda = fmt::format("{}-conda-linux-gnu-g++", processor);
  append(names, Words{conda, fmt::format("{}/bin/{}", env("CONDA_PREFIX"), conda),
                      fmt::format("{}/bin/{}", toolkit.root, conda)});
  return names;
}

}  // namespace shim
