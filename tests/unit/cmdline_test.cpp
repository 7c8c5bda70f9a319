#include "bench.hpp"
#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim::test {

TEST_CASE("options files are split as nvcc splits them") {
  const std::pair<std::string_view, Words> rows[] = {
      {R"(-z"a b"c)", {"-za bc"}}, {R"(-z\"a b)", {"-za", "b"}},        {R"(-z\\\"a)", {R"(-z\"a)"}},
      {R"(a\ b)", {"a b"}},        {"a\r\nb\tc", {"a", "b", "c"}},      {R"("" 'a b')", {"", "'a", "b'"}},
      {"[a b]", {"[a", "b]"}},     {std::string_view("a\0b", 3), {"a"}}};
  for (const auto& [text, words] : rows) CHECK(split_options_file(text, false) == words);
  CHECK(split_options_file("-z[a b]c", true) == Words{"-za bc"});
  CHECK_FALSE(split_options_file("\"a", false));
  CHECK_FALSE(split_options_file("a\\", false));
}

TEST_CASE("flag variables keep quotes and backslashes, and do not split at a newline") {
  CHECK(split_flag_variable("-z\"a b\" c\\ d\ne", false) == Words{"-z\"a b\"", "c\\", "d\ne"});
  CHECK_FALSE(split_flag_variable(R"(-z\"a)", false));
}

TEST_CASE("lists") {
  CHECK(split_list(R"( a ,,"b,c",d\,e)", text_list(false)) == Words{"a", "\"b,c\"", "d,e"});
  CHECK(split_list(R"("b,c",d\,e)", path_list(false)) == Words{"b,c", "d\\", "e"});
  CHECK(split_list("A=x[1,2]", text_list(true)) == Words{"A=x1,2"});
}

TEST_CASE("a word encoded for the host compiler survives nvcc's list and the shell") {
  for (const std::string word : {"-Wl,-rpath,$ORIGIN", "-DA=f(x);`y`", "-DS=\"a b\"", "-DQ=it's", "-DA=x[1]", "a\\b"}) {
    for (const bool brackets : {false, true}) {
      const Words items = split_list(after(host_compiler_argument(word), "="), text_list(brackets)).value_or(Words());
      CHECK(shell_split(join(items, " ")).words == Words{word});
    }
  }
}

TEST_CASE("recognising options") {
  const Toolkit toolkit = recorded_toolkit("12.4");
  const Grammar grammar(toolkit.options, false);
  const std::pair<std::string_view, std::string_view> rows[] = {{"-lineinfo", "generate-line-info"},
                                                                {"-lm", "library"},
                                                                {"-O3", "optimize"},
                                                                {"-Os", "optimize"},
                                                                {"-D=A=1", "define-macro"},
                                                                {"-Xcudafe", "cudafe-options"},
                                                                {"--jobserver", "jobserver"},
                                                                {"--gencode", ""},
                                                                {"-oa.o", ""},
                                                                {"-xcu", ""},
                                                                {"--", ""},
                                                                {"-=", ""}};
  for (const auto& [word, name] : rows) {
    const Option* option = grammar.match(word).option;
    CHECK((option == nullptr ? "" : option->long_name) == name);
  }
  CHECK(grammar.find("-MF")->arity == Arity::single);
  CHECK(grammar.find("-Xcompiler")->arity == Arity::list);
  CHECK(grammar.find("--no-align-double")->arity == Arity::none);
  CHECK(grammar.find_own("--jobserver") == nullptr);
}

TEST_CASE("only an options file that needs repair is expanded") {
  Bench bench;
  bench.machine.files.insert(
      {{"good", "-O2\n-optf inner"}, {"inner", "-g"}, {"bad", "-optf inner \"-fPIC\" -DA=\"b c\""}});
  bench.check({{"-optf good -fPIC -c k.cu", "-optf good -Xcompiler=-fPIC -c k.cu"},
               {"--options-file=good -optf bad -c k.cu", "--options-file=good -g -Xcompiler=-fPIC '-DA=b c' -c k.cu"},
               {"-optf good,bad -c k.cu", "-O2 -g -g -Xcompiler=-fPIC '-DA=b c' -c k.cu"}});
}

TEST_CASE("only a flag variable that needs repair moves to the arguments") {
  Bench bench;
  bench.prepend_flags = "-O2";
  bench.append_flags = "-g -fPIC";
  CHECK(bench.repaired("-c k.cu") == "-c k.cu -g -Xcompiler=-fPIC");
  CHECK_FALSE(bench.cleared_prepend_flags);
  CHECK(bench.cleared_append_flags);
}

TEST_CASE("an option takes its value across a variable's boundary") {
  Bench bench;
  bench.prepend_flags = "-Xcompiler";
  CHECK(bench.repaired("-fPIC -c k.cu") == "-fPIC -c k.cu");
  CHECK_FALSE(bench.cleared_prepend_flags);
  CHECK(bench.repaired("-fPIC -Wall -c k.cu") == "-Xcompiler -fPIC -Xcompiler=-Wall -c k.cu");
  CHECK(bench.cleared_prepend_flags);
}

TEST_CASE("options files past a limit are refused, and unreadable ones left to nvcc") {
  Bench bench;
  bench.machine.files.insert({{"loop", "-optf loop"}, {"at", "@at"}, {"open", "\"a"}});
  CHECK_THROWS_AS(bench.repaired("-optf loop"), Error);
  CHECK_THROWS_AS(bench.repaired("@at"), Error);
  CHECK_THROWS_AS(bench.repaired("-optf absent"), UnreadableLine);
  CHECK_THROWS_AS(bench.repaired("-optf open"), UnreadableLine);
}

}  // namespace shim::test
