#include "bench.hpp"
#include "nvcc_shim/cuda/arch_spelling.hpp"
#include "nvcc_shim/toolkits/gpu_probe.hpp"

namespace shim::test {

TEST_CASE("what a GPU loads") {
  struct Row {
    std::string_view code;
    Gpus served;
  };
  const Row rows[] = {{"sm_80", {80, 86, 88, 89}},
                      {"sm_86", {86, 88, 89}},
                      {"sm_87", {87}},
                      {"sm_50", {50, 52}},
                      {"sm_90a", {90}},
                      {"compute_90a", {90}},
                      {"sm_100f", {100, 103, 107}},
                      {"sm_101", {110}},
                      {"sm_110", {110}},
                      {"sm_121f", {121}},
                      {"compute_100f", {100, 103, 107}},
                      {"compute_90", {90, 100, 103, 107, 110, 120, 121}}};
  for (const Row& row : rows) {
    const Code code = parse_code(row.code).value_or(Code());
    Gpus served = known_gpus();
    std::erase_if(served, [&](Gpu gpu) { return !loads(gpu, {code.arch, code}); });
    CHECK_MESSAGE(gpu_names(served) == gpu_names(row.served), std::string(row.code));
  }
  CHECK_FALSE(loads(90, ptx({75}), false));
}

TEST_CASE("architecture spellings") {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"8.6", "sm_86, compute_86"},
      {"SM_86", "sm_86, compute_86"},
      {"sm86", "sm_86, compute_86"},
      {"sm_8_6", "sm_86, compute_86"},
      {"75+PTX", "sm_75, compute_75"},
      {"7.5;8.6+PTX", "sm_75, sm_86, compute_86"},
      {"7.5 8.6", "sm_75, sm_86, compute_86"},
      {"75-real;86-virtual", "sm_75, compute_86"},
      {"9.0a", "sm_90a, compute_90a, compute_90"},
      {"12.0", "sm_120, compute_120"},
      {"Pascal", "sm_60, sm_61, compute_61"},
      {"compute_Ampere", "sm_80, sm_86, compute_86"},
      {"Ampere+Tegra", "sm_87"},
      {"Blackwell", "sm_100, sm_103, sm_120, sm_121, compute_121"},
      {"arch=sm_80,code=sm_80", "sm_80"},
      {"arch=compute_,code=sm_80", "sm_80"},
      {"arch=compute_sm_80,code=sm_sm_80", "sm_80"},
      {R"(arch=compute_80,code=\"sm_80,compute_80\")", "sm_80, compute_80"},
      {"arch=compute_80,code=sm_80,arch=compute_86,code=sm_86", "sm_80, sm_86"}};
  for (const auto& [text, expected] : rows) {
    CHECK(describe(read_arch_wish(text).value_or(ArchWish()).targets) == expected);
  }
}

TEST_CASE("typos are not guessed at") {
  for (const std::string_view text : {"sm_8O", "sm_8", "sm_860", "8.", "8.66", "x86_64", "banana", "compute_80x"}) {
    CHECK_MESSAGE(!read_arch_wish(text), std::string(text));
  }
}

TEST_CASE("failed detection asks for the local GPUs") {
  for (const std::string_view text : {"", "arch=compute_,code=sm_", "compute_native", "sm_XX", "Auto"}) {
    CHECK(read_arch_wish(text).value_or(ArchWish()).local_gpus);
  }
}

TEST_CASE("host limits come from the conditions that guard an #error") {
  const HostLimits limits = read_host_limits(
      "#if (__GRCO_CLANG_COMPILER__ == 1) && (__clang_major__ > 20)\n#error a\n#endif\n#if __GNUC__ > 13\n\n#error "
      "b\n#endif\n"
      "#if (__clang_major__ >= 18) || (__clang_major__ < 3)\r\n#error c\n#endif\n");
  CHECK(limits.gcc == 13);
  CHECK(limits.clang == 17);
  CHECK_FALSE(read_host_limits("#if __GNUC__ > 13\n//#error b\n#endif\n").gcc);
}

TEST_CASE("the driver's version, however nvidia-smi puts it") {
  CHECK(read_driver_version("DRIVER version  : 580.65\nCUDA Version    : 13.0\n") == Version{13, 0});
  CHECK(read_driver_version("| NVIDIA-SMI 470.57  Driver Version: 470.57  CUDA Version: 11.4  |") == Version{11, 4});
  CHECK(read_driver_version("CUDA version : Deprecated\nCUDA UMD version : 13.3\n") == Version{13, 3});
  CHECK_FALSE(read_driver_version("CUDA Version: N/A"));
}

}  // namespace shim::test
