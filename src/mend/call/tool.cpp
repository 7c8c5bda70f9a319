#include "nvcc_shim/mend/call/tool.hpp"

#include <unistd.h>

#include "nvcc_shim/driver/build_view.hpp"
#include "nvcc_shim/os/foreground.hpp"

namespace shim {

Try run_held(const Words& command, const Variables& variables) {
  Try result;
  LogScan scan;
  Foreground run{command, variables};
  run.hold = [&](int stream, std::string_view piece) {
    result.output.add(stream, piece);
    if (stream == STDERR_FILENO) scan.feed(piece);
  };
  result.outcome = run_in_foreground(run);
  if (result.outcome.end == Outcome::End::not_started) result.outcome.code = errno;
  result.log = scan.finish();
  return result;
}

bool succeeds_quietly(const Words& command, Variables variables, const Path& scratch) {
  variables.push_back({"TMPDIR", scratch});
  return capture({command, variables, "", std::chrono::hours(1)}).succeeded();
}

Words with_view_of(const Toolkit& toolkit, Words words, const Context& context) {
  const Path other = lasting_libraries(context, toolkit).parent_path();
  for (auto& word : words) word = replace_all_copy(word, context.installation().view.native(), other.native());
  return words;
}

}  // namespace shim
