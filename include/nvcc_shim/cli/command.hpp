#pragma once

#include <map>

#include "nvcc_shim/driver/context.hpp"

namespace shim {

/// A command's own arguments, apart from settings.
struct Request {
  std::multimap<std::string, std::string> options;
  Words operands;

  bool has(const std::string& option) const { return options.contains(option); }
  Words values(const std::string& option) const;
};

// Each returns the exit status, or throws Error.
int explain_command(const Context& context, const Request& request);
int fix_command(const Context& context, const Request& request);
int run_command(const Context& context, const Request& request);
int env_command(const Context& context, const Request& request);
int toolkits_command(const Context& context, const Request& request);
int install_command(const Context& context, const Request& request);
int uninstall_command(const Context& context, const Request& request);
int use_command(const Context& context, const Request& request);
int config_command(const Context& context, const Request& request);
int doctor_command(const Context& context, const Request& request);
int diagnose_command(const Context& context, const Request& request);
int inspect_command(const Context& context, const Request& request);
int completion_command(const Context& context, const Request& request);
int fingerprint_command(const Context& context, const Request& request);

/// Throws an Error that points to `inspect` if `path` is a binary or a wheel.
void refuse_binary(const std::string& path);

}  // namespace shim
