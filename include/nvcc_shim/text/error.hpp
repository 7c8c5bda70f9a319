#pragma once

#include <stdexcept>

namespace shim {

/// A failure that the user can mend. The message names the cause and the next step.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace shim
