#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/toolkit_report.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {

int toolkits_command(const Context& context, const Request& request) {
  const ToolkitSurvey survey = survey_toolkits(context);
  print(request.has("json") ? to_text(Json{{"toolkits", toolkits_json(survey)}}) + "\n" : toolkits_text(survey));
  if (!survey.choice) throw Error(survey.failure);
  return 0;
}

}  // namespace shim
