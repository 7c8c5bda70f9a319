#pragma once

#include <array>
#include <functional>
#include <list>
#include <span>
#include <stdexcept>

#include "nvcc_shim/cmdline/argument.hpp"
#include "nvcc_shim/cmdline/grammar.hpp"

namespace shim {

/// One call of nvcc: its arguments, without the program name, and the two variables that add to them.
struct Call {
  std::span<const char* const> arguments;
  std::string_view prepend_flags{};
  std::string_view append_flags{};
};

/// A call as it is handed on.
struct RenderedCall {
  std::vector<const char*> arguments;
  /// The words of a variable that needed repair are among the arguments instead.
  bool clears_prepend_flags = false;
  bool clears_append_flags = false;
};

struct OptionsFile {
  std::string text;
  /// A pipe is empty once read, so nvcc must get its words instead of its name.
  bool can_be_read_again = true;
};

/// Reads at most `limit` bytes. Returns nothing if the file cannot be opened.
using FileReader = std::function<std::optional<OptionsFile>(const std::string& path, size_t limit)>;

/// Bounds on all the options files of one call. The depth is nvcc's own.
inline constexpr size_t kMaxOptionsFileBytes = size_t{32} << 20;
inline constexpr size_t kMaxOptionsFileWords = 1'000'000;
inline constexpr size_t kMaxOptionsFiles = 4096;
inline constexpr int kMaxOptionsFileDepth = 15;

/// nvcc itself cannot read this line, and will say why.
class UnreadableLine : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Replaces the argument at `index` by `words`, or puts them before it.
struct Edit {
  size_t index = 0;
  Words words;
  bool inserts = false;
};

/// The effective line, with variables and options files expanded in place.
class CommandLine {
 public:
  /// Throws UnreadableLine, or Error when options files pass a bound. `call` and `grammar` must outlive the line.
  CommandLine(const Call& call, const Grammar& grammar, FileReader read_file);

  size_t size() const { return arguments_.size(); }
  const Argument& operator[](size_t index) const { return arguments_[index]; }
  const Grammar& grammar() const { return *grammar_; }

  /// The positions of the arguments of one kind, ascending.
  const std::vector<uint32_t>& all(Id id) const { return positions_[static_cast<size_t>(id)]; }
  std::vector<uint32_t> all(std::initializer_list<Id> ids) const;
  bool has(Id id) const { return !all(id).empty(); }
  const Argument* last(Id id) const { return has(id) ? &arguments_[all(id).back()] : nullptr; }

  /// The options that have no value, or took one that starts with a dash.
  const std::vector<uint32_t>& doubtful_values() const { return doubtful_values_; }

  /// Where a new option can go without disturbing a variable or becoming another option's value.
  size_t front() const;

  /// Parses the new words as nvcc would. Of several edits that replace one argument, the first counts.
  void apply(std::vector<Edit> edits);

  /// Variables and options files stay as they are unless an edit reached into them.
  RenderedCall render() const;

 private:
  void push(std::string_view word, Source source);
  void push_words(Words words, Source source);
  void push_variable(std::string_view flags, Source source);
  void push_edit(Edit& edit, Source source);
  void push_unedited(const Argument& argument);
  void complete_last();
  void expand_options_file(const std::string& path, Source source);
  void mark_edited(Source source);
  bool is_edited(Source source) const;
  bool is_rendered(const Argument& argument) const;
  void index();

  std::span<const char* const> original_;
  const Grammar* grammar_;
  FileReader read_file_;
  std::vector<Argument> arguments_;
  std::array<std::vector<uint32_t>, static_cast<size_t>(Id::count)> positions_;
  std::vector<uint32_t> doubtful_values_;
  /// Owns every word that is not one of the process's arguments.
  std::list<Words> storage_;
  std::vector<Source> edited_;
  /// For each options file among the arguments, the word that names it.
  std::vector<const char*> file_options_;
  bool awaits_value_ = false;
  bool value_crosses_variable_ = false;
  int depth_ = 0;
  size_t files_read_ = 0;
  size_t bytes_read_ = 0;
  size_t words_read_ = 0;
};

}  // namespace shim
