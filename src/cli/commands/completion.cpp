#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

int completion_command(const Context& context, const Request& request) {
  const Path share = context.installation().prefix / "share";
  const std::string& shell = request.operands.front();
  if (shell == "bash") {
    print(fmt::format("source {}\n", shell_quote(share / "bash-completion/completions/nvcc-shim")));
  } else if (shell == "zsh") {
    print(
        fmt::format("fpath+=({})\n(( $+functions[compdef] )) || {{ autoload -Uz compinit && compinit }}\n"
                    "autoload -Uz _nvcc-shim && compdef _nvcc-shim nvcc-shim\n",
                    shell_quote(share / "zsh/site-functions")));
  } else {
    throw Error(fmt::format("there is no completion for {}\nhelp: name bash or zsh", in_quotes(shell)));
  }
  return 0;
}

}  // namespace shim
