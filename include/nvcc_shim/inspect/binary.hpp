// What an object, an archive, a library or a program holds.
#pragma once

#include <set>

#include "nvcc_shim/inspect/device_code.hpp"
#include "nvcc_shim/text/path.hpp"

namespace shim {

struct Binary {
  enum class Kind : char {
    object,
    archive,
    shared_library,
    program,
    /// A .cubin, .fatbin or .ptx file.
    device_file,
    /// An object, archive, library or program for another operating system or processor.
    foreign
  };

  Kind kind = Kind::object;
  DeviceCode code{};
  /// The major version of the CUDA runtime that it loads or holds, if that can be told.
  std::optional<int> runtime_major{};
  /// The symbols that it uses and does not define, as the linker spells them.
  std::set<std::string> undefined_symbols{};
  /// The shared libraries that it asks the loader for.
  Words needed_libraries{};
  /// The names of the files that it was compiled from, each up to its first dot.
  std::set<std::string> source_stems{};
  /// The file names of an archive's members. The other fields sum up all of them.
  Words members{};

  /// Whether the loader takes it.
  bool is_loaded() const { return kind == Kind::shared_library || kind == Kind::program; }
  /// Whether it is the object that a device link writes. The PTX of the objects that were linked may serve further
  /// GPUs.
  bool is_device_link() const;
  /// The GPUs of `hardware` that cannot run its device code. None if it has no device code.
  Gpus unserved_gpus(const Hardware& hardware) const;
};

/// Nothing if the bytes are of none of these kinds, or are damaged.
std::optional<Binary> parse_binary(std::string_view bytes);
std::optional<Binary> read_binary(const Path& file);

/// Those of `symbols` that a library, an archive or an object defines.
Words symbols_defined_by(const Path& file, const Words& symbols);

}  // namespace shim
