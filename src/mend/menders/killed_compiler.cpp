// A machine that runs out of memory.
#include <thread>

#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {
namespace {

Options fewer_jobs(const Situation& situation, Clues& /*clues*/) {
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  const int so_far = parse_number(situation.context.settings().text(Setting::jobs)).value_or(cores);
  return {{Remedy::change_setting("jobs", std::to_string(std::max(1, so_far / 4)))},
          {Remedy::by_hand("One compiler at a time is still too much. Free some memory, or add swap space.")}};
}

}  // namespace

Menders killed_compiler_menders() {
  return {{.id = "killed-compiler",
           .sentence = "A compiler was killed, most likely because the machine ran out of memory.",
           .lines = {"^Killed$", "Killed signal terminated program", "died due to signal 9", "] Error 137$",
                     "FAILED: [code=137]", "unable to execute command: Killed", "cc1plus: out of memory",
                     "Catastrophic error: out of memory", "virtual memory exhausted"},
           .options = fewer_jobs}};
}

}  // namespace shim
