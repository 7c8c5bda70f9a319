#include "nvcc_shim/os/messages.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/sink.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/layout.hpp"

namespace shim {
namespace {

Verbosity g_verbosity = Verbosity::warn;

/// The level of messages that carry no label.
constexpr auto kProgress = spdlog::level::trace;

/// Lays out a message and writes it in one call, so that the lines of a parallel build do not mix.
class LineSink final : public spdlog::sinks::sink {
 public:
  void log(const spdlog::details::log_msg& message) override {
    const auto level = spdlog::level::to_string_view(message.level);
    std::string label = fmt::format("{}: ", std::string_view(level.data(), level.size()));
    if (message.level == kProgress) label.clear();
    std::string text =
        fmt::format("nvcc-shim: {}{}", label, std::string_view(message.payload.data(), message.payload.size()));
    text = lay_out(text, terminal_width(STDERR_FILENO), is_shown(Verbosity::info));
    if (message.level >= spdlog::level::warn && wants_colour(STDERR_FILENO)) {
      const std::string_view colour = message.level == spdlog::level::warn ? "1;33" : "1;31";
      text.replace(text.find(label), label.size(), fmt::format("\033[{}m{}\033[0m", colour, label));
    }
    write_all(STDERR_FILENO, text);
  }
  void flush() override {}
  void set_pattern(const std::string& /*pattern*/) override {}
  void set_formatter(std::unique_ptr<spdlog::formatter> /*formatter*/) override {}
};

/// The logger is set up only when there is something to say.
void say(spdlog::level::level_enum level, std::string_view text) {
  spdlog::logger logger("nvcc-shim", std::make_shared<LineSink>());
  logger.set_level(spdlog::level::trace);
  logger.log(level, spdlog::string_view_t(text.data(), text.size()));
}

}  // namespace

void set_verbosity(Verbosity verbosity) { g_verbosity = verbosity; }
bool is_shown(Verbosity level) { return level <= g_verbosity; }

void report_error(std::string_view text) { say(spdlog::level::err, text); }

void report(Verbosity level, std::string_view text) {
  constexpr spdlog::level::level_enum levels[] = {spdlog::level::err, spdlog::level::warn, spdlog::level::info,
                                                  spdlog::level::debug};
  if (is_shown(level)) say(levels[static_cast<size_t>(level)], text);
}

void report_progress(std::string_view text) {
  if (is_shown(Verbosity::warn)) say(kProgress, text);
}

size_t terminal_width(int descriptor) {
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool wants_colour(int descriptor) {
  return ::isatty(descriptor) == 1 && env("NO_COLOR").empty() && env("TERM") != "dumb";
}

}  // namespace shim
