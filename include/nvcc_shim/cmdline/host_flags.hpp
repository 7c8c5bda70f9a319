// What the flags of gcc, clang and ld are like. nvcc cannot be asked about these.
#pragma once

#include <cstdint>
#include <string_view>

namespace shim {

enum class Trait : uint16_t {
  /// The host compiler takes it.
  host = 1 << 0,
  /// The host compiler takes the next word as its value.
  host_value_follows = 1 << 1,
  /// The host compiler takes it, and the linker does not.
  host_only = 1 << 2,
  /// nvcc has an option of this name and the host compiler accepts it too, if only by accident.
  shared_with_nvcc = 1 << 3,
  /// The rest of the word is a path or other text, in which a blank is no fault.
  holds_text = 1 << 4,
  /// It changes the size, layout or values of types. nvcc does not follow it in device code.
  changes_types = 1 << 5,
  /// The linker takes it, and the host compiler does not.
  linker_only = 1 << 6,
  /// The linker takes the next word as its value.
  linker_value_follows = 1 << 7,
  /// The linker applies it to the libraries that come after it.
  positional = 1 << 8,
  /// It opens or closes a group of libraries.
  group = 1 << 9,
  /// It is a flag of Microsoft's compiler, such as /EHsc.
  msvc = 1 << 10,
};

/// Whether `word` is a flag with this trait.
bool has_trait(std::string_view word, Trait trait);

}  // namespace shim
