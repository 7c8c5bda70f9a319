#pragma once

#include <optional>
#include <string>

namespace shim {

/// Turns the pieces of a file into UTF-8. Windows saves output as UTF-16, with a mark that says so.
class TextDecoder {
 public:
  std::string decode(std::string_view piece);

 private:
  /// The first two bytes, once they have come.
  std::optional<std::string> mark_;
  std::string pending_;
};

}  // namespace shim
