// A repair keeps the meaning of its line, or warns that it does not.

#include "bench.hpp"
#include "nvcc_shim/cmdline/host_flags.hpp"

namespace shim::test {

TEST_CASE("each fault is repaired by one rule, whichever other rule is skipped") {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"stray-quoting", "' -g' k.cu"},
      {"fused-arguments", "'-O3 -g' k.cu"},
      {"lost-tool-option", "--warn-on-spills k.cu"},
      {"option-spelling", "--lineinfo -isystem/x k.cu"},
      {"mistaken-host-flag", "-Os -Werror k.cu"},
      {"missing-value", "-I -c k.cu"},
      {"missing-value", "-arch -c k.cu"},
      {"missing-value", "-ptx k.cu -gencode"},
      {"option-value", "-rdc=ON -std=C++17 -x CUDA --extended-lambda=true k.cu"},
      {"detached-value", "-Xlinker -rpath /x -Xcompiler -iquote /y k.cu"},
      {"other-release-option", "--compress-mode size k.cu"},
      {"standard", "-std=gnu++2a k.cu"},
      {"define-commas", "-DX=4,8 k.cu"},
      {"xcompiler-quoting", "k.cu -Xcompiler -fPIC,-Wl,-rpath,/x"},
      {"xcompiler-quoting", "k.cu -lx -Xcompiler -Wl,--whole-archive a.a -Xcompiler -Wl,--no-whole-archive"},
      {"xcompiler-quoting", "-Xcompiler '-g -gencode arch=compute_80,code=sm_80' k.cu"},
      {"msvc-flag", "-Xcompiler /EHsc,-g k.cu"},
      {"linker-flag", "k.cu -Wl,-u main -Xlinker -pthread"},
      {"host-flag", "-fPIC -iquote /x k.cu"},
      {"versioned-library", "k.cu -lx libv.so.1 a.a"},
      {"source-suffix", "-c k.C"}};
  Bench bench;
  for (const auto& row : rows) {
    INFO(std::string(row.second));
    bench.policy.skip.clear();
    const std::string expected = bench.repaired(row.second);
    REQUIRE(!bench.changes.empty());
    for (const Change& change : bench.changes) CHECK(change.rule == row.first);
    for (const std::string_view other : rule_names()) {
      bench.policy.skip = {std::string(other)};
      if (other != row.first) CHECK(bench.repaired(row.second) == expected);
    }
  }
}

TEST_CASE("traits of host and linker flags") {
  CHECK(has_trait("-fPIC", Trait::host_only));
  CHECK_FALSE(has_trait("-format=binary", Trait::host_only));
  CHECK_FALSE(has_trait("-fdevice-anything", Trait::host));
  CHECK(has_trait("--rpath=/x", Trait::linker_only));
  CHECK_FALSE(has_trait("--rpath=/x", Trait::linker_value_follows));
  CHECK(has_trait("/EHsc", Trait::msvc));
  CHECK_FALSE(has_trait("/EHsc/file", Trait::msvc));
}

TEST_CASE("a repaired link keeps its libraries in order") {
  Bench().check({{"u.o libv.so.1 b.a", "u.o -Xlinker=libv.so.1 -Xlinker=b.a -Xnvlink=b.a"},
                 {"u.o -lb libv.so.1 -lm", "u.o -Xlinker=-lb -Xnvlink=-lb -Xlinker=libv.so.1 -lm"},
                 {"u.o -lb a.so -Wl,-z,now", "u.o -Xlinker=-lb -Xnvlink=-lb -Xlinker=a.so -Xlinker=-z -Xlinker=now"},
                 {"u.o -Wl,-soname,libk.so a.so -lb", "u.o -Xlinker=-soname -Xlinker=libk.so a.so -lb"},
                 {"u.o -lb a.so"}});
}

TEST_CASE("linker values keep their flag and their bytes") {
  Bench().check({{"u.o -Wl,-u main -Wl,--wrap malloc", "u.o -Xlinker=-u -Xlinker=main -Xlinker=--wrap -Xlinker=malloc"},
                 {"u.o -Xlinker --exclude-libs ALL", "u.o -Xlinker --exclude-libs -Xlinker=ALL"},
                 {"u.o -Xlinker -soname libk.so", "u.o -Xlinker -soname -Xlinker=libk.so"},
                 {"k.cu -Xcompiler '-O3 -Wl,--as-needed,-O1'", "k.cu -Xcompiler=-O3 -Xlinker=--as-needed -Xlinker=-O1"},
                 {"k.cu -Xcompiler -Wl,-s,-O2,--gc-sections", "k.cu -Xlinker=-s -Xlinker=-O2 -Xlinker=--gc-sections"},
                 {"u.o '-Wl,-rpath,/a\u2013b  o\u2019c'", "u.o -Xlinker=-rpath '-Xlinker=\"/a\u2013b  o\u2019c\"'"},
                 {R"(u.o "-Wl,-rpath,/it's:\$ORIGIN")", R"(u.o -Xlinker=-rpath "-Xlinker=/it's:\$ORIGIN")"}});
}

TEST_CASE("escaping the commas of one macro leaves the others alone") {
  Bench bench;
  bench.check({{"-DNDEBUG,SIZES=4,8 k.cu", R"('-DNDEBUG,SIZES=4\,8' k.cu)"},
               {"-DA=1,B=2,3 k.cu", R"('-DA=1,B=2\,3' k.cu)"},
               {"-DA=1,-DB=2 k.cu", "-DA=1,B=2 k.cu"},
               {"'-DT=tuple<a,b,c>,N=1' k.cu", R"('-DT=tuple<a\,b\,c>,N=1' k.cu)"}});
  CHECK(bench.repaired("-DA=1,B,3 k.cu") == R"('-DA=1\,B\,3' k.cu)");
  CHECK(bench.changes.at(0).effect == Effect::alteration);
}

TEST_CASE("a flag that changes types on the host alone gives a warning") {
  Bench bench;
  CHECK(bench.repaired("-fshort-enums -c k.cu") == "-Xcompiler=-fshort-enums -c k.cu");
  CHECK(bench.changes.at(0).effect == Effect::alteration);
  bench.repaired("-fshort-enums -c w.cpp");
  CHECK(bench.changes.at(0).effect == Effect::respelling);
}

TEST_CASE("valid lines that look broken") {
  Bench bench;
  bench.machine.fatal_flags = {"-fchar8_t"};
  bench.check({{R"(-c w.cpp -Xcompiler "-ffile-prefix-map='/My - Project=.'")"},
               {"u.o -Xlinker -force-group-allocation -Xlinker -format=elf64-x86-64"},
               {"-c w.cpp -Xcompiler --machine=tune=native -Xcompiler -I,/O2"},
               {"-c k.cu -Xcompiler -fchar8_t,-fno-char8_t"},
               {"k.cu -Xcompiler -flto,-fno-lto"}});
}

TEST_CASE("recovered words stay text") {
  Bench bench;
  bench.machine.files.insert({{"args", "'-DX=`a`$b' '-lx;y'"}, {"output", "-o '$(a).o'"}});
  bench.check({{"'-isystem/x`a`' k.cu", R"(-isystem '/x\`a\`' k.cu)"},
               {"@args k.cu", R"('-DX=\\`a\\`\\$b' '-lx\;y' k.cu)"},
               {"'-g -DX=$(a)' k.cu", R"x(-g '-DX=\\$(a)' k.cu)x"},
               {"'-ox$(a).o' k.cu"},
               {"@output k.cu"}});
}

TEST_CASE("a path with a blank inside -Xcompiler") {
  Bench bench;
  bench.machine.directories = {"/my dir"};
  bench.check({{"-Xcompiler '-I/my dir -g' -c k.cu", R"("-Xcompiler='-I/my dir'" -Xcompiler=-g -c k.cu)"},
               {"-Xcompiler '-iquote /my dir' -c k.cu", R"(-Xcompiler=-iquote "-Xcompiler='/my dir'" -c k.cu)"},
               {"-Xcompiler -I/my dir -c k.cu", R"("-Xcompiler='-I/my dir'" -c k.cu)"},
               {"-Xcompiler '-I/no dir' -c k.cu"}});
}

TEST_CASE("an unpaired quote holds the rest of a long word together") {
  std::string macro = "-DX=it's";
  for (int i = 0; i < 20000; ++i) macro += " -g";
  CHECK(Bench().repaired_words({"-O3 " + macro, "k.cu"}) == Words{"-O3", macro, "k.cu"});
}

TEST_CASE("the help of CUDA 9.0 has no blank after a name of six letters") {
  const std::string summary = summarise_help(
      "\n--cudart{none|shared|static}   (-cudart)\n  Text.\n\n--Werror<kind>,...   (-Werror)\n  Text.\n");
  const Grammar grammar(summary, true);
  REQUIRE(grammar.find("--cudart") != nullptr);
  CHECK(grammar.find("--cudart")->allowed == "none,shared,static");
  REQUIRE(grammar.find("--Werror") != nullptr);
  CHECK(grammar.find("--Werror")->arity == Arity::list);
}

TEST_CASE("options of CUDA 13.5 go only where that is safe") {
  Bench("13.2").check({{"--prune -Xnvprune -v --concat --simt-only --utf-8 k.cu", "k.cu"},
                       {"-fmax-errors=3 -Wconversion k.cu", "-Xcompiler=-fmax-errors=3 -Xcompiler=-Wconversion k.cu"},
                       {"--enable-tile --safety-compatibility k.cu"}});
}

TEST_CASE("the toolkit's headers become system headers only when a trial shows that it helps") {
  Bench bench;
  bench.machine.needed_flag = "-isystem /cuda-12.4/include";
  bench.check({{"-c k.cu"}});
  bench.machine.glibc_version = {2, 41};
  bench.machine.files["/usr/include/bits/mathcalls-macros.h"];
  bench.check({{"-c k.cu", "-isystem /cuda-12.4/include -c k.cu"}, {"-E k.cu"}, {"-c w.cpp"}});
  bench.machine.needed_flag = "something else";
  bench.check({{"-c k.cu"}});
  bench.machine.needed_flag = "";
  bench.check({{"-c k.cu"}});
}

TEST_CASE("added libraries come after the project's and the toolkit's") {
  Bench bench;
  bench.policy.added_include_dirs = {"/added/include"};
  bench.policy.added_library_dirs = {"/added/lib"};
  bench.machine.files.insert({{"/added/lib/libcublas.so", ""}, {"/own/libcublas.so", ""}});
  bench.check({{"-isystem /x -c k.cu", "-isystem /x -isystem /added/include -c k.cu"},
               {"u.o -L/x -lcublas", "-Xlinker=-rpath=/added/lib u.o -L/x -L/cuda-12.4/lib64 -L/added/lib -lcublas"},
               {"u.o -L/own -lcublas"},
               {"u.o -lm"}});
}

TEST_CASE("a library that comes from another major version gives a warning") {
  Bench bench;
  bench.machine.files.insert({{"/usr/lib/libcublas.so", ""}, {"/usr/lib/libcuda.so", ""}});
  bench.machine.runtimes = {{"/usr/lib", 13}};
  bench.check({{"u.o -lcublas -lcuda"}});
  REQUIRE(bench.changes.size() == 1);
  CHECK(contains(bench.reasons(), "12.4 --with cublas"));
  bench.machine.runtimes = {{"/usr/lib", 12}};
  bench.check({{"u.o -lcublas"}});
  CHECK(bench.changes.empty());
}

}  // namespace shim::test
