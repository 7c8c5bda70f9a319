// What an object, an archive, a library or a program holds.
#pragma once

#include "nvcc_shim/cuda/arch.hpp"
#include "nvcc_shim/cuda/version.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

struct Binary {
  enum class Kind : char {
    object,
    archive,
    shared_library,
    program,
    /// A .cubin, .fatbin or .ptx file.
    device_code,
    /// An object, archive, library or program for another operating system or processor.
    foreign
  };

  Kind kind = Kind::object;
  /// Its machine code and PTX, with their `a` and `f` suffixes. Empty if it has no device code.
  Targets targets{};
  /// The release that compiled the device code, if that can be told.
  std::optional<Version> toolkit{};
  /// The symbols that it uses and does not define, as the linker spells them and without their versions.
  Words undefined_symbols{};
  /// The shared libraries that it asks the loader for.
  Words needed_libraries{};
  /// The file names of an archive's members. The other fields sum up all of them.
  Words members{};
};

/// Nothing if the file is of none of these kinds, is damaged, or cannot be read.
std::optional<Binary> read_binary(const Path& file);

}  // namespace shim
