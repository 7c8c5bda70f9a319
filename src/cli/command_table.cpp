#include "nvcc_shim/cli/command_table.hpp"

namespace shim {
namespace {

using enum CommandInfo::Operands;

constexpr CommandOption kMountOption{"mount", "DIR", "Show the toolkit at a path that the project hard-codes."};
constexpr CommandOption kFreshOption{"fresh", "", "Start without the remedies that `fix` found in this directory."};
constexpr CommandOption kJsonOption{"json", "", "Print JSON."};

std::vector<CommandInfo> commands_for_builds() {
  return {{"fix",
           "[--yes] [--clean COMMAND] [--fresh] [--json] [-- COMMAND]",
           "Build a project, and mend whatever stops it until it works.",
           "nvcc-shim fix\nnvcc-shim fix -- make -j8\nnvcc-shim fix --yes -- pip install .\n"
           "nvcc-shim fix --gpus 8.6 -- sh -c 'cmake -B build && cmake --build build'",
           {{"yes", "", "Download a toolkit, library or compiler that is needed, without asking."},
            {"clean", "COMMAND", "Run this shell command whenever earlier objects must go, such as 'make clean'."},
            kFreshOption,
            kMountOption,
            {"json", "", "Print the result as JSON. The build's output then goes to standard error."}},
           optional_command_line,
           fix_command},
          {"run",
           "[--fresh] [--mount DIR]... -- COMMAND",
           "Run a build once with one toolkit, then sum up the repairs.",
           "nvcc-shim run -- make -j8\nnvcc-shim run --toolkit 12 --gpus 8.6 -- pip install --no-build-isolation .\n"
           "nvcc-shim run --legacy --mount /usr/local/cuda -- make",
           {kFreshOption,
            kMountOption,
            {"mounted", "DESCRIPTOR", ""},
            {"project-view", "DIR", ""},
            {"pytorch-in", "DIR", ""}},
           command_line,
           run_command},
          {"env",
           "[--shell sh|fish] [--json]",
           "Print the environment of `run`, for a shell to evaluate.",
           "eval \"$(nvcc-shim env --toolkit 12.4)\"\nnvcc-shim env --shell fish | source",
           {{"shell", "SHELL", "The syntax to print: sh (the default, also for bash and zsh) or fish."}, kJsonOption},
           none,
           env_command}};
}

std::vector<CommandInfo> commands_that_examine() {
  return {{"inspect",
           "[--json] PATH...",
           "Say whether a program, library, folder or wheel would run on your GPU.",
           "nvcc-shim inspect ./app\nnvcc-shim inspect --gpus 12.0 package.whl",
           {kJsonOption},
           several,
           inspect_command},
          {"explain",
           "[--json] -- NVCC-ARGUMENTS",
           "Show what would be run for an nvcc line, and why.",
           "nvcc-shim explain -- -arch=sm_35 -fPIC -c kernel.cu\nnvcc-shim explain --gpus 12.0 --json -- -arch=sm_120 "
           "kernel.cu",
           {kJsonOption},
           command_line,
           explain_command},
          {"doctor",
           "[--json]",
           "Check this machine, and build and run some small programs.",
           "nvcc-shim doctor\nnvcc-shim doctor --toolkit 11.8",
           {kJsonOption},
           none,
           doctor_command},
          {"diagnose",
           "[--json] [LOG]",
           "Name the cause of a failed build from its output.",
           "make 2>&1 | nvcc-shim diagnose\nnvcc-shim diagnose build.log",
           {kJsonOption},
           optional_one,
           diagnose_command}};
}

std::vector<CommandInfo> commands_for_set_up() {
  return {{"toolkits",
           "[--json]",
           "List the installed toolkits.",
           "nvcc-shim toolkits\nnvcc-shim toolkits --search /data/cuda",
           {kJsonOption},
           none,
           toolkits_command},
          {"install",
           "[VERSION] [--with NAME,...] [--yes] | --list",
           "Download a toolkit, libraries or build tools, without root.",
           "nvcc-shim install\nnvcc-shim install 12.8 --with cublas,curand\nnvcc-shim install --with g++ --yes",
           {{"with", "NAMES", "Get these libraries or tools, such as cublas, cudnn, g++, opencv or cmake."},
            {"list", "", "Show what has been downloaded, with sizes."},
            {"yes", "", "Download without asking."}},
           optional_one,
           install_command},
          {"uninstall",
           "[VERSION] [--only NAME,...] | --all",
           "Remove what `install` downloaded.",
           "nvcc-shim uninstall 12.8\nnvcc-shim uninstall 12.8 --only cudnn",
           {{"only", "NAMES", "Remove these libraries or tools, and keep the rest."}, {"all", "", "Empty the store."}},
           optional_one,
           uninstall_command},
          {"use",
           "[TOOLKIT | --clear]",
           "Set the default toolkit, and show it in the shim's own prefix.",
           "sudo /opt/nvcc-shim/bin/nvcc-shim use 12.4\nnvcc-shim use --clear",
           {{"clear", "", "Remove the default and its links."}},
           optional_one,
           use_command},
          {"config",
           "[--json]",
           "Show each setting and where it came from.",
           "nvcc-shim config",
           {kJsonOption},
           none,
           config_command},
          {"completion",
           "bash|zsh",
           "Print the lines that turn on completion in a shell.",
           "eval \"$(nvcc-shim completion bash)\"",
           {},
           one,
           completion_command},
          {"fingerprint",
           "COMPILER",
           "Print what decides a compiler's output, for ccache's compiler_check.",
           "ccache --set-config compiler_check='nvcc-shim fingerprint %compiler%'",
           {},
           one,
           fingerprint_command}};
}

}  // namespace

Words Request::values(const std::string& option) const {
  Words found;
  for (auto [entry, end] = options.equal_range(option); entry != end; ++entry) found.push_back(entry->second);
  return found;
}

const std::vector<CommandInfo>& command_table() {
  static const std::vector<CommandInfo> table = [] {
    auto commands = commands_for_builds();
    append(commands, commands_that_examine());
    append(commands, commands_for_set_up());
    return commands;
  }();
  return table;
}

}  // namespace shim
