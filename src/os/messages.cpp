#include "nvcc_shim/os/messages.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/sink.h>
#include <unistd.h>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

Verbosity g_verbosity = Verbosity::warn;

/// Lays out a message and writes it in one call, so that the lines of a parallel build do not mix.
class LineSink final : public spdlog::sinks::sink {
 public:
  void log(const spdlog::details::log_msg& message) override {
    const auto level = spdlog::level::to_string_view(message.level);
    const bool coloured = message.level >= spdlog::level::warn && wants_colour(STDERR_FILENO);
    const std::string_view colour = message.level == spdlog::level::warn ? "\033[1;33m" : "\033[1;31m";
    write_all(STDERR_FILENO, fmt::format("nvcc-shim: {}{}:{}{}\n", coloured ? colour : "",
                                         std::string_view(level.data(), level.size()), coloured ? "\033[0m " : " ",
                                         std::string_view(message.payload.data(), message.payload.size())));
  }
  void flush() override {}
  void set_pattern(const std::string& /*pattern*/) override {}
  void set_formatter(std::unique_ptr<spdlog::formatter> /*formatter*/) override {}
};

/// The logger is set up only when there is something to say.
void say(spdlog::level::level_enum level, std::string_view text) {
  spdlog::logger logger("nvcc-shim", std::make_shared<LineSink>());
  logger.set_level(spdlog::level::debug);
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

bool wants_colour(int descriptor) {
  return ::isatty(descriptor) == 1 && env("NO_COLOR").empty() && env("TERM") != "dumb";
}

}  // namespace shim
