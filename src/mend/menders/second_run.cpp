// Scripts that work only once.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {

Menders second_run_menders() {
  return {{.id = "existing-directory",
           .sentence = "The build stops because a directory that it makes is there already.",
           .lines = {"mkdir: cannot create directory *File exists"},
           .is_last_resort = true,
           .remedy = Remedy::add_feature("existing-directories")}};
}

}  // namespace shim
