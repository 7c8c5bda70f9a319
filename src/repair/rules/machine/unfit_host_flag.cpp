// Host flags that cannot work with the code that nvcc generates.

#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/repair/host_choice.hpp"
#include "nvcc_shim/repair/host_words.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

bool is_usr_include(std::string_view path) { return trim(path, "/") == "usr/include" && path.starts_with('/'); }

/// "undef" of -Wundef and of -Werror=undef. Nothing for any other kind of flag.
std::string_view warning_in(std::string_view word) {
  if (word.starts_with("-Werror=")) return after(word, "=");
  if (word.starts_with("-W")) return word.substr(2);
  return {};
}

/// A flag that is known to fail with some toolkits or host compilers. `errors_on` says whether warnings are errors.
bool is_suspect(std::string_view word, bool errors_on) {
  if (is_one_of(warning_in(word), {"pedantic", "undef", "old-style-cast", "zero-as-null-pointer-constant",
                                   "redundant-decls", "long-long", "strict-prototypes", "missing-prototypes"})) {
    return errors_on || contains(word, "=");
  }
  if (is_one_of(word, {"-pedantic", "--pedantic"}) || (word.starts_with("-std=") && !contains(word, "++"))) {
    return errors_on;
  }
  return is_one_of(word, {"-pedantic-errors", "--pedantic-errors", "-fchar8_t", "-fconcepts", "-fgnu-tm", "-ansi",
                          "-stdlib=libc++", "-Qunused-arguments", "-fcolor-diagnostics", "-Wa,-mbig-obj"}) ||
         (word.starts_with("-isystem") && is_usr_include(after(word, "-isystem")));
}

/// Finds out, by compiling an empty file, which of the line's suspect flags really fail here.
class FlagTrial {
 public:
  FlagTrial(const CommandLine& line, const Facts& facts) : line_(line), facts_(facts) {}

  Changes run() {
    collect();
    if (suspects_.empty() && host_standard_.empty()) return {};
    collect_context();
    host_ = compiler_for(own_host_choice(line_, facts_), facts_);
    Words everything = suspects_;
    if (!host_standard_.empty()) everything.push_back(host_standard_);
    if (verdict(everything) != Verdict::no || verdict({}) != Verdict::yes) return {};
    Changes changes;
    std::erase_if(suspects_, [&](const std::string& flag) { return verdict({flag}) != Verdict::no; });
    if (!suspects_.empty()) changes.push_back(removal());
    if (!host_standard_.empty() && verdict({host_standard_}) == Verdict::no) changes.push_back(shared_standard());
    return changes;
  }

 private:
  void collect() {
    for (auto& word : all_host_words(line_)) {
      // "-isystem DIR" is judged as one flag.
      if (!words_.empty() && words_.back() == "-isystem") {
        words_.back() += word;
      } else {
        words_.push_back(std::move(word));
      }
    }
    for (const size_t i : line_.all(Id::system_include)) {
      if (is_usr_include(line_[i].value)) words_.push_back(fmt::format("-isystem{}", line_[i].value));
    }
    const auto all_warnings = [&](size_t i) { return contains(line_[i].value, "all-warnings"); };
    const bool errors_on = has(words_, "-Werror") || std::ranges::any_of(line_.all(Id::werror), all_warnings);
    for (size_t i = 0; i < words_.size(); ++i) {
      const std::string& word = words_[i];
      if (is_suspect(word, errors_on) && !is_cancelled(words_, i)) append_once(suspects_, word);
      if (word.starts_with("-std=") && contains(word, "++") && !line_.has(Id::standard)) host_standard_ = word;
    }
  }

  /// The rest of the line that bears on the outcome. None of it writes a file.
  void collect_context() {
    // The earliest phase wins, so the trial stops where the line does.
    if (const Phase phase = phase_of(line_); phase < Phase::compile) {
      context_.emplace_back(phase == Phase::preprocess ? "-E" : "-ptx");
    }
    for (const size_t i : line_.all({Id::werror, Id::standard, Id::allow_unsupported})) {
      append(context_, line_[i].words());
    }
    if (find_option(line_, "disable-warnings") != nullptr) context_.emplace_back("-w");
    for (const size_t i : line_.all(Id::system_include)) {
      const std::string path(line_[i].value);
      if (facts_.files.is_same_file(path, facts_.toolkit.include_dir)) {
        append(context_, Words{"-isystem", path_value(facts_.toolkit.include_dir)});
      }
    }
    for (const size_t i : line_.all(Id::define)) {
      if (line_[i].value.starts_with("_ALLOW_UNSUPPORTED")) append(context_, line_[i].words());
    }
  }

  /// Compiles with the suspects in `tried`, and with the line's other warning flags, which may turn one off again.
  Verdict verdict(const Words& tried) const {
    Words arguments = context_;
    for (const auto& word : words_) {
      const bool under_test = has(suspects_, word) || word == host_standard_;
      const bool about_warnings =
          word == "-w" || (word.starts_with("-W") && !contains(word, ",") && !is_suspect(word, true));
      if (under_test ? has(tried, word) : about_warnings) arguments.push_back(host_compiler_argument(word));
    }
    return facts_.trials.compiles_empty_file(host_, arguments);
  }

  Change removal() const {
    Change change{Effect::alteration,
                  fmt::format("dropped {}: no CUDA source compiles with it here", shell_join(suspects_))};
    bool open = false;
    for (const size_t i : host_arguments(line_)) {
      Words kept;
      const Words words = host_words_of(line_[i], line_);
      const bool touched =
          open || std::ranges::any_of(words, [&](const auto& w) { return w == "-isystem" || has(suspects_, w); });
      for (const auto& word : words) {
        // "-isystem DIR" is one flag, even across two arguments.
        const auto flag = open ? fmt::format("-isystem{}", word) : word;
        open = flag == "-isystem";
        if (!open && !has(suspects_, flag)) kept.push_back(host_compiler_argument(flag));
      }
      if (touched) change.replace(i, std::move(kept));
    }
    for (const size_t i : line_.all(Id::system_include)) {
      if (has(suspects_, fmt::format("-isystem{}", line_[i].value))) change.remove(i);
    }
    return change;
  }

  /// The host's -std does not reach nvcc's front end, which then cannot read what the host preprocessed.
  Change shared_standard() const {
    const auto name = fmt::format("c++{}", after(host_standard_, "++"));
    const Option* option = line_.grammar().find("-std");
    if (option == nullptr || !option->allows(name)) {
      return {
          Effect::hint,
          fmt::format(
              "nvcc's front end cannot follow the host flag {}. Pass the standard to nvcc itself, without -Xcompiler.",
              in_quotes(host_standard_))};
    }
    Change change{Effect::respelling, fmt::format("gave nvcc's front end the host compiler's standard, {}", name)};
    return change.insert(line_.front(), {fmt::format("-std={}", name)});
  }

  const CommandLine& line_;
  const Facts& facts_;
  HostCompiler host_;
  Words words_;
  Words context_;
  Words suspects_;
  std::string host_standard_;
};

}  // namespace

Changes rules::unfit_host_flag(const CommandLine& line, const Facts& facts) {
  if (phase_of(line) == Phase::query || !compiles_cuda(line)) return {};
  return FlagTrial(line, facts).run();
}

}  // namespace shim
