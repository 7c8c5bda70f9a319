#pragma once

#include <cstdint>
#include <string_view>

namespace shim {

/// What an argument is, as far as any rule cares.
enum class Id : uint8_t {
  // Inputs, by suffix.
  cuda_source,
  host_source,
  device_code,
  object,
  library_file,
  odd_input,
  // Options that this nvcc does not have.
  unknown,
  other_release,
  // Phases, earliest first.
  query,
  preprocess,
  cuda,
  ptx,
  cubin,
  fatbin,
  compile,
  device_compile,
  device_link,
  archive,
  // Other options.
  options_file,
  arch,
  code,
  gencode,
  dlto,
  output,
  language,
  standard,
  optimize,
  threads,
  werror,
  ccbin,
  allow_unsupported,
  define,
  pre_include,
  include_path,
  system_include,
  library_path,
  library,
  xcompiler,
  xlinker,
  xtool,
  forward_to_compiler,
  forward_to_linker,
  keep_dir,
  other_switch,
  other_value,
  count
};

enum class Arity : uint8_t { none, single, list, optional };

struct Option {
  /// Both names are without dashes.
  std::string_view long_name;
  std::string_view short_name;
  Arity arity = Arity::none;
  Id id = Id::other_switch;
  bool numeric = false;
  /// Comma-separated; empty when --help names none.
  std::string_view allowed{};

  bool needs_value() const { return arity == Arity::single || arity == Arity::list; }

  /// False only when `value` is known to be rejected.
  bool allows(std::string_view value) const;
};

}  // namespace shim
