// gcc's @file, which nvcc takes for an input.

#include "nvcc_shim/repair/evidence.hpp"
#include "nvcc_shim/repair/recovered_words.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

/// Expands response files, which may name further ones, within the limits for one call.
class ResponseFiles {
 public:
  explicit ResponseFiles(const Facts& facts) : facts_(facts) {}

  /// Appends the file's words to `words`. False if it cannot be opened.
  bool expand(const std::string& path, Words& words, int depth = 0) {
    const auto file = facts_.files.read_file(path, kMaxOptionsFileBytes - bytes_ + 1);
    if (!file) return false;
    bytes_ += file->text.size();
    blanks_ += static_cast<size_t>(std::ranges::count_if(file->text, is_blank));
    if (depth == kMaxOptionsFileDepth || ++files_ > kMaxOptionsFiles || bytes_ > kMaxOptionsFileBytes ||
        blanks_ > 2 * kMaxOptionsFileWords) {
      throw Error(
          fmt::format("response file {} is past the limit of 15 nested files, 4,096 files, 32 MiB or 1,000,000 words "
                      "in one call. Check that it is a list of options and does not include itself.",
                      in_quotes(path)));
    }
    const auto text = without_bom(before(file->text, std::string_view("\0", 1)));
    for (auto& word : shell_split(text, kBlanks).words) {
      if (!word.starts_with('@') || !expand(word.substr(1), words, depth + 1)) words.push_back(std::move(word));
    }
    return true;
  }

 private:
  const Facts& facts_;
  size_t files_ = 0;
  size_t bytes_ = 0;
  size_t blanks_ = 0;
};

}  // namespace

Changes rules::response_file(const CommandLine& line, const Facts& facts) {
  Changes changes;
  ResponseFiles files(facts);
  for (const size_t i : stray_inputs(line, facts)) {
    Words words;
    if (!line[i].word.starts_with('@') || !files.expand(std::string(line[i].word.substr(1)), words)) continue;
    Change change{Effect::respelling, fmt::format("nvcc does not read {}; passed its words", in_quotes(line[i].word))};
    if (replace_with_text(change, i, std::move(words), line)) changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace shim
