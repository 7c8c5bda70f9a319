// A C driver such as gcc-12, named as host compiler, links without the C++ library.

#include "nvcc_shim/repair/host_choice.hpp"
#include "nvcc_shim/repair/rules.hpp"
#include "nvcc_shim/text/path.hpp"
#include "nvcc_shim/text/shell.hpp"

namespace shim {

Changes rules::c_driver_link(const CommandLine& line, const Facts& facts) {
  if (phase_of(line) != Phase::link || input_count(line) == 0) return {};
  const std::string own = own_host_choice(line, facts);
  const auto driver = cxx_driver_for(own);
  // For the name gcc, and for a directory, nvcc itself links with g++.
  if (!driver || base_name(own) == "gcc" || facts.files.is_directory(own)) return {};
  const auto names_runtime = [&](size_t i) { return contains_any(line[i].value, {"stdc++", "c++"}); };
  if (std::ranges::any_of(line.all(Id::library), names_runtime)) return {};
  if (facts.compilers.host_compiler(own).state != HostCompiler::State::working) return {};
  const auto problem = fmt::format("{} links without the C++ library; ", in_quotes(own));
  if (facts.compilers.host_compiler(*driver).state != HostCompiler::State::working) {
    return {Change{Effect::alteration, fmt::format("{}added it", problem)}.insert(line.front(), {"-lstdc++"})};
  }
  Change change{Effect::alteration, fmt::format("{}using {}", problem, *driver)};
  if (!line.has(Id::ccbin)) return {change.insert(line.front(), {"-ccbin", *driver})};
  return {change.replace(line.all(Id::ccbin).back(), line.last(Id::ccbin)->with_value(*driver))};
}

}  // namespace shim
