// A project puts -dc among the flags for every call, and CMake passes those to the device link too.

#include "nvcc_shim/repair/feature_flags.hpp"
#include "nvcc_shim/repair/rules.hpp"

namespace shim {

Changes rules::compile_in_link(const CommandLine& line, const Facts& /*facts*/) {
  // nvcc would refuse several objects, and write nothing for one.
  if (!line.has(Id::device_link) || !line.has(Id::object) || !line.has(Id::output) || compiles_source(line)) return {};
  Change change{Effect::alteration, "dropped the option to compile from a device link, which has no source"};
  for (const size_t i : line.all({Id::compile, Id::device_compile})) change.remove(i);
  return if_any(std::move(change));
}

}  // namespace shim
