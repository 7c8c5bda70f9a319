// The families of menders. Each is the file of its name in src/mend/menders.
#pragma once

#include "nvcc_shim/mend/mender.hpp"
#include "nvcc_shim/mend/product.hpp"
#include "nvcc_shim/mend/situation.hpp"

namespace shim {

Menders checkout_menders();
Menders killed_compiler_menders();
Menders prebuilt_objects_menders();
Menders lost_nvcc_menders();
Menders host_compiler_menders();
Menders architectures_menders();
Menders driver_library_menders();
Menders torch_set_up_menders();
Menders torch_names_menders();
Menders torch_modules_menders();
Menders python_programs_menders();
Menders textures_menders();
Menders lock_step_menders();
Menders cuda_removals_menders();
Menders old_runtime_menders();
Menders old_libraries_menders();
Menders thrust_and_cub_menders();
Menders missing_include_menders();
Menders other_release_menders();
Menders stricter_tools_menders();
Menders cuda_library_menders();
Menders project_files_menders();
Menders absent_sources_menders();
Menders bundled_libraries_menders();
Menders missing_flags_menders();
Menders samples_helpers_menders();
Menders dependency_menders();
Menders build_tools_menders();
Menders links_menders();
Menders gpu_code_menders();
Menders symbol_names_menders();
Menders loading_menders();
Menders stale_objects_menders();
Menders second_run_menders();
Menders unknown_error_menders();
Menders last_checkout_menders();

}  // namespace shim
