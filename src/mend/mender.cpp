#include "nvcc_shim/mend/mender.hpp"

#include "nvcc_shim/mend/log/pattern.hpp"
#include "nvcc_shim/mend/menders.hpp"

namespace shim {

bool Mender::matches(const Clue& clue) const {
  switch (clue.kind) {
    case Clue::Kind::text:
      return has(lines, clue.name);
    case Clue::Kind::unknown_name:
      return matches_name(unknown_names, clue.name);
    case Clue::Kind::missing_file:
      return matches_name(missing_files, clue.name);
    case Clue::Kind::missing_symbol:
      return matches_name(missing_symbols, clue.name);
    case Clue::Kind::first_error:
      return is_last_resort && lines.empty();
    case Clue::Kind::fact:
      break;
  }
  return false;
}

const Menders& all_menders() {
  static const Menders all = [] {
    Menders menders;
    for (const auto family :
         {checkout_menders,          killed_compiler_menders, build_tools_menders,    links_menders,
          prebuilt_objects_menders,  lost_nvcc_menders,       host_compiler_menders,  architectures_menders,
          driver_library_menders,    torch_set_up_menders,    torch_names_menders,    torch_modules_menders,
          python_programs_menders,   textures_menders,        lock_step_menders,      cuda_removals_menders,
          old_runtime_menders,       old_libraries_menders,   thrust_and_cub_menders, missing_include_menders,
          other_release_menders,     stricter_tools_menders,  missing_flags_menders,  cuda_library_menders,
          bundled_libraries_menders, absent_sources_menders,  project_files_menders,  samples_helpers_menders,
          dependency_menders,        gpu_code_menders,        symbol_names_menders,   loading_menders,
          stale_objects_menders,     second_run_menders,      unknown_error_menders,  last_checkout_menders}) {
      append(menders, family());
    }
    return menders;
  }();
  return all;
}

}  // namespace shim
