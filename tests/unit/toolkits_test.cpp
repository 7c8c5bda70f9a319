#include <doctest/doctest.h>

#include <cstdlib>

#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"
#include "nvcc_shim/toolkits/gpu_models.hpp"
#include "nvcc_shim/toolkits/packages.hpp"
#include "nvcc_shim/toolkits/system_packages.hpp"
#include "nvcc_shim/toolkits/toolkit_choice.hpp"

namespace shim::test {
namespace {

/// A machine with the toolkits that a test adds, and what its user wishes.
class ChoiceBench final : public ToolkitSource {
 public:
  ChoiceBench() {
    for (const char* variable : kRootVariables) ::unsetenv(variable);
    wishes.hardware = [this]() -> const Hardware& { return hardware; };
  }

  /// The root is the version, and any text after it.
  void add(const std::string& root, int library_count = 0) {
    Toolkit& toolkit = toolkits_.emplace_back();
    toolkit.root = "/" + root;
    toolkit.nvcc = toolkit.root / "bin/nvcc";
    toolkit.answered = true;
    toolkit.version = parse_version(root).value_or(Version());
    toolkit.full_version = to_string(toolkit.version);
    toolkit.library_count = library_count;
    std::vector<std::string_view> gpus{"sm_75", "sm_90"};
    if (toolkit.version < Version{13, 0}) gpus.emplace_back("sm_61");
    if (toolkit.version >= Version{12, 8}) gpus.emplace_back("sm_120");
    toolkit.archs = ArchSupport(gpus, toolkit.version);
  }

  void use_pytorch_for(Version cuda) {
    wishes.switches_whole_toolkit = true;
    wishes.pytorch_cuda = [cuda] { return cuda; };
  }

  std::string chosen() const { return choose_toolkit(wishes, *this).toolkit.root.filename(); }

  std::optional<Toolkit> at(const Path& place) const override {
    const auto found = std::ranges::find_if(toolkits_, [&](const Toolkit& t) { return is_within(place, t.root); });
    return found == toolkits_.end() ? std::nullopt : std::optional(*found);
  }
  std::optional<PathToolkit> first_on_path() const override {
    const auto toolkit = at("/" + on_path);
    return toolkit ? std::optional(PathToolkit{toolkit->nvcc, *toolkit}) : std::nullopt;
  }
  const std::vector<Toolkit>& installed() const override { return toolkits_; }

  ToolkitWishes wishes;
  Hardware hardware;
  std::string on_path;

 private:
  std::vector<Toolkit> toolkits_;
};

}  // namespace

TEST_CASE("PyTorch gets its major version and the nearest minor one, even over the first on PATH") {
  ChoiceBench bench;
  for (const char* root : {"13.0", "12.9", "12.8", "12.4"}) bench.add(root);
  bench.on_path = "12.9";
  CHECK(bench.chosen() == "12.9");
  bench.use_pytorch_for({12, 8});
  CHECK(bench.chosen() == "12.8");
  bench.use_pytorch_for({12, 1});
  CHECK(bench.chosen() == "12.4");
  bench.hardware.gpus = {120};
  CHECK(bench.chosen() == "12.8");
  bench.use_pytorch_for({11, 8});
  CHECK(bench.chosen() == "12.9");
  bench.use_pytorch_for({12, 8});
  bench.wishes.setting = "13";
  CHECK(bench.chosen() == "13.0");
}

TEST_CASE("among equals the more complete toolkit wins, unless another is on PATH") {
  ChoiceBench bench;
  bench.add("12.8-bare");
  bench.add("12.8-full", 9);
  bench.add("12.6-fuller", 12);
  CHECK(bench.chosen() == "12.8-full");
  bench.use_pytorch_for({12, 8});
  CHECK(bench.chosen() == "12.8-full");
  bench.on_path = "12.8-bare";
  CHECK(bench.chosen() == "12.8-bare");
  bench.wishes.setting = "12.8";
  CHECK(bench.chosen() == "12.8-full");
}

TEST_CASE("only a whole build leaves the major version on PATH for the sake of the GPU") {
  ChoiceBench bench;
  bench.add("13.0");
  bench.add("12.4");
  bench.on_path = "13.0";
  bench.hardware.gpus = {61};
  CHECK(bench.chosen() == "13.0");
  bench.wishes.switches_whole_toolkit = true;
  CHECK(bench.chosen() == "12.4");
}

TEST_CASE("a missing toolkit is an error that names the release to install") {
  ChoiceBench bench;
  const auto error = [&]() -> std::string {
    try {
      return bench.chosen();
    } catch (const Error& thrown) {
      return thrown.what();
    }
  };
  bench.hardware = {{61}, Version{12, 4}};
  CHECK(contains(error(), "help: nvcc-shim install 12.4\n"));
  bench.wishes.setting = "cuda-12.6";
  CHECK(error().ends_with("help: nvcc-shim install 12.6"));
  bench.wishes.setting = "11.8";
  CHECK(contains(error(), "cannot fetch CUDA 11. Debian"));
  bench.wishes.setting = "7.5";
  CHECK(contains(error(), "cannot fetch CUDA 7. NVIDIA"));
  bench.wishes.setting = "19";
  CHECK(error().ends_with("help: nvcc-shim install 19.0"));
}

TEST_CASE("each distribution gets its own command") {
  CHECK(system_install_command({"glfw", "png"}, "ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n") ==
        "sudo apt install libglfw3-dev libpng-dev");
  CHECK(system_install_command({"glfw"}, "ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\n") ==
        "sudo dnf install glfw-devel");
  CHECK(system_install_command({"glfw"}, "ID=arch\n") == "sudo pacman -S glfw");
  CHECK(system_install_command({"glfw"}, "ID=nixos\n").empty());
  CHECK(system_install_command({"cmake"}, "ID=debian\n").empty());
}

TEST_CASE("a cache record is read back whole or not at all, whatever bytes it holds") {
  const std::string odd("caf\xe9\xff %41 \n\0y", 12);
  const CacheRecord record{{7, {{odd, "-"}}, {}, {{"PATH", odd}}}, {Json{{"roots", {odd, ""}}}, odd}};
  const std::string bytes = encode(record, "key");
  const CacheRecord copy = decode_cache_record(bytes, "key").value_or(CacheRecord());
  CHECK((copy.answer.fields == record.answer.fields));
  CHECK(copy.answer.text == odd);
  CHECK(copy.validity.expires == 7);
  CHECK(copy.validity.files == record.validity.files);
  CHECK(copy.validity.variables == record.validity.variables);
  CHECK_FALSE(decode_cache_record(bytes, "another key"));
  for (size_t i = 0; i < bytes.size(); ++i) {
    std::string flipped = bytes;
    flipped[i] ^= 1;
    CHECK_FALSE(decode_cache_record(flipped, "key"));
    CHECK_FALSE(decode_cache_record(bytes.substr(0, i), "key"));
  }
}

TEST_CASE("a GPU is known by its name or its device tree, or not at all") {
  const std::map<std::string, Gpu> models{{"Tesla K80", 37},
                                          {"Tesla K40m", 35},
                                          {"Tesla V100-SXM2-16GB", 70},
                                          {"NVIDIA A100-PCIE-40GB", 80},
                                          {"NVIDIA A10", 86},
                                          {"NVIDIA RTX A6000", 86},
                                          {"Quadro RTX 6000", 75},
                                          {"GeForce GTX 1080 Ti", 61},
                                          {"GeForce GTX 960M", 50},
                                          {"GeForce GTX TITAN X", 52},
                                          {"GeForce GTX TITAN Black", 35},
                                          {"TITAN X (Pascal)", 61},
                                          {"GeForce GTX 780M", 0},
                                          {"GeForce GT 730", 0},
                                          {"NVIDIA H100", 0},
                                          {"No devices were found", 0}};
  for (const auto& model : models) CHECK_MESSAGE(gpu_of_model(model.first).value_or(0) == model.second, model.first);
  CHECK(gpu_of_device_tree(std::string("nvidia,jetson-nano") + '\0' + "nvidia,tegra210") == 53);
  CHECK_FALSE(gpu_of_device_tree("raspberrypi,4-model-b"));
}

TEST_CASE("a file names a library exactly or not at all") {
  const std::map<std::string, std::string> files{
      {"cublas_v2.h", "cublas"},   {"libcublasLt.so", "cublas"},          {"libcublas.so.12", "cublas"},
      {"libnvidia-ml.so", "nvml"}, {"libcufft_static.a", "cufft-static"}, {"nvtx3/nvToolsExt.h", "nvtx"}};
  for (const auto& file : files) CHECK(std::string(library_of_file(file.first).value_or("")) == file.second);
  for (const char* file : {"curl.h", "custom_ops.h", "caffe/util/cudnn.h", "libcublas.so.bak", "libcurses.so", ""}) {
    CHECK_FALSE(library_of_file(file).has_value());
  }
  for (const Package& package : package_table()) {
    for (const auto needed : split(package.needs, " ")) CHECK(find_package(needed) != nullptr);
  }
}

}  // namespace shim::test
