#include "nvcc_shim/os/output.hpp"

#include <unistd.h>

#include <cerrno>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {
namespace {

std::string styled(std::string_view style, std::string_view text) {
  return wants_colour(STDOUT_FILENO) ? fmt::format("\033[{}m{}\033[0m", style, text) : std::string(text);
}

}  // namespace

void print(std::string_view text) {
  if (write_all(STDOUT_FILENO, text)) return;
  if (errno == EPIPE) throw Interrupted{SIGPIPE};
  throw Error(fmt::format("cannot write to standard output: {}.", last_system_error()));
}

std::string table(const Rows& rows) {
  std::vector<size_t> widths;
  for (const Words& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Words& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += fmt::format("  {}{}", row[i], std::string(widths[i] - row[i].size(), ' '));
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string heading(std::string_view text) { return styled("1", text); }
std::string good(std::string_view text) { return styled("32", text); }
std::string doubtful(std::string_view text) { return styled("33", text); }
std::string bad(std::string_view text) { return styled("1;31", text); }

}  // namespace shim
