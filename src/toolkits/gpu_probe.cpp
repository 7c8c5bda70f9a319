#include "nvcc_shim/toolkits/gpu_probe.hpp"

#include "nvcc_shim/cuda/arch_spelling.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"
#include "nvcc_shim/toolkits/gpu_models.hpp"

namespace shim {
namespace {

using End = Outcome::End;

constexpr std::chrono::seconds kDeadline{4};
constexpr int kRetryNvidiaSmiSeconds = 300;

Outcome ask_nvidia_smi(const Path& program, const Words& arguments) {
  Command command{{program}, {{"LC_ALL", "C"}}, "", kDeadline};
  append(command.argv, arguments);
  return capture(command);
}

/// The lines of the GPUs that CUDA_VISIBLE_DEVICES leaves to programs. Its numbers are nvidia-smi's only in the order
/// of the bus. If they may not be, or if it hides every GPU, all lines stay.
std::vector<std::string_view> visible_ones(const std::vector<std::string_view>& lines) {
  std::vector<std::string_view> visible;
  for (const auto entry : split(env("CUDA_VISIBLE_DEVICES"), ", ")) {
    const auto index = parse_number(entry);
    if (!index || static_cast<size_t>(*index) >= lines.size()) break;
    visible.push_back(lines[static_cast<size_t>(*index)]);
  }
  return visible.empty() || env("CUDA_DEVICE_ORDER") != "PCI_BUS_ID" ? lines : visible;
}

Gpus gpus_by_capability(std::string_view output) {
  Words capabilities;
  for (const auto line : visible_ones(split(output, "\n"))) {
    if (contains(line, ".") && read_gpus(line)) capabilities.emplace_back(trim(line));
  }
  if (capabilities.empty()) return {};
  return read_gpus(join(capabilities, ",")).value_or(Gpus());
}

/// Empty unless every name is known: a build for only some of the GPUs would fail on the others.
Gpus gpus_by_name(std::string_view output) {
  Gpus gpus;
  for (const auto name : visible_ones(split(output, "\n"))) {
    const auto gpu = gpu_of_model(name);
    if (!gpu) return {};
    append_once(gpus, *gpu);
  }
  std::ranges::sort(gpus);
  return gpus;
}

Gpus jetson_gpus() {
  const auto gpu = gpu_of_device_tree(read_text("/proc/device-tree/compatible"));
  return gpu ? Gpus{*gpu} : Gpus();
}

/// Nothing if nvidia-smi hangs.
std::optional<Gpus> ask_for_gpus(const Path& program, Validity& validity) {
  Outcome outcome = ask_nvidia_smi(program, {"--query-gpu=compute_cap", "--format=csv,noheader"});
  Gpus gpus = outcome.succeeded() ? gpus_by_capability(outcome.output) : Gpus();
  if (gpus.empty() && outcome.is_conclusive()) {
    outcome = ask_nvidia_smi(program, {"--query-gpu=name", "--format=csv,noheader"});
    if (outcome.succeeded()) gpus = gpus_by_name(outcome.output);
  }
  if (outcome.end == End::timed_out) return std::nullopt;
  if (!outcome.succeeded()) validity.expires_in(kRetryNvidiaSmiSeconds);
  return gpus.empty() ? jetson_gpus() : gpus;
}

/// Nothing if nvidia-smi hangs.
std::optional<Answer> ask_for_hardware(const Path& program, Validity& validity) {
  const auto gpus = ask_for_gpus(program, validity);
  if (!gpus) return std::nullopt;
  Answer answer;
  answer.fields["gpus"] = *gpus;
  // Older drivers state their version only in the banner.
  for (const Words& arguments : {Words{"--version"}, Words()}) {
    const Outcome outcome = ask_nvidia_smi(program, arguments);
    if (outcome.end == End::timed_out) return std::nullopt;
    if (const auto driver = outcome.succeeded() ? read_driver_version(outcome.output) : std::nullopt) {
      answer.fields["driver"] = to_string(*driver);
      break;
    }
  }
  return answer;
}

}  // namespace

std::optional<Version> read_driver_version(std::string_view output) {
  const std::string text = to_lower_copy(std::string(output));
  for (auto rest = after(text, "cuda "); !rest.empty(); rest = after(rest, "cuda ")) {
    const auto line = before(rest, "\n");
    const auto version = parse_version(after(line, ":"));
    if (version && contains(before(line, ":"), "version")) return version;
  }
  return std::nullopt;
}

Hardware detect_hardware(const ProbeCache& cache) {
  auto program = find_program("nvidia-smi");
  if (!program) program = find_program("/usr/lib/wsl/lib/nvidia-smi");
  if (!program) return {jetson_gpus(), std::nullopt};
  const auto key = fmt::format("gpus {}", host_name());
  const Answer answer = cache.get(key, [&](Validity& validity) {
    // A GPU comes or goes with a reboot, a driver, a device node, or a new container or batch job.
    validity.depends_on_file(*program);
    validity.depends_on_file("/dev");
    validity.depends_on_content("/proc/driver/nvidia/version");
    validity.depends_on_content("/proc/sys/kernel/random/boot_id");
    validity.depends_on_variables({"PATH", "NVIDIA_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"});
    // The driver's version is that of the libcuda that is loaded, which may be the newer one of cuda-compat.
    validity.depends_on_variables({"LD_LIBRARY_PATH"});
    validity.depends_on_file("/etc/ld.so.cache");
    if (auto fresh = ask_for_hardware(*program, validity)) return std::move(*fresh);
    validity.expires_in(kRetryNvidiaSmiSeconds);
    return cache.last_answer(key);
  });
  return {answer.fields.value("gpus", Gpus()), parse_version(answer.fields.value("driver", ""))};
}

}  // namespace shim
