// Each mender, on a machine with no toolkit.
#include <doctest/doctest.h>

#include "fake_machine.hpp"
#include "nvcc_shim/mend/advise.hpp"
#include "nvcc_shim/mend/mender.hpp"
#include "scratch.hpp"

namespace shim::test {
namespace {

/// A project on a machine whose CUDA 13.0 is only a description.
struct Desk {
  Scratch scratch;
  Context context{{Path(TEST_STAGE)}};
  Project project{{}, scratch.path("")};
  Situation situation = situation_of(context, project);

  Desk() { situation.toolkit = recorded_toolkit("13.0"); }

  std::string ids_for(const Product& product) const {
    Words ids;
    for (const Finding& finding : examine({product}, {}, situation)) ids.push_back(finding.id);
    return join(ids, " ");
  }
};

bool has_signature(const Mender& mender) {
  return !mender.lines.empty() || !mender.unknown_names.empty() || !mender.missing_files.empty() ||
         !mender.missing_symbols.empty();
}

LogEvidence recorded_log(std::string_view id) {
  return scan_log(read_file(fmt::format("{}/data/logs/{}.txt", TEST_DATA, id), 65536).value_or(FileContent()).text);
}

}  // namespace

TEST_CASE("an undeclared name is read in gcc 15's wording for templates") {
  const LogEvidence log = scan_log(
      "t.cpp:3:32: error: 'chrono' has not been declared [-Wtemplate-body]\n"
      "t.cpp:4:42: error: 'sort' has not been declared in 'std' [-Wtemplate-body]\n");
  for (const std::string name : {"chrono", "std::sort"}) {
    CHECK(std::ranges::find(log.clues, name, &Clue::name) != log.clues.end());
  }
}

TEST_CASE("each problem is recognised in a real tool's output, and the other menders stay silent") {
  // These need facts that no log has. Without them, the log shows the problem that is named here, or none.
  const std::map<std::string_view, std::string_view> without_its_facts{{"missing-output-folder", ""},
                                                                       {"misplaced-source", "absent-source"},
                                                                       {"path-of-the-author", "absent-source"},
                                                                       {"needs-newer-standard", ""},
                                                                       {"directory-as-input", ""},
                                                                       {"sccache-architectures", ""},
                                                                       {"torch-load-by-name", ""},
                                                                       {"own-function", ""},
                                                                       {"cudnn-version", ""},
                                                                       {"name-of-newer-release", ""},
                                                                       {"moved-headers", "removed-library-name"},
                                                                       {"empty-submodule", "absent-folder"},
                                                                       {"misplaced-header", "missing-dependency"},
                                                                       {"object-of-other-release", "mixed-runtimes"},
                                                                       {"missing-archive", "missing-library"},
                                                                       {"other-runtime-first", "mixed-runtimes"}};
  for (const Mender& mender : all_menders()) {
    if (!has_signature(mender)) continue;
    INFO(std::string(mender.id));
    const LogEvidence log = recorded_log(mender.id);
    CHECK(std::ranges::any_of(log.clues, [&](const Clue& clue) { return mender.matches(clue); }));

    const Desk desk;
    Words ids;
    for (const Finding& finding : advise(log, desk.situation)) ids.push_back(finding.id);
    CHECK(join(ids, " ") ==
          std::string(without_its_facts.contains(mender.id) ? without_its_facts.at(mender.id) : mender.id));
  }
}

TEST_CASE("a header that is borrowed from another toolkit is the cause of its own errors") {
  const Desk desk;
  Situation situation = desk.situation;
  situation.toolkit = recorded_toolkit("12.4");
  const Findings findings = advise(
      scan_log("/data/header-guards/cuda-12.4-985e/cublas_v2.h:2:2: warning: #warning \"nvcc-shim: ...\" [-Wcpp]\n"
               "/usr/include/cublas_api.h(5868): error: identifier \"cudaEmulationStrategy\" is undefined\n"),
      situation);
  REQUIRE(findings.size() == 1);
  CHECK(findings.front().remedies == Remedies{Remedy::add_library("cublas", {12, 4})});
}

TEST_CASE("the faults of a product") {
  const Desk desk;
  const Path source = desk.scratch.write("k.cu", "");
  Product product{desk.scratch.write("k.o", ""), {Binary::Kind::object, {{machine_code({90})}}}, {source}};
  std::string expected;
  SUBCASE("none") {}
  SUBCASE("code for another GPU") {
    product.binary.code = {{machine_code({75}), ptx({90, 'a'})}, Version{13, 2}};
    expected = "no-kernel-image";
  }
  SUBCASE("a cubin for another GPU") {
    product.binary = {Binary::Kind::device_file, {{machine_code({80})}}};
    expected = "file-for-other-gpu";
  }
  SUBCASE("PTX that the driver cannot read") {
    product = {desk.scratch.write("k.ptx", ""), {Binary::Kind::device_file, {{ptx({75})}, Version{13, 2}}}};
    expected = "ptx-file-beyond-driver";
  }
  SUBCASE("another system") {
    product.binary = {Binary::Kind::foreign};
    expected = "foreign-object";
  }
  SUBCASE("another toolkit") {
    product.origin = {"hash", "12.4.131;;;"};
    expected = "stale-objects";
  }
  SUBCASE("a symbol named by a string") {
    desk.scratch.write("k.cu", R"(void f() { cudaMemcpyToSymbol("w", v, 8); })");
    product.binary.undefined_symbols = {"cudaMemcpyToSymbol"};
    expected = "symbol-names";
  }
  SUBCASE("volatile shared memory that no call has looked at") {
    desk.scratch.write("k.cu", "__shared__ volatile int s[32];");
    expected = "lock-step-warps";
  }
  CHECK(desk.ids_for(product) == expected);
}

TEST_CASE("a product is made again once, and only if the build can") {
  Desk desk;
  desk.situation.ran_through_shim = true;
  Product product{desk.scratch.write("k.o", ""), {Binary::Kind::foreign}};
  CHECK(examine({product}, {}, desk.situation).front().remedies == Remedies{Remedy::remake(product.file)});
  SUBCASE("it was made again") { product.was_remade = true; }
  SUBCASE("it has no rule") { product.can_be_remade = false; }
  CHECK(examine({product}, {}, desk.situation).front().remedies.empty());
}

}  // namespace shim::test
