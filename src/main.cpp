#include "nvcc_shim/cli/shim_main.hpp"
#include "nvcc_shim/driver/host_call.hpp"
#include "nvcc_shim/driver/nvcc_main.hpp"
#include "nvcc_shim/mend/call/supervised_call.hpp"
#include "nvcc_shim/os/signals.hpp"

int main(int argc, char** argv) {
  const std::span<const char* const> words(argv, static_cast<size_t>(argc));
  try {
    const auto supervision = shim::Supervision::of_this_call();
    if (words.empty() || shim::base_name(words.front()) != "nvcc-shim") {
      return supervision && !words.empty() ? shim::supervise_nvcc(*supervision, words.subspan(1))
                                           : shim::nvcc_main(words);
    }
    const shim::Words arguments(words.begin() + 1, words.end());
    if (const auto call = shim::enter_host_call(arguments)) {
      return supervision ? shim::supervise_host_compiler(*supervision, call->command) : shim::host_main(*call);
    }
    return shim::shim_main(arguments);
  } catch (const shim::Interrupted& interrupted) {
    shim::die_by(interrupted.signal);
  } catch (const std::exception& error) {
    shim::report_error(error.what());
    return 1;
  }
}
