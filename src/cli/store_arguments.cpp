#include "nvcc_shim/cli/store_arguments.hpp"

#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/text/shell.hpp"
#include "nvcc_shim/toolkits/other_packages.hpp"
#include "nvcc_shim/toolkits/packages.hpp"

namespace shim {

Version read_release(const std::string& word) {
  const std::string number = release_number_in(word);
  if (const auto version = parse_version(number)) return *version;
  if (find_package(to_lower_copy(word)) != nullptr) {
    throw Error(
        fmt::format("{0} is not a CUDA release\nhelp: add it with `nvcc-shim install --with {0}`, or remove it "
                    "with `nvcc-shim uninstall VERSION --only {0}`",
                    word));
  }
  if (find_other_package(word) != nullptr) {
    throw Error(
        fmt::format("{0} is not a CUDA release\nhelp: write `install --with {0}`, or `uninstall --only {0}`", word));
  }
  throw Error(fmt::format("{} is not a CUDA release\nhelp: give a version such as 12.8", in_quotes(word)));
}

Words read_package_names(const Request& request, const std::string& option) {
  Words names;
  for (const auto& list : request.values(option)) {
    for (const auto name : split(list, ", ")) append_once(names, to_lower_copy(std::string(name)));
  }
  if (request.has(option) && names.empty()) {
    throw Error(fmt::format("--{0} names nothing\nhelp: give names, as in --{0} cublas,curand", option));
  }
  return names;
}

}  // namespace shim
