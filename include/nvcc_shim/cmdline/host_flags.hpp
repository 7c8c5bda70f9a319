#pragma once

#include <string_view>

// What gcc, clang and ld options look like. nvcc cannot be asked about these.

namespace shim {

/// A flag of the host compiler's driver.
bool is_host_flag(std::string_view word);

/// A host flag whose value is the next word.
bool host_flag_takes_value(std::string_view word);

/// A flag that gcc has under the same name as nvcc, so that forwarding it does no harm.
bool is_shared_with_host(std::string_view word);

/// A flag of ld whose value is the next word.
bool linker_flag_takes_value(std::string_view word);

/// A flag of ld that the compiler driver rejects.
bool is_linker_flag(std::string_view word);

/// A flag of the compiler driver that ld rejects.
bool is_driver_only_flag(std::string_view word);

/// A linker flag that acts on the libraries after it.
bool is_positional_linker_flag(std::string_view word);

/// A flag of Microsoft's compiler, such as /EHsc.
bool is_msvc_flag(std::string_view word);

}  // namespace shim
