#include "bench.hpp"

namespace shim::test {
namespace {

/// A machine whose default compiler is too new.
Bench with_compilers() {
  Bench bench;
  auto& compilers = bench.machine.compilers;
  compilers["gcc"].major = 14;
  for (const int major : {14, 13, 12, 11}) {
    const auto name = "g++-" + std::to_string(major);
    compilers[name] = gcc(name, major);
    bench.machine.candidates.push_back(name);
  }
  compilers["gcc-12"] = gcc("gcc-12", 12);
  compilers["aarch64-linux-gnu-g++"] = gcc("aarch64-linux-gnu-g++", 14, "aarch64");
  compilers["mpicxx"] = gcc("mpicxx", 14);
  return bench;
}

}  // namespace

TEST_CASE("a compiler that works stands; one that does not gives way to the newest supported") {
  with_compilers().check({{"-c k.cu", "-ccbin g++-13 -c k.cu"},
                          {"-ccbin g++-5 -c k.cu", "-ccbin g++-13 -c k.cu"},
                          {"-ccbin g++-11 -ccbin=g++-14 -c k.cu", "-ccbin g++-11 -c k.cu"},
                          {"-ccbin 'ccache g++-12 -m64' -c k.cu", "-ccbin g++-12 -Xcompiler=-m64 -c k.cu"},
                          {"-ccbin '\"g++-12\"' -c k.cu", "-ccbin g++-12 -c k.cu"},
                          {"-ccbin ccache g++-12 -c k.cu", "-ccbin g++-12 -c k.cu"},
                          {"-ccbin gcc-12 k.cu", "-ccbin g++-12 k.cu"},
                          {"-ccbin gcc-12 k.cu -lstdc++"},
                          {"-ccbin gcc-12 -c k.cu"},
                          {"-c w.cpp"},
                          {"a.o"},
                          {"--version"}});
}

TEST_CASE("a compiler that cannot compile C++ alone stands if the line names its parts") {
  Bench bench = with_compilers();
  bench.machine.compilers["gcc"].state = HostCompiler::State::incomplete;
  bench.check({{"-c w.cpp", "-ccbin g++-13 -c w.cpp"}, {"-Xcompiler --sysroot=/x -c w.cpp"}, {"-c w.c"}});
}

TEST_CASE("NVCC_CCBIN, then CXX, come before the system's compilers") {
  Bench bench = with_compilers();
  bench.policy.cxx = "ccache g++-12";
  CHECK(bench.repaired("-c k.cu") == "-ccbin g++-12 -c k.cu");
  bench.policy.nvcc_ccbin = "g++-11";
  CHECK(bench.repaired("-c k.cu") == "-ccbin g++-11 -c k.cu");
}

TEST_CASE("the setting beats -ccbin, unless it is itself too new") {
  Bench bench = with_compilers();
  bench.policy.host_compiler = "g++-11";
  bench.policy.host_compiler_origin = "CUDAHOSTCXX";
  bench.check({{"-ccbin g++-12 -c k.cu", "-ccbin g++-11 -c k.cu"}, {"--version"}});
  bench.policy.host_compiler = "g++-14";
  CHECK(bench.repaired("-ccbin g++-12 -c k.cu") == "-ccbin g++-12 -c k.cu");
  CHECK(contains(bench.reasons(), "'g++-14' (from CUDAHOSTCXX) is gcc 14"));
  bench.policy.host_compiler = "g++-5";
  CHECK(bench.repaired("-c k.cu") == "-ccbin g++-13 -c k.cu");
  bench.policy.host_compiler_origin = "NVCC_SHIM_HOST_COMPILER";
  CHECK_THROWS_WITH(
      bench.repaired("-c k.cu"),
      "host compiler 'g++-5' (from NVCC_SHIM_HOST_COMPILER) is not installed\nhelp: install it, or use g++-13");
}

TEST_CASE("-allow-unsupported-compiler stands while it compiles an empty file") {
  Bench bench = with_compilers();
  bench.check({{"-allow-unsupported-compiler -c k.cu"}});
  bench.machine.fatal_flags = {"-allow"};
  bench.check({{"-allow-unsupported-compiler -c k.cu", "-ccbin g++-13 -allow-unsupported-compiler -c k.cu"}});
}

TEST_CASE("with no substitute, the line stays and a hint says what to do") {
  Bench bench = with_compilers();
  bench.check({{"-ccbin mpicxx -c k.cu"}});
  CHECK(contains(bench.reasons(), "OMPI_CXX"));
  bench.check({{"-ccbin aarch64-linux-gnu-g++ -c k.cu"}});
  CHECK(contains(bench.reasons(), "g++-13-aarch64-linux-gnu"));
  bench.machine.candidates.clear();
  bench.check({{"-c k.cu"}});
  CHECK(contains(bench.reasons(), "help: nvcc-shim install 12.4 --with g++"));
}

TEST_CASE("an nvcc that is named as host compiler gives way, and is never left on the line") {
  Bench bench = with_compilers();
  bench.machine.compilers["gcc"].major = 12;
  bench.machine.compilers["nvcc"] = {"/opt/shim/nvcc", HostCompiler::State::nvcc, HostCompiler::Family::other, 0, ""};
  bench.machine.compilers["/usr/bin/g++"] = bench.machine.compilers["g++"];
  bench.policy.cxx = "nvcc";
  bench.policy.host_compiler = "nvcc";
  bench.check({{"-c k.cu"}, {"-ccbin g++-11 -c k.cu"}, {"-ccbin nvcc -c k.cu", "-ccbin /usr/bin/g++ -c k.cu"}});
  bench.machine.compilers["g++"] = bench.machine.compilers["nvcc"];
  bench.check({{"-c k.cu"}, {"a.o", "-ccbin g++-13 a.o"}});
  bench.machine.candidates.clear();
  CHECK_THROWS(bench.repaired("-ccbin nvcc -c k.cu"));
}

TEST_CASE("a compiler of another make stands unless the toolkit refuses it, and stands in only after a trial") {
  Bench bench = with_compilers();
  bench.machine.compilers["icpx"] = {"icpx", HostCompiler::State::working, HostCompiler::Family::other, 0, "x86_64"};
  bench.policy.cxx = "icpx";
  bench.check({{"-ccbin icpx -c k.cu"}, {"-c k.cu", "-ccbin icpx -c k.cu"}});
  bench.machine.fatal_flags = {""};
  bench.check({{"-ccbin icpx -c k.cu"}, {"-c k.cu", "-ccbin g++-13 -c k.cu"}});
  bench.machine.compilers["icpx"].is_refused = true;
  bench.check({{"-ccbin icpx -c k.cu", "-ccbin g++-13 -c k.cu"}, {"-ccbin icpx -c w.cpp"}});
}

}  // namespace shim::test
