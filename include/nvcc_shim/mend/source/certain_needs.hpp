#pragma once

#include "nvcc_shim/mend/project.hpp"

namespace shim {

/// What a build asks for whatever its options and conditions say. Anything under an `if` or an `#if` is left out.
struct CertainNeeds {
  /// Headers, libraries, packages and programs that the project itself lacks, named as `belongs_to` describes.
  Words files;
  /// The source that is compiled, without comments.
  std::string code;
  /// The version in cmake_minimum_required.
  std::string cmake_version;
};

CertainNeeds certain_needs_of(const Words& command, const Project& project);

}  // namespace shim
