#pragma once

#include "nvcc_shim/driver/context.hpp"
#include "nvcc_shim/driver/json.hpp"

namespace shim {

/// The installed toolkits, and the one that a call as nvcc would get.
struct ToolkitSurvey {
  std::vector<Toolkit> toolkits;
  std::optional<ToolkitChoice> choice{};
  /// Why there is no choice.
  std::string failure{};

  bool is_chosen(const Toolkit& toolkit) const { return choice && choice->toolkit.nvcc == toolkit.nvcc; }
};

ToolkitSurvey survey_toolkits(const Context& context);
Json toolkits_json(const ToolkitSurvey& survey);
std::string toolkits_text(const ToolkitSurvey& survey);

/// What `install` has put in the store, and its size, with an entry for each release. The text is empty if it is.
Json store_json();
std::string store_text();
/// Each part of the store on a line of its own, with its size.
std::string store_parts_text();

}  // namespace shim
