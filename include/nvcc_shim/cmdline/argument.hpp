#pragma once

#include "nvcc_shim/cmdline/option.hpp"
#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// Where a word came from. Values from `first_file` up number the options files named by the process's arguments;
/// a file named by a variable or by another file counts as part of that.
enum class Source : uint16_t { prepend_variable, arguments, append_variable, first_file };

/// An input, or an option with its value. `word`, and a separate `value`, are followed by a NUL.
struct Argument {
  enum class Shape : uint8_t { bare, attached, separate, missing_value };

  std::string_view word;
  std::string_view value;
  /// Null for inputs and unknown options.
  const Option* option = nullptr;
  Source source = Source::arguments;
  Id id = Id::odd_input;
  Shape shape = Shape::bare;

  bool is_input() const { return id <= Id::odd_input; }
  bool is_separate() const { return shape == Shape::separate; }

  /// The option as it was spelt, without its value or "=".
  std::string_view name() const;

  /// The one or two words that it was written as.
  Words words() const;

  /// The same option, in the same style, with another value.
  Words with_value(std::string_view new_value) const;

  /// `replacement` for the option, and then the separate word that nvcc took for its value, if any.
  Words releasing_value(Words replacement) const;
};

/// What nvcc takes a file for, by its suffix.
Id input_kind(std::string_view path);

/// The suffix of a file's name with its dot, or nothing.
std::string_view suffix_of(std::string_view path);

/// Whether the name is like libfoo.so.1, which nvcc rejects.
bool is_versioned_library(std::string_view path);

}  // namespace shim
