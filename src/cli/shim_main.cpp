#include "nvcc_shim/cli/shim_main.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

#include "nvcc_shim/cli/help.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/messages.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

namespace po = boost::program_options;
using Operands = CommandInfo::Operands;

constexpr int kUsageStatus = 2;

class UsageError : public Error {
 public:
  using Error::Error;
};

const CommandInfo& find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const CommandInfo& command : command_table()) {
    if (names.emplace_back(command.name) == name) return command;
  }
  throw UsageError(
      fmt::format("{} is not a command.{} See `nvcc-shim --help`.", in_quotes(name), suggestion(name, names)));
}

class CommandParser {
 public:
  explicit CommandParser(const CommandInfo& command) : command_(command) {
    add("help", "");
    for (const auto& option : command.options) add(option.name, option.placeholder);
    for (const auto& setting : setting_table()) add(setting.name, setting.placeholder);
  }

  void parse(const Words& arguments, Request& request, Flags& flags) const {
    for (const auto& option : options_in(arguments)) {
      const std::string value = option.value.empty() ? "" : option.value.front();
      const auto is_named = [&](const SettingInfo& setting) { return setting.name == option.string_key; };
      if (option.string_key.empty()) {
        request.operands.push_back(value);
      } else if (std::ranges::any_of(setting_table(), is_named)) {
        flags.emplace_back(option.string_key, value);
      } else {
        request.options.emplace(option.string_key, value);
      }
    }
    if (!request.has("help")) check_operands(request.operands);
  }

 private:
  void add(const char* name, std::string_view placeholder) {
    description_.add_options()(name, po::value<std::string>());
    names_.emplace_back(name);
    if (placeholder.empty()) switches_.push_back(fmt::format("--{}", name));
  }

  [[noreturn]] void reject(std::string_view problem) const {
    throw UsageError(fmt::format("{} Usage: nvcc-shim {} [SETTINGS] {}", problem, command_.name, command_.usage));
  }

  /// A switch never takes the next word, and the first operand of a command line ends the options.
  std::vector<po::option> read_specially(Words& rest) const {
    std::vector<po::option> options;
    std::string word = rest.front();
    if (word == "-h") word = "--help";
    if (word == "-y") word = "--yes";
    if (has(switches_, word)) {
      options.emplace_back(word.substr(2), Words{"true"});
      rest.erase(rest.begin());
    } else if (word.starts_with("--") && has(names_, word.substr(2)) && rest.size() > 1 && !rest[1].starts_with('-')) {
      // Boost would refuse a value that is the name of an option, as in --skip legacy.
      options.emplace_back(word.substr(2), Words{rest[1]});
      rest.erase(rest.begin(), rest.begin() + 2);
    } else if (command_.takes_command_line() && !word.starts_with('-')) {
      rest.insert(rest.begin(), "--");
    }
    return options;
  }

  std::vector<po::option> options_in(const Words& arguments) const {
    try {
      return po::command_line_parser(arguments)
          .options(description_)
          .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
          .extra_style_parser([this](Words& rest) { return read_specially(rest); })
          .run()
          .options;
    } catch (const po::unknown_option& error) {
      const std::string name(before(error.get_option_name(), "="));
      if (command_.takes_command_line() && !name.starts_with("--")) {
        reject(
            fmt::format("{} is not an option of {}. Put -- before the command line.", in_quotes(name), command_.name));
      }
      const auto meant = closest(trim(name, "-"), names_);
      reject(fmt::format("{} is not an option of {}.{}", in_quotes(name), command_.name,
                         meant ? fmt::format(" Did you mean '--{}'?", *meant) : ""));
    } catch (const po::error& error) {
      reject(fmt::format("{}.", error.what()));
    }
  }

  void check_operands(const Words& operands) const {
    const bool needs_one = command_.operands == Operands::one || command_.operands == Operands::several ||
                           command_.operands == Operands::command_line;
    const size_t most = command_.operands == Operands::none ? 0 : 1;
    if (needs_one && operands.empty()) reject("an argument is missing.");
    if (!command_.takes_command_line() && command_.operands != Operands::several && operands.size() > most) {
      reject(fmt::format("{} is one argument too many.", in_quotes(operands[most])));
    }
  }

  const CommandInfo& command_;
  po::options_description description_;
  std::vector<std::string_view> names_;
  Words switches_;
};

int dispatch(const Words& arguments) {
  if (arguments.empty() || is_one_of(arguments.front(), {"--help", "-h", "help"})) {
    print(arguments.size() > 1 ? command_help(find_command(arguments[1])) : general_help());
    return arguments.empty() ? kUsageStatus : 0;
  }
  if (is_one_of(arguments.front(), {"--version", "-V"})) {
    print("nvcc-shim " NVCC_SHIM_VERSION "\n");
    return 0;
  }
  const CommandInfo& command = find_command(arguments.front());
  Request request;
  Flags flags;
  CommandParser(command).parse({arguments.begin() + 1, arguments.end()}, request, flags);
  if (request.has("help")) {
    print(command_help(command));
    return 0;
  }
  Context context(installation_of(executable_path()), flags);
  context.set_build_command(command.takes_command_line() ? request.operands : Words());
  if (request.has("project-view")) context.set_project_view(request.values("project-view").back());
  if (request.has("pytorch-in")) context.set_pytorch(pytorch_in(request.values("pytorch-in").back()));
  for (const auto& warning : misspelt_variables()) report(Verbosity::warn, warning);
  return command.run(context, request);
}

}  // namespace

int shim_main(const Words& arguments) {
  try {
    return dispatch(arguments);
  } catch (const UsageError& error) {
    report_error(error.what());
    return kUsageStatus;
  }
}

}  // namespace shim
