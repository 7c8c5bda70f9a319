#include "nvcc_shim/os/messages.hpp"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/text/layout.hpp"

namespace shim {
namespace {

using Level = spdlog::level::level_enum;

Level level_of(Verbosity verbosity) {
  constexpr Level kLevels[] = {Level::err, Level::warn, Level::info, Level::debug};
  return kLevels[static_cast<size_t>(verbosity)];
}

/// Lays out a message and writes it in one call, so that the lines of a parallel build do not mix.
class StandardErrorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t formatted;
    formatter_->format(message, formatted);
    std::string text(formatted.data(), formatted.size());
    if (message.color_range_end > message.color_range_start && message.level >= Level::warn &&
        wants_colour(STDERR_FILENO)) {
      text.insert(message.color_range_end, "\033[0m");
      text.insert(message.color_range_start, message.level == Level::warn ? "\033[1;33m" : "\033[1;31m");
    }
    write_all(STDERR_FILENO, lay_out(text, terminal_width(STDERR_FILENO), is_shown(Verbosity::info)));
  }
  void flush_() override {}
};

spdlog::logger make_logger(const std::string& pattern) {
  spdlog::logger logger("nvcc-shim", std::make_shared<StandardErrorSink>());
  logger.set_pattern(pattern);
  logger.set_level(Level::warn);
  return logger;
}

spdlog::logger& logger() {
  static spdlog::logger with_labels = make_logger("%n: %^%l: %$%v");
  return with_labels;
}

}  // namespace

void set_verbosity(Verbosity verbosity) { logger().set_level(level_of(verbosity)); }
bool is_shown(Verbosity level) { return logger().should_log(level_of(level)); }

void report_error(std::string_view text) { logger().error(text); }
void report(Verbosity level, std::string_view text) { logger().log(level_of(level), text); }

void report_progress(std::string_view text) {
  static spdlog::logger without_labels = make_logger("%n: %v");
  if (is_shown(Verbosity::warn)) without_labels.warn(text);
}

size_t terminal_width(int descriptor) {
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool wants_colour(int descriptor) {
  return ::isatty(descriptor) == 1 && env("NO_COLOR").empty() && env("TERM") != "dumb";
}

}  // namespace shim
