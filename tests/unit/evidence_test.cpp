#include <doctest/doctest.h>

#include "nvcc_shim/inspect/source_text.hpp"
#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/log/scan.hpp"
#include "nvcc_shim/mend/mender.hpp"
#include "nvcc_shim/mend/source/symbol_strings.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim::test {
namespace {

Words names_in_log(std::string_view log) {
  Words names;
  for (const Clue& clue : scan_log(log).clues) {
    if (clue.kind != Clue::Kind::text) names.push_back(clue.name);
  }
  return names;
}

}  // namespace

TEST_CASE("every compiler's wording gives the same clue") {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {R"(k.cu(3): error: class "cudaDeviceProp" has no member "clockRate")", "cudaDeviceProp::clockRate"},
      {"a.c:3:9: error: ‘struct cudaDeviceProp’ has no member named ‘clockRate’", "cudaDeviceProp::clockRate"},
      {"a.c:3:9: error: no member named 'clockRate' in 'struct cudaDeviceProp'", "cudaDeviceProp::clockRate"},
      {R"(k.cu(1): error: namespace "thrust" has no member class "unary_function")", "thrust::unary_function"},
      {R"(k.cu(1): error: namespace "cuda::std::__4" has no member "pair")", "cuda::std::pair"},
      {"m.cpp:1:9: error: 'uint8_t' is not a member of 'std'; did you mean 'wint_t'?", "std::uint8_t"},
      {"m.cpp:2:1: error: variable ‘std::array<int, 3> a’ has initializer but incomplete type", "std::array"},
      {"k.cu(2): error: name followed by \"::\" must be a class or namespace name\n  x = thrust::reduce(a, b);",
       "thrust::reduce"},
      {"\033[01m\033[Kc.cpp:1:10:\033[m\033[K \033[01;31m\033[Kfatal error: \033[m\033[Kcudnn.h: No such file or "
       "directory\r\n",
       "cudnn.h"},
      {"c.cpp:1:10: fatal error: 'cudnn.h' file not found", "cudnn.h"},
      {"/usr/bin/ld: cannot find -lcufft_static: No such file or directory", "libcufft_static.a"},
      {"ld.lld: error: unable to find library -lcublas", "libcublas.so"},
      {"CMake Error at CMakeLists.txt:5 (target_link_libraries):\n  Target \"k\" links to:\n\n    CUDA::cublas\n\n  "
       "but "
       "the target was not\n  found.",
       "libcublas.so"},
      {"k.o: undefined reference to `__cxa_guard_acquire'", "__cxa_guard_acquire"}};
  for (const auto& [line, name] : rows) CHECK(join(names_in_log(line), " ") == name);
}

TEST_CASE("warnings and command lines give no clue") {
  CHECK(scan_log("nvcc -c texture_cudaThread.cu -lcurand -o texture.o\n"
                 "k.cu(3): warning #1444-D: function \"cudaThreadExit\" was declared deprecated\n"
                 "a.c:1:1: warning: implicit declaration of function 'f' [-Wimplicit-function-declaration]\n"
                 "The process was not Killed\n")
            .clues.empty());
}

TEST_CASE("a clue is found however the log is cut into pieces") {
  const std::string log =
      std::string(200000, 'x') + "k.cu(3): \033[31merror\033[0m: identifier \"cudaThreadExit\" is undefined";
  for (const size_t size : {size_t{7}, size_t{4099}, size_t{200030}}) {
    LogScan scan;
    for (size_t at = 0; at < log.size(); at += size) scan.feed(std::string_view(log).substr(at, size));
    const Clues clues = scan.finish().clues;
    REQUIRE(clues.size() == 1);
    CHECK(clues.front().name == "cudaThreadExit");
  }
}

TEST_CASE("the first error is a compiler's rather than make's or pip's") {
  CHECK(
      scan_log("  error: subprocess-exited-with-error\nmake: *** [k.o] Error 1\nk.cu(1): error: oops\nb.c:1: error: x")
          .first_error == "k.cu(1): error: oops");
  CHECK(scan_log("make: *** No rule to make target 'x'.").first_error == "make: *** No rule to make target 'x'.");
}

TEST_CASE("the toolkits that a log names by their path") {
  const ToolkitPaths paths = scan_log(
                                 "/usr/local/cuda-8.0/bin/nvcc -I/home/me/include -c k.cu\n"
                                 "g++ -I/opt/cuda/include/ -L/opt/cuda/lib64 m.cpp\n"
                                 "/home/me/.local/share/nvcc-shim/views/cuda-0a/bin/nvcc k.o")
                                 .paths;
  CHECK(paths.called == Paths{"/usr/local/cuda-8.0"});
  CHECK(paths.searched == Paths{"/opt/cuda"});
  CHECK(usual_roots_in("CUDA_HOME ?= /usr/local/cuda\n# /opt/cuda\nDIR = /usr/local/cuda-7.5/bin") ==
        Paths{"/usr/local/cuda-7.5"});
}

TEST_CASE("symbols named by a string") {
  for (const std::string_view code :
       {R"(cudaMemcpyToSymbol("w", v, 8);)", R"(cudaMemcpyFromSymbol(f(a, b), "w", 8);)",
        R"(cudaGetSymbolAddress((void**)&p, name.c_str());)",
        "void f(const char* s) {\ncudaMemcpyToSymbolAsync(s, v, 8); }",
        "#define COPY(x) cudaMemcpyToSymbol(#x, &h.x, 4)",
        "#define UP(v, s) CHECK(cudaMemcpyToSymbol((s), &v, 4))\nUP(x, \"w\");",
        "void up(int n, const void* s) { if (s) { cudaMemcpyToSymbol(s, &n, 4); } }\nvoid f() { up(1, \"w\"); }"}) {
    CHECK_MESSAGE(!find_symbol_named_by_string(code).empty(), std::string(code));
  }
  for (const std::string_view code :
       {R"(cudaMemcpyToSymbol(w, "text", 5);)", R"(// cudaMemcpyToSymbol("w", v, 8);)",
        "__constant__ char* w;\nvoid f() { cudaMemcpyToSymbol(w, &p, 8); }", "cudaMemcpyToSymbol(",
        "#define UP(v, s) cudaMemcpyToSymbol(s, v, 4)\nUP(\"text\", w);"}) {
    CHECK_MESSAGE(find_symbol_named_by_string(without_comments(code)).empty(), std::string(code));
  }
}

}  // namespace shim::test
