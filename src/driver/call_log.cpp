#include "nvcc_shim/driver/call_log.hpp"

#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>

#include "nvcc_shim/driver/json.hpp"
#include "nvcc_shim/os/files.hpp"

namespace shim {
namespace {

Json record_of(std::span<const char* const> arguments) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> time{};
  std::strftime(time.data(), time.size(), "%FT%TZ", ::gmtime_r(&now, &parts));
  return {{"format", 1},
          {"time", time.data()},
          {"pid", ::getpid()},
          {"directory", real_path(".")},
          {"before", Words(arguments.begin(), arguments.end())}};
}

void add_call(const Json& record, BuildSummary& summary) {
  ++summary.calls;
  for (const Json& change : record.value("changes", Json::array())) {
    const auto effect = change.value("effect", "");
    const auto reason = change.value("reason", "");
    if (effect == to_string(Effect::hint)) continue;
    auto known = std::ranges::find(summary.repairs, reason, &BuildSummary::Repair::reason);
    if (known == summary.repairs.end()) {
      const bool warns = effect == to_string(Effect::alteration) || effect == to_string(Effect::override);
      known = summary.repairs.insert(known, {change.value("rule", ""), reason, warns});
    }
    ++known->calls;
  }
  const auto unserved = record.value("unserved_gpus", Words());
  for (const auto& gpu : unserved) append_once(summary.unserved_gpus, gpu);
  if (!unserved.empty()) ++summary.unserving_calls;
}

}  // namespace

std::string log_line(const Plan& plan) {
  Json record = record_of(plan.call().arguments);
  record["after"] = Words(plan.arguments().begin(), plan.arguments().end());
  record["toolkit"] = toolkit_json(plan.choice().toolkit);
  record["changes"] = changes_json(plan.changes());
  record["unserved_gpus"] = gpus_json(plan.unserved_gpus());
  return to_text(record, -1);
}

std::string log_line(std::span<const char* const> arguments, std::string_view error) {
  Json record = record_of(arguments);
  record["error"] = error;
  return to_text(record, -1);
}

BuildSummary summarise_journal(const std::string& path) {
  BuildSummary summary;
  std::ifstream journal(path);
  for (std::string line; std::getline(journal, line);) {
    if (const Json record = Json::parse(line, nullptr, false); record.is_object()) add_call(record, summary);
  }
  return summary;
}

}  // namespace shim
