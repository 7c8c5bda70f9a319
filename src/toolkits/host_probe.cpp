#include "nvcc_shim/toolkits/host_probe.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {
namespace {

using State = HostCompiler::State;

/// A script or a compiler cache finds the real compiler on PATH.
bool is_indirect(const std::string& path) {
  const auto start = read_file(path, 2);
  return (start && start->text == "#!") || is_launcher_name(real_path(path).filename().string()) ||
         base_name(path).starts_with("mpi");
}

State state_after(const Outcome& outcome) {
  if (outcome.succeeded()) return State::working;
  if (outcome.end == Outcome::End::not_started) return State::incomplete;
  // A compiler that merely does not understand the probe's flags may still work.
  const bool lacks_a_part =
      outcome.code == 127 || contains_any(outcome.output, {"execute 'cc1plus'", "exec 'cc1plus'", "cstddef: No such",
                                                           "'cstddef' file not found"});
  return outcome.is_conclusive() && lacks_a_part ? State::incomplete : State::silent;
}

/// The file that changes when the compiler behind a driver does. Installing g++ leaves gcc itself as it was.
std::string back_end_of(const std::string& path, const Outcome& outcome, State state) {
  if (state == State::incomplete) {
    const Outcome c_compiler = capture({{path, "-print-prog-name=cc1"}});
    return c_compiler.output.starts_with('/') ? fmt::format("{}plus", trim(c_compiler.output)) : path;
  }
  for (const auto line : split(outcome.output, "\n")) {
    if (line.starts_with(" /") && contains(line, "/cc1plus ")) {
      return fmt::format("{}/cc1plus", trim(before(line, "/cc1plus ")));
    }
  }
  return path;
}

Words probe_compiler(const std::string& path, Probed& probed) {
  if (is_indirect(path)) {
    for (const char* variable : {"$PATH", "$OMPI_CXX", "$MPICH_CXX"}) probed.depends_on(variable);
    for (const auto& directory : search_path()) probed.depends_on(directory);
  }
  // <cstddef> shows whether the C++ library's headers are installed too.
  const Outcome outcome = capture({{path, "-v", "-E", "-dM", "-x", "c++", "-include", "cstddef", "/dev/null"},
                                   {{"LC_ALL", "C"}, {"DEPENDENCIES_OUTPUT", {}}}});
  const State state = state_after(outcome);
  probed.depends_on(back_end_of(path, outcome, state));
  if (state != State::working) probed.expires_in(state == State::silent ? kRetrySeconds : kDoubtFailureSeconds);
  const HostCompiler identity = read_host_identity(outcome.output);
  return {std::to_string(static_cast<int>(state)), std::to_string(static_cast<int>(identity.family)),
          std::to_string(identity.major), identity.processor};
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
  // nvcc.profile puts nvcc's own directory before PATH. Debian keeps a gcc there.
  std::optional<std::string> path;
  if (!name.empty() && !contains(name, "/"))
    path = find_program(fmt::format("{}/{}", directory_of(toolkit.nvcc), name));
  if (!path) path = find_program(name);
  if (!path) return {name, State::missing, HostCompiler::Family::other, 0, ""};
  Words answer = cache.get(fmt::format("host {} {}", *path, stamp_of(file_info(*path))),
                           [&](Probed& probed) { return probe_compiler(*path, probed); });
  answer.resize(4);
  const auto number = [&](size_t field) { return parse_number(answer[field]).value_or(0); };
  return {*path, static_cast<State>(number(0)), static_cast<HostCompiler::Family>(number(1)), number(2), answer[3]};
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
    append(names, versioned(directories, "clang++"));
    names.emplace_back("clang++");
  }
  const auto conda = fmt::format("{}-conda-linux-gnu-g++", processor);
  append(names, Words{conda, fmt::format("{}/bin/{}", env("CONDA_PREFIX"), conda),
                      fmt::format("{}/bin/{}", toolkit.root, conda)});
  return names;
}

}  // namespace shim
