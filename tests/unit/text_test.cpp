#include <doctest/doctest.h>

#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim::test {

TEST_CASE("quoting a word and splitting it again gives the word") {
  for (const std::string word : {"", "plain", "a b", "it's", "$(x)`y`", "\"", "a\nb", "\\", "*?~#", "\xff\xfe"}) {
    CHECK(shell_split(shell_quote(word)).words == Words{word});
  }
}

TEST_CASE("shell_split notices what sh would reject") {
  CHECK(shell_split(R"(-DA='f(x)' "a \"b" c\ d)").words == Words{"-DA=f(x)", "a \"b", "c d"});
  CHECK(shell_split("$(pkg-config x)").well_formed);
  CHECK_FALSE(shell_split("-DA=f(x)").well_formed);
  CHECK_FALSE(shell_split("-DA=it's").well_formed);
}

TEST_CASE("messages show control characters") { CHECK(in_quotes("a\r\033") == "'a^M^['"); }

TEST_CASE("only near misses get a suggestion") {
  CHECK(closest("docter", {"run", "doctor"}) == "doctor");
  CHECK_FALSE(closest("banana", {"run", "doctor"}));
}

TEST_CASE("the hash in the names of stored views is fixed") { CHECK(stable_hash("a") == "af63dc4c8601ec8c"); }

TEST_CASE("paths") {
  CHECK(directory_of("/a") == "/");
  CHECK(directory_of("a") == ".");
  CHECK(is_within("/usr/local/cuda/bin", "/usr/local/cuda"));
  CHECK_FALSE(is_within("/usr/local/cuda-12.4/bin", "/usr/local/cuda"));
}

}  // namespace shim::test
