#pragma once

#include "nvcc_shim/diagnosis/findings.hpp"
#include "nvcc_shim/diagnosis/log_scan.hpp"

namespace shim {

/// The cause and the next command for each symptom of a log, choosing among the installed toolkits.
Findings explain_symptoms(const LogScan& scan, const Context& context);

}  // namespace shim
