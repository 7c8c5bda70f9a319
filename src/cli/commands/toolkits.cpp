#include "nvcc_shim/cli/command.hpp"
#include "nvcc_shim/cli/toolkit_report.hpp"
#include "nvcc_shim/os/output.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim {

int toolkits_command(const Context& context, const Request& request) {
  const ToolkitSurvey survey = survey_toolkits(context);
  if (request.has("json")) {
    print(to_text(Json{{"toolkits", toolkits_json(survey)}, {"store", store_json()}}) + "\n");
  } else {
    print(toolkits_text(survey) + store_text());
  }
  if (!survey.choice) throw Error(survey.failure);
  return 0;
}

}  // namespace shim
