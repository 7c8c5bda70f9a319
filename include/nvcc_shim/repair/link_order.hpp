// nvcc regroups a link line: host flags, then files, then -Xlinker items, then -l libraries. The order of libraries
// decides which definition of a symbol wins, and which libraries a flag such as --whole-archive acts on. A repair that
// makes -Xlinker items therefore also moves there each library that would otherwise overtake one or be overtaken.
#pragma once

#include "nvcc_shim/repair/change.hpp"

namespace shim {

/// One argument that is to become words of the linker.
struct LinkerWords {
  size_t index = 0;
  Words words;
  /// Arguments of nvcc that take its place as well.
  Words other_arguments{};
};

/// The linker's words in a flag such as -Wl,-z,now.
Words linker_words_of(std::string_view wl_flag);

/// Adds to `change` the edits that pass `items` to the linker, with the libraries in the order of the line. Arguments
/// that `change` already replaces are left out of account.
void send_to_linker(const std::vector<LinkerWords>& items, const CommandLine& line, Change& change);

}  // namespace shim
