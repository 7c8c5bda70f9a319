#include "bench.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim::test {
namespace {

/// "80:sm_80,compute_80 86:sm_86 -c" as -gencode options and other words.
std::string spelt_out(std::string_view brief) {
  Words words;
  for (const auto word : split(brief, " ")) {
    const auto codes = after(word, ":");
    const auto list = contains(codes, ",") ? fmt::format("[{}]", codes) : std::string(codes);
    words.push_back(codes.empty() ? std::string(word)
                                  : fmt::format("-gencode=arch=compute_{},code={}", before(word, ":"), list));
  }
  return join(words, " ") + " k.cu";
}

void check_targets(Bench& bench, std::initializer_list<Bench::Row> rows) {
  for (const auto& row : rows) {
    bench.check({{spelt_out(row.before), spelt_out(row.after.empty() ? row.before : row.after)}});
  }
}

std::string warning_for(Bench& bench, std::string_view brief) {
  bench.repaired(spelt_out(brief));
  return bench.reasons();
}

}  // namespace

TEST_CASE("too new, unknown, or with an unknown suffix") {
  Bench bench("12.4");
  check_targets(bench, {{"120:sm_120", "90:sm_90,compute_90"},
                        {"80:sm_120", "80:sm_80,compute_80"},
                        {"86:sm_86 90:sm_90 120:sm_120", "86:sm_86 90:sm_90 90:compute_90"},
                        {"88:sm_88,compute_88", "86:sm_86,compute_86"},
                        {"110:sm_110", "90:sm_90,compute_90"},
                        {"90a:sm_90a 100a:sm_100a", "90a:sm_90a"},
                        {"100a:sm_100a", "90:sm_90,compute_90"},
                        {"-dc 100:lto_100", "-dc 90:lto_90"}});
  CHECK(contains(warning_for(bench, "90a:sm_90a 100a:sm_100a"), "no code for GPU 10.0 (needs CUDA 12.8 or newer)"));
  CHECK(contains(warning_for(bench, "80:sm_80 120a:sm_120a"), "fallback path"));
  bench.machine.toolkits = {recorded_toolkit("13.2")};
  bench.machine.gpus.gpus = {120};
  CHECK(contains(warning_for(bench, "120:sm_120"), "help: set NVCC_SHIM_TOOLKIT=/cuda-13.2"));
}

TEST_CASE("families and the renamed chip") {
  Bench bench("12.8");
  check_targets(bench, {{"100f:sm_100f", "100a:sm_100a"}, {"110:sm_110", "101:sm_101"}, {"103:sm_103", "100:sm_100"}});
  CHECK(contains(warning_for(bench, "100f:sm_100f"), "no code for GPU 10.3"));
  Bench current("13.2");
  check_targets(
      current, {{"101a:sm_101a", "110a:sm_110a"}, {"100:sm_100 100f:sm_100f", "100f:sm_100f"}, {"100:sm_100,sm_100f"}});
}

TEST_CASE("too old") {
  Bench bench("13.2");
  check_targets(bench, {{"-arch=sm_35", "75:sm_75,compute_75"},
                        {"35:sm_35 80:sm_80", "80:sm_80"},
                        {"70:sm_70 80:sm_80", "75:sm_75 80:sm_80"},
                        {"70:sm_70 75:sm_75", "75:sm_75"},
                        {"60:compute_60 90:sm_90", "75:compute_75 90:sm_90"},
                        {"60:sm_90", "75:sm_90"},
                        {"-arch=sm_80 -arch=sm_35", "75:sm_75,compute_75"}});
  CHECK(contains(warning_for(bench, "-arch=sm_61"), "lock-step"));
  CHECK(contains(warning_for(bench, "-arch=sm_61"), "no code for GPU 6.1, 6.2, 7.0, 7.2 (needs CUDA 12.9 or older)"));
  CHECK_FALSE(contains(warning_for(bench, "61:sm_61 80:sm_80"), "lock-step"));
  bench.machine.toolkits = {Toolkit(), recorded_toolkit("12.8")};
  CHECK(contains(warning_for(bench, "-arch=sm_37"), "GPU 3.7 (needs CUDA 11.8 or older)\nnote: no code for GPU 5.0"));
  bench.machine.gpus.gpus = {61};
  CHECK(
      contains(warning_for(bench, "-arch=sm_37"), "GPU 6.1, which is yours.\nhelp: set NVCC_SHIM_TOOLKIT=/cuda-12.8"));
  CHECK_THROWS_AS(bench.repaired("-cubin -arch=sm_61 k.cu"), Error);
}

TEST_CASE("malformed entries") {
  Bench bench;
  check_targets(bench, {{"-arch=sm_80 -code=sm_80", "80:sm_80"},
                        {"-code=sm_80", "80:sm_80"},
                        {"-arch=compute_80 -code=[sm_80,sm_86]", "80:sm_80,sm_86"},
                        {"-arch=7.5 8.6+PTX", "75:sm_75 86:sm_86,compute_86"},
                        {"-gencode arch=compute_80,code=[sm_80, compute_80]", "80:sm_80,compute_80"},
                        {"86:sm_80", "80:sm_80"},
                        {"90a:sm_90", "90a:sm_90a"},
                        {"-arch -c", "75:sm_75,compute_75 -c"},
                        {"-arch=sm_20 -arch=sm_80", "-arch=sm_80"},
                        {"-arch=sm_860"},
                        {"-arch=sm_8O 35:sm_35"}});
  CHECK(contains(warning_for(bench, "-arch=sm_"), "gpus setting"));
  bench.repaired("-arch=8.6 k.cu");
  CHECK(bench.changes.at(0).effect == Effect::respelling);
}

TEST_CASE("keywords on a release that lacks them") {
  Bench bench("9.1");
  check_targets(bench,
                {{"-arch=all-major", "30:sm_30 50:sm_50 60:sm_60 70:sm_70,compute_70"}, {"75:sm_75", "70:sm_70"}});
}

TEST_CASE("phase limits") {
  Bench bench;
  check_targets(bench, {{"-ptx 86:sm_86 80:sm_80", "-ptx 80:compute_80"},
                        {"-cubin -arch=compute_80", "-cubin 80:sm_80"},
                        {"-cubin -arch=sm_35", "-cubin 50:sm_50"},
                        {"-dlto -dc -arch=sm_35", "-dlto -dc -arch=sm_50"},
                        {"-dlto -dc 80:sm_80 90:sm_90", "-rdc=true -dc 80:lto_80 90:lto_90"},
                        {"-dlto 80:sm_80", "-dlto -arch=sm_80"}});
  CHECK_THROWS_AS(bench.repaired("-cubin -arch=sm_120 k.cu"), Error);
}

TEST_CASE("a repair gives target GPUs machine code, from a virtual architecture of the line") {
  Bench bench;
  bench.machine.gpus = {{61, 90}, Version{12, 4}};
  check_targets(bench, {{"-arch=sm_35", "50:sm_50,compute_50,sm_61,sm_90"},
                        {"-arch=8.0", "80:sm_80,compute_80,sm_90"},
                        {"-arch=sm_", "61:sm_61 90:sm_90"},
                        {"-fPIC 80:sm_80", "-Xcompiler=-fPIC 80:sm_80"},
                        {"-arch=native"}});
  bench.policy.gpus_listed = true;
  check_targets(bench, {{"-arch=native", "61:sm_61 90:sm_90"}});
}

TEST_CASE("-arch=native for a GPU that the toolkit does not know") {
  Bench bench;
  bench.machine.gpus.gpus = {120};
  check_targets(bench, {{"-arch=native", "90:sm_90,compute_90"}});
}

TEST_CASE("a repair or a setting says when the target GPU loses lock-step warps") {
  Bench bench("12.8");
  bench.machine.gpus = {{90}, Version{13, 0}};
  CHECK_FALSE(contains(warning_for(bench, "-arch=sm_35"), "lock-step"));
  CHECK(contains(warning_for(bench, "35:sm_35 61:compute_61 75:sm_75"), "lock-step"));
  bench.policy.arch_mode = ArchMode::cover;
  CHECK(contains(warning_for(bench, "-c"), "lock-step"));
  CHECK_FALSE(contains(warning_for(bench, "61:sm_61"), "lock-step"));
}

TEST_CASE("a line for GPUs before 7.0 is lowered where the toolkit has dropped them") {
  Bench bench("13.2");
  bench.machine.lowers_ptx = true;
  const auto mark_of = [&](const std::string& flags) {
    return std::string(before(after(bench.repaired(flags + " -c k.cu"), "-DNVCC_SHIM_LOCK_STEP="), " "));
  };
  CHECK(mark_of("-arch=sm_35") == "60");
  CHECK(mark_of("-gencode arch=compute_52,code=sm_52 -gencode arch=compute_61,code=sm_61") == "61");
  CHECK(mark_of("-gencode arch=compute_60,code=sm_90") == "60");
  for (const char* modern : {"-arch=sm_70", "-arch=sm_90", "", "-gencode arch=compute_61,code=sm_61 -arch=sm_80"}) {
    CHECK(mark_of(modern).empty());
  }
  bench.policy.features.entries = {"new-warps"};
  CHECK(mark_of("-arch=sm_35").empty());
}

TEST_CASE("old-warps builds the same code from below 70, and machine code for the GPU") {
  Bench bench("12.8");
  bench.machine.gpus = {{90}, Version{13, 0}};
  bench.policy.features.entries = {"old-warps"};
  check_targets(bench, {{"-arch=sm_80", "61:sm_80,compute_61,sm_90"},
                        {"-arch=sm_30", "50:sm_50,compute_50,sm_90"},
                        {"90a:sm_90a", "61:sm_90"},
                        {"-c", "52:sm_52,compute_52,sm_90 -c"},
                        {"60:sm_90"}});
  Bench current("13.2");
  current.policy.features.entries = {"old-warps"};
  CHECK_THROWS_AS(current.repaired("-c k.cu"), Error);
}

TEST_CASE("specific-arch leaves out the plain twin of an `a` target") {
  Bench bench;
  bench.policy.features.entries = {"specific-arch"};
  check_targets(bench, {{"-arch=sm_90a", "90a:sm_90a,compute_90a"}, {"80:sm_80 90a:sm_90a"}, {"-arch=sm_90"}});
}

TEST_CASE("Rubin") {
  Bench bench("13.2");
  check_targets(bench, {{"-arch=Rubin", "103:sm_103,compute_103"}});
}

TEST_CASE("cover and only") {
  Bench bench("13.2");
  bench.machine.gpus = {{90}, Version{13, 2}};
  bench.policy.arch_mode = ArchMode::cover;
  check_targets(bench, {{"-arch=sm_75"},
                        {"80:sm_80", "80:sm_90 80:sm_80"},
                        {"100:sm_100", "90:sm_90 100:sm_100"},
                        {"-c", "90:sm_90,compute_90 -c"}});
  bench.machine.gpus.driver = {13, 0};
  check_targets(bench, {{"-arch=sm_75", "75:sm_90 -arch=sm_75"}});
  bench.policy.arch_mode = ArchMode::only;
  check_targets(bench, {{"75:sm_75 86:sm_86 100:sm_100,compute_100", "86:sm_90"},
                        {"80:sm_80 90a:sm_90a", "90a:sm_90a"},
                        {"-arch=all", "90:sm_90"}});
  bench.machine.gpus = {};
  check_targets(bench, {{"-arch=all"}});
}

}  // namespace shim::test
