// Scripts that work only on their first run, or only on a later one.
#include "nvcc_shim/mend/menders.hpp"
#include "nvcc_shim/mend/remedies.hpp"

namespace shim {

Menders second_run_menders() {
  return {{.id = "existing-directory",
           .sentence = "The build stops because a directory that it makes is there already.",
           .lines = {"mkdir: cannot create directory *File exists"},
           .is_last_resort = true,
           .remedy = Remedy::add_feature("existing-directories")},
          {.id = "nothing-to-remove",
           .sentence = "The build stops because files that it wants to remove are not there.",
           .lines = {"rm: cannot remove *No such file or directory"},
           .is_last_resort = true,
           .remedy = Remedy::add_feature("absent-files")}};
}

}  // namespace shim
