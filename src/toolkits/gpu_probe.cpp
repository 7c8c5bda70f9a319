#include "nvcc_shim/toolkits/gpu_probe.hpp"

#include "nvcc_shim/cuda/arch_spelling.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/process.hpp"

namespace shim {
namespace {

using End = Outcome::End;

constexpr std::chrono::seconds kDeadline{4};
constexpr int kRetryNvidiaSmiSeconds = 300;

Outcome ask(const std::string& program, const Words& arguments) {
  Command command{{program}, {{"LC_ALL", "C"}}, "", kDeadline};
  append(command.argv, arguments);
  return capture(command);
}

std::string gpu_list_in(std::string_view output) {
  Words capabilities;
  for (const auto line : split(output, "\n")) {
    if (contains(line, ".") && read_gpus(line)) capabilities.emplace_back(trim(line));
  }
  return join(capabilities, ",");
}

/// The GPU list and the driver version, or nothing if nvidia-smi hangs.
std::optional<Words> ask_all(const std::string& program, Probed& probed) {
  const Outcome gpus = ask(program, {"--query-gpu=compute_cap", "--format=csv,noheader"});
  if (gpus.end == End::timed_out) return std::nullopt;
  if (!gpus.succeeded()) probed.expires_in(kRetryNvidiaSmiSeconds);
  std::optional<Version> driver;
  // Older drivers state their version only in the banner.
  for (const Words& arguments : {Words{"--version"}, Words()}) {
    const Outcome version = ask(program, arguments);
    if (version.end == End::timed_out) return std::nullopt;
    if (version.succeeded()) driver = read_driver_version(version.output);
    if (driver) break;
  }
  return Words{gpus.succeeded() ? gpu_list_in(gpus.output) : "", driver ? to_string(*driver) : ""};
}

}  // namespace

std::optional<Version> read_driver_version(std::string_view output) {
  const std::string text = lower(output);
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
  if (!program) return {};
  const auto key = fmt::format("gpus {}", host_name());
  Words answer = cache.get(key, [&](Probed& probed) {
    // A GPU comes or goes with a reboot, a driver, a device node, or a new container or batch job.
    for (const std::string& dependency :
         Words{*program, "$PATH", "</proc/driver/nvidia/version", "</proc/sys/kernel/random/boot_id", "/dev",
               "$NVIDIA_VISIBLE_DEVICES", "$CUDA_VISIBLE_DEVICES"}) {
      probed.depends_on(dependency);
    }
    if (auto fresh = ask_all(*program, probed)) return std::move(*fresh);
    probed.expires_in(kRetryNvidiaSmiSeconds);
    return cache.last_answer(key).value_or(Words());
  });
  answer.resize(2);
  return {answer[0].empty() ? Gpus() : read_gpus(answer[0]).value_or(Gpus()), parse_version(answer[1])};
}

}  // namespace shim
