#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/host_choice.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using State = HostCompiler::State;

bool skips_version_check(const CommandLine& line) {
  const auto defines_it = [&](size_t i) { return contains(line[i].value, "__NV_NO_HOST_COMPILER_CHECK"); };
  return line.has(Id::allow_unsupported) || std::ranges::any_of(line.all({Id::define, Id::xcompiler}), defines_it);
}

/// Whether the line tells the compiler where its parts are, which the probe did not.
bool names_compiler_parts(const CommandLine& line) {
  const auto names_them = [&](size_t i) {
    return contains_any(join(line[i].words(), " "),
                        {"sysroot", "--gcc-toolchain", "--gcc-install-dir", "-stdlib", "-B/", "/c++/"});
  };
  return std::ranges::any_of(line.all({Id::xcompiler, Id::unknown, Id::system_include}), names_them);
}

/// The processor in a name such as aarch64-linux-gnu-g++.
std::string processor_in_name(std::string_view program) {
  const auto name = base_name(program);
  return std::string(contains(name, "-linux") ? before(name, "-") : "");
}

class HostChoice {
 public:
  HostChoice(const CommandLine& line, const Facts& facts)
      : line_(line), facts_(facts), own_(own_host_choice(line, facts)) {}

  Changes run() {
    const bool configured = !facts_.policy.host_compiler.empty();
    const HostCommand wanted = read_host_command(configured ? facts_.policy.host_compiler : own_, facts_);
    const HostCompiler compiler = compiler_for(wanted.program, facts_);
    if (compiler.state == State::missing && configured && facts_.policy.host_compiler_origin != "CUDAHOSTCXX") {
      refuse_setting(wanted);
    }
    if (const auto fault = fault_of(compiler); !fault.empty()) return substitute(wanted, compiler, fault);
    if (configured) return obey_setting(wanted, compiler);
    if (wanted.program == own_) return {};
    return {use(wanted, {Effect::respelling,
                         fmt::format("nvcc takes {} for one file name; using {}", in_quotes(own_), wanted.program)})};
  }

 private:
  /// CUDAHOSTCXX may be left over from another machine, but the shim's own setting is meant for this one.
  [[noreturn]] void refuse_setting(const HostCommand& wanted) const {
    const auto found = first_supported(facts_.compilers.host_compiler_candidates(facts_.compilers.processor()),
                                       facts_.compilers.processor());
    throw Error(fmt::format("host compiler {} (from {}) is not installed. {}", in_quotes(wanted.program),
                            facts_.policy.host_compiler_origin,
                            found ? fmt::format("Install it, or use {}.", found->path)
                                  : installation_advice(facts_.compilers.processor())));
  }

  /// Why this line cannot be built with `compiler`, or nothing.
  std::string fault_of(const HostCompiler& compiler) const {
    if (compiler.state == State::missing) return "is not installed";
    if (compiler.state == State::incomplete) {
      return compiles_only_c(line_) || names_compiler_parts(line_) ? "" : "cannot compile C++";
    }
    if (compiler.state == State::silent) return "";
    if (lacks_linker(compiler)) return "has no g++ beside it";
    // Only CUDA sources include the header that checks the version.
    if (facts_.toolkit.host_limits.allow(compiler) || !compiles_cuda(line_)) return "";
    const Words trial{"-allow-unsupported-compiler"};
    if (skips_version_check(line_) && facts_.trials.compiles_empty_file(compiler, trial) != Verdict::no) return "";
    return fmt::format("is {}, and {} takes {}", describe(compiler), name_of(facts_.toolkit),
                       describe(facts_.toolkit.host_limits));
  }

  bool lacks_linker(const HostCompiler& compiler) const {
    if (phase_of(line_) != Phase::link || base_name(compiler.path) != "gcc") return false;
    return !facts_.files.exists(directory_of(compiler.path) / "g++") &&
           (own_ != "gcc" || facts_.compilers.host_compiler("g++").state == State::missing);
  }

  Changes obey_setting(const HostCommand& wanted, const HostCompiler& compiler) const {
    const HostCompiler own = compiler_for(own_, facts_);
    const bool same_driver =
        facts_.files.is_same_file(own.path, compiler.path) && base_name(own.path) == base_name(compiler.path);
    if (same_driver && wanted.flags.empty()) return {};
    const bool overrides = line_.has(Id::ccbin) && !same_driver;
    return {
        use(wanted, {overrides ? Effect::override : Effect::setting,
                     fmt::format("using host compiler {} from {}{}", wanted.program, facts_.policy.host_compiler_origin,
                                 overrides ? fmt::format(" instead of {}", in_quotes(own_)) : "")})};
  }

  /// Compilers that the user or the project named, most preferred first.
  Words named_candidates(const std::string& failed) const {
    Words names;
    const auto& positions = line_.all(Id::ccbin);
    for (auto i = positions.rbegin(); i != positions.rend(); ++i) names.emplace_back(line_[*i].value);
    if (facts_.files.is_directory(failed))
      append(names, Words{fmt::format("{}/g++", failed), fmt::format("{}/clang++", failed)});
    append(names, Words{facts_.policy.nvcc_ccbin, facts_.policy.cxx});
    std::erase(names, "");
    return names;
  }

  std::optional<HostCompiler> first_supported(const Words& names, const std::string& processor) const {
    for (const auto& name : names) {
      const HostCompiler compiler = compiler_for(read_host_command(name, facts_).program, facts_);
      const bool sound = compiler.state == State::working && compiler.processor == processor && !lacks_linker(compiler);
      if (sound && facts_.toolkit.host_limits.allow(compiler)) return compiler;
    }
    return std::nullopt;
  }

  Changes substitute(const HostCommand& wanted, const HostCompiler& failed, const std::string& fault) const {
    const auto origin =
        facts_.policy.host_compiler.empty() ? "" : fmt::format(" (from {})", facts_.policy.host_compiler_origin);
    const auto problem = fmt::format("host compiler {}{} {}", in_quotes(wanted.program), origin, fault);
    if (base_name(wanted.program).starts_with("mpi")) {
      return {{Effect::hint, fmt::format("{}. No other compiler can stand in for an MPI wrapper: install it, or point "
                                         "it at a supported compiler with OMPI_CXX or MPICH_CXX.",
                                         problem)}};
    }
    std::string processor = failed.processor.empty() ? processor_in_name(wanted.program) : failed.processor;
    if (processor.empty()) processor = facts_.compilers.processor();
    auto found = first_supported(named_candidates(wanted.program), processor);
    if (!found) found = first_supported(facts_.compilers.host_compiler_candidates(processor), processor);
    if (!found) return {{Effect::hint, fmt::format("{}. {}", problem, installation_advice(processor))}};
    return {use({found->path, wanted.flags}, {Effect::alteration, fmt::format("{}; using {}", problem, found->path)})};
  }

  std::string installation_advice(const std::string& processor) const {
    const HostLimits& limits = facts_.toolkit.host_limits;
    const auto version = limits.gcc ? fmt::format("-{}", *limits.gcc) : "";
    const auto cross =
        processor == facts_.compilers.processor() ? "" : fmt::format("-{}-linux-gnu", replace_all(processor, "_", "-"));
    return fmt::format(
        "No supported compiler is installed ({}): install the package g++{}{} or an older one, or name a compiler in "
        "NVCC_SHIM_HOST_COMPILER.",
        describe(limits), version, cross);
  }

  Change use(const HostCommand& command, Change change) const {
    Words words{"-ccbin", command.program};
    for (const auto& flag : command.flags) words.push_back(host_compiler_argument(flag));
    const auto& positions = line_.all(Id::ccbin);
    if (positions.empty()) change.insert(line_.front(), words);
    for (const size_t i : positions) change.replace(i, i == positions.back() ? words : Words());
    return change;
  }

  const CommandLine& line_;
  const Facts& facts_;
  std::string own_;
};

}  // namespace

Changes rules::host_compiler(const CommandLine& line, const Facts& facts) {
  if (phase_of(line) == Phase::query || input_count(line) == 0) return {};
  return HostChoice(line, facts).run();
}

}  // namespace shim
