#include "nvcc_shim/cli/shim_main.hpp"
#include "nvcc_shim/driver/host_call.hpp"
#include "nvcc_shim/driver/nvcc_main.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/signals.hpp"
#include "nvcc_shim/text/path.hpp"

int main(int argc, char** argv) {
  const std::span<const char* const> words(argv, static_cast<size_t>(argc));
  try {
    const bool as_nvcc = words.empty() || shim::base_name(words.front()) != "nvcc-shim";
    if (as_nvcc) return shim::nvcc_main(words);
    if (words.size() > 2 && words[1] == shim::kHostCallWord) return shim::host_main({words.begin() + 2, words.end()});
    return shim::shim_main({words.begin() + 1, words.end()});
  } catch (const shim::Interrupted& interrupted) {
    shim::die_by(interrupted.signal);
  } catch (const std::exception& error) {
    shim::report_error(error.what());
    return 1;
  }
}
