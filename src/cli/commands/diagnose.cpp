#include <unistd.h>

#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/diagnosis/remedies.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

int diagnose_command(const Context& context, const Request& request) {
  if (request.operands.empty() && ::isatty(STDIN_FILENO) == 1) {
    throw Error("there is no log to read. Name one, or pipe a build into it: make 2>&1 | nvcc-shim diagnose");
  }
  const std::string path = request.operands.empty() ? "-" : request.operands.front();
  LogScan scan;
  if (!read_in_pieces(path, [&](std::string_view piece) { scan.feed(piece); })) {
    throw Error(fmt::format("cannot read {}: {}. Name a file that holds a build's output.", in_quotes(path),
                            last_system_error()));
  }
  scan.finish();
  const Findings findings = explain_symptoms(scan, context);
  if (request.has("json")) {
    print(to_text(Json{{"findings", findings_json(findings)}}) + "\n");
  } else if (findings.empty()) {
    print(
        "Nothing in this log is recognised as a CUDA toolchain failure. Check that it includes standard error (2>&1), "
        "and read its first error.\n"
        "`nvcc-shim doctor` checks the machine itself.\n");
  } else {
    print(fmt::format("{}Put your own build command in place of `make`.\n", findings_text(findings)));
  }
  return 0;
}

}  // namespace shim
