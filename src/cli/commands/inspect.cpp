#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/driver/json.hpp"
#include "nvcc_shim/inspect/inspection.hpp"
#include "nvcc_shim/inspect/wheel.hpp"
#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {
namespace {

std::string text_of_file(const InspectedFile& file) {
  Rows rows;
  if (const Gpus gpus = file.gpus_by_machine_code(); !gpus.empty()) {
    rows.push_back({"Machine code", "GPU " + gpu_names(gpus)});
  }
  if (const Gpus gpus = file.gpus_by_ptx(); !gpus.empty()) {
    rows.push_back({"Through PTX", fmt::format("GPU {}, with a driver for CUDA {}", gpu_names(gpus),
                                               to_string(file.code.ptx_release.value_or(Version())))});
  }
  if (file.code.targets.empty()) rows.push_back({"Device code", "none of its own"});
  if (file.runtime_major) {
    rows.push_back(
        {"Runtime", fmt::format("CUDA {0}, which needs a driver for CUDA {0}.0 or later", *file.runtime_major)});
  }
  if (!file.missing_libraries.empty()) {
    rows.push_back({"Not found", without_controls(join(file.missing_libraries, ", "))});
  }
  return fmt::format("{}\n{}", heading(without_controls(file.name)), table(rows));
}

std::string conclusion(const std::vector<InspectedFile>& files, const Hardware& hardware) {
  std::string faults;
  for (const InspectedFile& file : files) {
    for (const auto& fault : file.faults) faults += fmt::format("  {}.\n", without_controls(file.name + " " + fault));
  }
  if (!faults.empty()) {
    return fmt::format("{}\n{}help: get a build for this machine, or build the source here with `nvcc-shim fix`\n",
                       bad("It would not run:"), faults);
  }
  if (std::ranges::all_of(files, [](const InspectedFile& file) { return file.code.targets.empty(); })) {
    return "There is no device code here, and so nothing that a GPU could refuse.\n";
  }
  if (hardware.gpus.empty()) return "No GPU was found.\nhelp: name the one to check it for, as in --gpus 8.6\n";
  return good(fmt::format("It would run on GPU {}.", gpu_names(hardware.gpus))) + "\n";
}

Json json_of_file(const InspectedFile& file) {
  Words code;
  for (const Target& target : file.code.targets) code.push_back(to_string(target.code));
  return {{"path", file.name},
          {"code", code},
          {"gpus_by_machine_code", gpus_json(file.gpus_by_machine_code())},
          {"gpus_by_ptx", gpus_json(file.gpus_by_ptx())},
          {"driver_for_ptx", file.code.ptx_release ? Json(to_string(*file.code.ptx_release)) : Json()},
          {"runtime", file.runtime_major ? Json(*file.runtime_major) : Json()},
          {"missing_libraries", file.missing_libraries},
          {"faults", file.faults}};
}

}  // namespace

void refuse_binary(const std::string& path) {
  if (!read_binary(path) && !is_zip_archive(path)) return;
  throw Error(fmt::format("{} is a binary file\nhelp: to see whether it would run on your GPU: nvcc-shim inspect {}",
                          in_quotes(path), shell_quote(path)));
}

int inspect_command(const Context& context, const Request& request) {
  const Hardware& hardware = context.target_hardware();
  std::vector<InspectedFile> files;
  for (const auto& path : request.operands) append(files, inspect_path(path, hardware));
  const bool runs = std::ranges::all_of(files, [](const InspectedFile& file) { return file.faults.empty(); });

  if (request.has("json")) {
    Json report{
        {"ok", runs}, {"gpus", gpus_json(hardware.gpus)}, {"driver", driver_json(hardware)}, {"files", Json::array()}};
    for (const InspectedFile& file : files) report["files"].push_back(json_of_file(file));
    print(to_text(report) + "\n");
  } else {
    for (const InspectedFile& file : files) print(text_of_file(file));
    print((files.empty() ? "" : "\n") + conclusion(files, hardware));
  }
  return runs ? 0 : 1;
}

}  // namespace shim
