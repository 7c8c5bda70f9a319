#include <doctest/doctest.h>

#include "fake_machine.hpp"
#include "nvcc_shim/advice/recipe.hpp"
#include "nvcc_shim/driver/host_call.hpp"
#include "nvcc_shim/text/layout.hpp"

namespace shim::test {
namespace {

std::string advised_for(const Needs& needs, const std::vector<Toolkit>& installed = {}) {
  return describe(toolkit_remedy(needs, installed));
}

}  // namespace

TEST_CASE("the release to get follows the GPU, the driver, PyTorch, the C library and the source") {
  CHECK(advised_for({}) == "download CUDA 13.0");
  CHECK(advised_for({{{90}, Version{13, 2}}}) == "download CUDA 13.2");
  CHECK(advised_for({{{90}, Version{12, 7}}}) == "download CUDA 12.6");
  CHECK(advised_for({{{61}, Version{13, 0}}}) == "download CUDA 12.9");
  CHECK(advised_for({{{120}, Version{13, 0}}, Version{12, 8}}) == "download CUDA 12.8");
  CHECK(advised_for({{{120}, Version{13, 0}}, Version{12, 4}}) == "download CUDA 12.8");
  CHECK(advised_for({.hardware = {{90}, Version{13, 0}}, .newest = {12, 9}}) == "download CUDA 12.9");
  CHECK(advised_for({{{35}, Version{11, 4}}}).starts_with("Install CUDA 11.4, which `nvcc-shim install` cannot fetch"));
  CHECK(advised_for({.hardware = {{90}, Version{13, 0}}, .pytorch = Version{13, 0}, .newest = {12, 9}}) ==
        "No CUDA release fits: the source needs CUDA 12.9 or older, PyTorch is built for CUDA 13.0, the GPU is 9.0 and "
        "the driver supports CUDA 13.0.");
}

TEST_CASE("an installed toolkit beats a download, unless the needs rule it out") {
  const std::vector<Toolkit> installed{recorded_toolkit("13.2"), recorded_toolkit("12.8"), recorded_toolkit("12.4"),
                                       recorded_toolkit("11.8")};
  const auto chosen = [&](const Needs& needs) { return std::string(before(advised_for(needs, installed), " in ")); };
  CHECK(chosen({}) == "use CUDA 13.2");
  CHECK(chosen({{{90}, Version{12, 4}}}) == "use CUDA 12.4");
  CHECK(chosen({{{35}, Version{13, 0}}}) == "use CUDA 11.8");
  CHECK(chosen({{{90}, Version{13, 2}}, Version{12, 1}}) == "use CUDA 12.4");
  CHECK(chosen({.hardware = {{120}, Version{13, 0}}, .newest = {11, 8}}).starts_with("No CUDA release fits"));
}

TEST_CASE("remedies add up to one command, which can be read back") {
  Recipe recipe;
  for (const Remedy& remedy : {Remedy::add_feature("nvtx"), Remedy::mount("/my cuda"),
                               Remedy::add_feature("include:cfloat"), Remedy::change_setting("legacy", "true"),
                               Remedy::use_toolkit("/cuda-12.9", {12, 9}), Remedy::set_variable("CXX", "/it's/g++")}) {
    CHECK(recipe.add(remedy));
    CHECK_FALSE(recipe.add(remedy));
  }
  const std::string line = recipe.command("make -j8");
  CHECK(
      line ==
      R"(nvcc-shim run --compat nvtx,include:cfloat --legacy --toolkit /cuda-12.9 --mount '/my cuda' -- env 'CXX=/it'\''s/g++' make -j8)");
  Words build;
  CHECK(read_run_command(line, build) == recipe);
  CHECK(build == Words{"make", "-j8"});

  recipe = {};
  recipe.add(Remedy::add_library("cublas", {13, 0}));
  recipe.add(Remedy::install_toolkit({12, 9}));
  CHECK(recipe.command("make") == "nvcc-shim install 12.9 --with cublas && nvcc-shim run --toolkit 12.9 -- make");
}

TEST_CASE("a message wraps on a terminal, apart from its commands") {
  const std::string sentence = "one two three four five six seven eight nine ten eleven";
  CHECK(lay_out(fmt::format("{0}\nnote: detail\nhelp: {0}", sentence), 40, false) ==
        fmt::format("one two three four five six seven eight\n  nine ten eleven\n  help: {}\n", sentence));
  CHECK(lay_out(sentence + "\nnote: detail", 0, true) == sentence + "\n  note: detail\n");
}

TEST_CASE("features reach a host compiler's line by its language") {
  CHECK(read_host_line({"gcc", "-c", "a.c"}).language == Language::c);
  CHECK(read_host_line({"/usr/bin/g++-12", "-c", "a.c"}).language == Language::cxx);
  CHECK(read_host_line({"gcc", "-x", "c++", "a.c"}).language == Language::cxx);
  CHECK_FALSE(read_host_line({"g++", "a.o", "-o", "app"}).language);
  CHECK_FALSE(read_host_line({"gcc", "-xassembler", "a.c"}).language);

  const Additions additions{{"/first"}, {"/pre.h"}, {}, {"-fPIC"}, {}, 17};
  CHECK(shell_join(with_additions({"cc", "-Ia", "-std=gnu++14", "a.cpp"}, additions, Language::cxx)) ==
        "cc -I/first -Ia -std=gnu++17 a.cpp -include /pre.h -fPIC");
  CHECK(has(with_additions({"cc", "-std=c++20", "a.cpp"}, additions, Language::cxx), "-std=c++20"));
  CHECK(has(with_additions({"cc", "-std=c99", "a.c"}, additions, Language::c), "-std=c99"));
}

}  // namespace shim::test
