#include "nvcc_shim/cmdline/command_line.hpp"

#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

using Shape = Argument::Shape;

/// Room for the words that repairs add, so that a long line is not copied again.
constexpr size_t kSpareArguments = 32;

void refuse_if(bool beyond, const std::string& path, std::string_view limit) {
  if (!beyond) return;
  throw Error(fmt::format(
      "options file {} is past the limit of {}. Check that it is a list of options and does not include itself.",
      in_quotes(path), limit));
}

size_t count_word_starts(std::string_view text) {
  size_t count = 0;
  char previous = ' ';
  for (const char c : text) {
    if (is_blank(previous) && !is_blank(c)) ++count;
    previous = c;
  }
  return count;
}

Argument classify(std::string_view word, Source source, const Grammar& grammar) {
  if (word.size() < 2 || word.front() != '-') return {word, {}, nullptr, source, input_kind(word)};
  const auto [option, value] = grammar.match(word);
  if (option == nullptr) return {word, {}, nullptr, source, Id::unknown};
  if (value) return {word, *value, option, source, option->id, Shape::attached};
  return {word, "", option, source, option->id, option->needs_value() ? Shape::missing_value : Shape::bare};
}

}  // namespace

CommandLine::CommandLine(const Call& call, const Grammar& grammar, FileReader read_file)
    : original_(call.arguments), grammar_(&grammar), read_file_(std::move(read_file)) {
  arguments_.reserve(call.arguments.size() + kSpareArguments);
  push_variable(call.prepend_flags, Source::prepend_variable);
  for (const char* word : call.arguments) push(word, Source::arguments);
  push_variable(call.append_flags, Source::append_variable);
  index();
}

void CommandLine::push(std::string_view word, Source source) {
  if (awaits_value_) {
    awaits_value_ = false;
    Argument& option = arguments_.back();
    if (option.shape == Shape::missing_value || !word.starts_with('-')) {
      value_crosses_variable_ = value_crosses_variable_ || option.source != source;
      option.value = word;
      option.shape = Shape::separate;
      return complete_last();
    }
  }
  const Argument& added = arguments_.emplace_back(classify(word, source, *grammar_));
  awaits_value_ = added.option != nullptr && added.option->arity != Arity::none && added.shape != Shape::attached;
  if (!awaits_value_) complete_last();
}

void CommandLine::push_words(Words words, Source source) {
  for (const auto& word : storage_.emplace_back(std::move(words))) push(word, source);
}

void CommandLine::push_variable(std::string_view flags, Source source) {
  if (flags.empty()) return;
  auto words = split_flag_variable(flags, grammar_->brackets_group());
  if (!words) throw UnreadableLine("a flag variable has an unpaired quote or bracket");
  push_words(std::move(*words), source);
}

void CommandLine::complete_last() {
  if (arguments_.back().id != Id::options_file) return;
  const auto paths = split_list(arguments_.back().value, path_list(grammar_->brackets_group()));
  if (!paths) throw UnreadableLine("an options file's name has an unpaired quote or bracket");
  Source source = arguments_.back().source;
  if (source == Source::arguments && !paths->empty()) {
    source = static_cast<Source>(static_cast<size_t>(Source::first_file) + file_options_.size());
    file_options_.push_back(arguments_.back().word.data());
    arguments_.back().source = source;
  }
  for (const auto& path : *paths) expand_options_file(path, source);
}

void CommandLine::expand_options_file(const std::string& path, Source source) {
  refuse_if(depth_ == kMaxOptionsFileDepth, path, "15 nested files");
  refuse_if(++files_read_ > kMaxOptionsFiles, path, "4,096 files in one call");
  const auto file = read_file_(path, kMaxOptionsFileBytes - bytes_read_ + 1);
  if (!file) throw UnreadableLine("an options file cannot be opened");
  if (!file->can_be_read_again) mark_edited(source);
  bytes_read_ += file->text.size();
  refuse_if(bytes_read_ > kMaxOptionsFileBytes, path, "32 MiB in one call");
  words_read_ += count_word_starts(file->text);
  refuse_if(words_read_ > kMaxOptionsFileWords, path, "1,000,000 words in one call");
  auto words = split_options_file(file->text, grammar_->brackets_group());
  if (!words) throw UnreadableLine("an options file has an unpaired quote or bracket");
  ++depth_;
  push_words(std::move(*words), source);
  --depth_;
  awaits_value_ = false;
}

void CommandLine::mark_edited(Source source) {
  append_once(edited_, source);
  if (!value_crosses_variable_) return;
  append_once(edited_, Source::prepend_variable);
  append_once(edited_, Source::append_variable);
}

bool CommandLine::is_edited(Source source) const { return shim::has(edited_, source); }

void CommandLine::index() {
  for (auto& positions : positions_) positions.clear();
  doubtful_values_.clear();
  for (uint32_t i = 0; i < arguments_.size(); ++i) {
    const Argument& argument = arguments_[i];
    positions_[static_cast<size_t>(argument.id)].push_back(i);
    if (argument.shape == Shape::missing_value || (argument.is_separate() && argument.value.starts_with('-'))) {
      doubtful_values_.push_back(i);
    }
  }
}

std::vector<uint32_t> CommandLine::all(std::initializer_list<Id> ids) const {
  std::vector<uint32_t> merged;
  for (const Id id : ids) {
    const auto middle = merged.insert(merged.end(), all(id).begin(), all(id).end());
    std::inplace_merge(merged.begin(), middle, merged.end());
  }
  return merged;
}

size_t CommandLine::front() const {
  const auto own = [](const Argument& argument) { return argument.source != Source::prepend_variable; };
  return static_cast<size_t>(std::ranges::find_if(arguments_, own) - arguments_.begin());
}

void CommandLine::push_edit(Edit& edit, Source source) {
  mark_edited(source);
  push_words(std::move(edit.words), source);
}

void CommandLine::push_unedited(const Argument& argument) {
  if (awaits_value_ && argument.id != Id::options_file) {
    // An edit ended with an option that takes a value, so these words now mean something else.
    mark_edited(argument.source);
    push_words(argument.words(), argument.source);
    return;
  }
  awaits_value_ = false;
  arguments_.push_back(argument);
}

void CommandLine::apply(std::vector<Edit> edits) {
  if (edits.empty()) return;
  // At one position, insertions come before replacements.
  const auto order = [](const Edit& edit) { return std::pair(edit.index, !edit.inserts); };
  if (!std::ranges::is_sorted(edits, {}, order)) std::ranges::stable_sort(edits, {}, order);

  // Take off everything from the first edit on, and put it back with the edits in between.
  const size_t front_position = front();
  size_t position = edits.front().index;
  const std::vector<Argument> tail(arguments_.begin() + static_cast<ptrdiff_t>(position), arguments_.end());
  arguments_.resize(position);
  awaits_value_ = false;

  auto edit = edits.begin();
  for (const Argument& argument : tail) {
    bool replaced = false;
    for (; edit != edits.end() && edit->index == position; ++edit) {
      if (edit->inserts) {
        // New words at the front are arguments of their own, which leaves an options file there as it is.
        push_edit(*edit, position == front_position ? Source::arguments : argument.source);
      } else if (!replaced) {
        push_edit(*edit, argument.source);
        replaced = true;
      }
    }
    if (!replaced) push_unedited(argument);
    ++position;
  }
  for (; edit != edits.end(); ++edit) push_edit(*edit, Source::arguments);
  index();
}

/// Whether the argument is handed on as a word, rather than inside the variable or file that it came from.
bool CommandLine::is_rendered(const Argument& argument) const {
  if (argument.source == Source::arguments) return true;
  const bool names_file = argument.id == Id::options_file;
  // The words of an edited file take the place of the option that named it.
  if (is_edited(argument.source)) return !names_file || argument.shape == Shape::missing_value;
  return names_file && shim::has(file_options_, argument.word.data());
}

RenderedCall CommandLine::render() const {
  if (edited_.empty()) return {{original_.begin(), original_.end()}};
  RenderedCall call{{}, is_edited(Source::prepend_variable), is_edited(Source::append_variable)};
  call.arguments.reserve(size() + kSpareArguments);
  for (const Argument& argument : arguments_) {
    if (!is_rendered(argument)) continue;
    call.arguments.push_back(argument.word.data());
    if (argument.is_separate()) call.arguments.push_back(argument.value.data());
  }
  return call;
}

}  // namespace shim
