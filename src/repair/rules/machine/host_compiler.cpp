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

/// Whether the setting or CUDAHOSTCXX names a host compiler. One that names the shim or an nvcc says nothing about
/// which, and nvcc itself reads neither, so the line's own choice stands.
bool is_configured(const Facts& facts) {
  if (facts.policy.host_compiler.empty()) return false;
  return compiler_for(read_host_command(facts.policy.host_compiler, facts).program, facts).state != State::nvcc;
}

class HostChoice {
 public:
  HostChoice(const CommandLine& line, const Facts& facts)
      : line_(line), facts_(facts), own_(own_host_choice(line, facts)), configured_(is_configured(facts)) {}

  Changes run() {
    const HostCommand wanted = read_host_command(configured_ ? facts_.policy.host_compiler : own_, facts_);
    const HostCompiler compiler = compiler_for(wanted.program, facts_);
    if (compiler.state == State::missing && configured_ && facts_.policy.host_compiler_origin != "CUDAHOSTCXX") {
      refuse_setting(wanted);
    }
    if (const auto fault = fault_of(compiler); !fault.empty()) return substitute(wanted, compiler, fault);
    if (configured_) return obey_setting(wanted, compiler);
    if (wanted.program == own_) return {};
    return {use(wanted, {Effect::respelling,
                         fmt::format("nvcc takes {} for one file name; using {}", in_quotes(own_), wanted.program)})};
  }

 private:
  /// CUDAHOSTCXX may be left over from another machine, but the shim's own setting is meant for this one.
  [[noreturn]] void refuse_setting(const HostCommand& wanted) const {
    const std::string processor = facts_.compilers.processor();
    const auto found = first_supported(facts_.compilers.host_compiler_candidates(processor), processor);
    throw Error(fmt::format("host compiler {} (from {}) is not installed\nhelp: {}", in_quotes(wanted.program),
                            facts_.policy.host_compiler_origin,
                            found ? fmt::format("install it, or use {}", found->path) : how_to_get_one(processor)));
  }

  /// Why this line cannot be built with `compiler`, or nothing.
  std::string fault_of(const HostCompiler& compiler) const {
    if (compiler.state == State::missing) return "is not installed";
    if (compiler.state == State::nvcc) return "is an nvcc, not a C++ compiler";
    if (compiler.state == State::empty_wrapper) return "finds no g++ that it accepts";
    if (compiler.state == State::incomplete) {
      return compiles_only_c(line_) || names_compiler_parts(line_) ? "" : "cannot compile C++";
    }
    if (compiler.state == State::silent) return "";
    if (lacks_linker(compiler)) return "has no g++ beside it";
    if (links_with_nvcc(compiler)) return "has an nvcc in place of its g++";
    // Only CUDA sources include the header that checks the version.
    if (facts_.toolkit.host_limits.allow(compiler) || !compiles_cuda(line_)) return "";
    const Words trial{"-allow-unsupported-compiler"};
    if (skips_version_check(line_) && facts_.trials.compiles_empty_file(compiler, trial) != Verdict::no) return "";
    if (compiler.is_refused) return fmt::format("is refused by {}", name_of(facts_.toolkit));
    return fmt::format("is {}, and {} takes {}", describe(compiler), name_of(facts_.toolkit),
                       describe(facts_.toolkit.host_limits));
  }

  bool lacks_linker(const HostCompiler& compiler) const {
    if (phase_of(line_) != Phase::link || base_name(compiler.path) != "gcc") return false;
    return !facts_.files.exists(directory_of(compiler.path) / "g++") &&
           (own_ != "gcc" || facts_.compilers.host_compiler("g++").state == State::missing);
  }

  /// nvcc links with g++ where it compiles with gcc.
  bool links_with_nvcc(const HostCompiler& compiler) const {
    if (phase_of(line_) != Phase::link || base_name(compiler.path) != "gcc") return false;
    const Path beside = directory_of(compiler.path) / "g++";
    return facts_.compilers.host_compiler(own_ == "gcc" ? "g++" : beside.native()).state == State::nvcc;
  }

  /// Of a compiler that is neither gcc nor clang, only a trial shows whether nvcc can drive it.
  bool can_stand_in(const HostCompiler& compiler, const std::string& processor) const {
    if (compiler.state != State::working || compiler.processor != processor) return false;
    if (lacks_linker(compiler) || links_with_nvcc(compiler)) return false;
    if (!facts_.toolkit.host_limits.allow(compiler)) return false;
    return compiler.family != HostCompiler::Family::other ||
           facts_.trials.compiles_empty_file(compiler, {}) == Verdict::yes;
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
    if (facts_.files.is_directory(failed)) append(names, Words{failed + "/g++", failed + "/clang++"});
    append(names, Words{facts_.policy.nvcc_ccbin, facts_.policy.cxx});
    std::erase(names, "");
    return names;
  }

  std::optional<HostCompiler> first_supported(const Words& names, const std::string& processor) const {
    for (const auto& name : names) {
      const HostCompiler compiler = compiler_for(read_host_command(name, facts_).program, facts_);
      if (can_stand_in(compiler, processor)) return compiler;
    }
    return std::nullopt;
  }

  Changes substitute(const HostCommand& wanted, const HostCompiler& failed, const std::string& fault) const {
    const auto origin = configured_ ? fmt::format(" (from {})", facts_.policy.host_compiler_origin) : "";
    const auto problem = fmt::format("host compiler {}{} {}", in_quotes(wanted.program), origin, fault);
    // Left on the line, an nvcc would start itself without end.
    const bool is_nvcc = failed.state == State::nvcc || links_with_nvcc(failed);
    const auto give_up = [&](const std::string& help) -> Changes {
      const auto message = fmt::format("{}\nhelp: {}", problem, help);
      if (is_nvcc) throw Error(message);
      return {{Effect::hint, message}};
    };
    if (base_name(wanted.program).starts_with("mpi")) {
      return give_up(
          "nothing can stand in for an MPI wrapper: install it, or point it at a supported compiler with "
          "OMPI_CXX or MPICH_CXX");
    }
    std::string processor = failed.processor.empty() ? processor_in_name(wanted.program) : failed.processor;
    if (processor.empty()) processor = facts_.compilers.processor();
    Words preferred = named_candidates(wanted.program);
    if (is_nvcc) preferred.emplace_back("g++");
    auto found = first_supported(preferred, processor);
    if (!found) found = first_supported(facts_.compilers.host_compiler_candidates(processor), processor);
    if (!found) return give_up(how_to_get_one(processor));
    HostCommand command{found->path, wanted.flags};
    // Debian's nvcc counts on the compiler to search /usr/include, which conda's does not.
    if (facts_.toolkit.layout == Toolkit::Layout::debian && contains(base_name(found->path), "-conda-")) {
      command.flags.push_back(fmt::format("-idirafter{}", facts_.toolkit.include_dir));
    }
    return {use(command, {Effect::alteration, fmt::format("{}; using {}", problem, found->path)})};
  }

  std::string how_to_get_one(const std::string& processor) const {
    if (processor == facts_.compilers.processor()) return help_for(Remedy::add_library("g++", facts_.toolkit.version));
    // `install` has no cross compilers.
    const auto& newest = facts_.toolkit.host_limits.gcc;
    return fmt::format("install the package g++{}-{}-linux-gnu, or name a compiler in NVCC_SHIM_HOST_COMPILER",
                       newest ? fmt::format("-{}", *newest) : "", replace_all_copy(processor, "_", "-"));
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
  bool configured_;
};

}  // namespace

Changes rules::host_compiler(const CommandLine& line, const Facts& facts) {
  if (phase_of(line) == Phase::query || input_count(line) == 0) return {};
  return HostChoice(line, facts).run();
}

}  // namespace shim
