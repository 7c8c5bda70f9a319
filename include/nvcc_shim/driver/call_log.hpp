#pragma once

#include "nvcc_shim/driver/plan.hpp"

namespace shim {

/// Names the file in which `nvcc-shim run` collects the calls of a build.
inline constexpr const char* kJournalVariable = "NVCC_SHIM_INTERNAL_JOURNAL";

/// One line of JSON about a call that goes ahead.
std::string log_line(const Plan& plan);

/// One line of JSON about a call that was refused.
std::string log_line(std::span<const char* const> arguments, std::string_view error);

/// What the calls of a build add up to.
struct BuildSummary {
  struct Repair {
    std::string rule;
    std::string reason;
    bool warns = false;
    size_t calls = 0;
  };

  size_t calls = 0;
  std::vector<Repair> repairs;
  Words unserved_gpus;
  size_t unserving_calls = 0;
};

BuildSummary summarise_journal(const std::string& path);

}  // namespace shim
