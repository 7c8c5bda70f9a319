#include "bench.hpp"
#include "nvcc_shim/driver/plan.hpp"
#include "nvcc_shim/text/error.hpp"

namespace shim::test {

TEST_CASE("a settings file as people save it") {
  Settings settings;
  apply_settings_file(
      settings,
      "\xEF\xBB\xBF# mine\r\n\r\n  Arch_Mode = Cover \r\nGPUS=\"sm_86; 7.5\"\r\nlegacy = on\r\nlog = a.log\r\nskip=",
      "/etc/x.conf");
  CHECK(settings.arch_mode() == ArchMode::cover);
  CHECK(settings.gpus() == Gpus{75, 86});
  CHECK(settings.is_on(Setting::legacy));
  CHECK(settings.text(Setting::log) == "/etc/a.log");
  CHECK(settings[Setting::gpus].origin == "/etc/x.conf");
}

TEST_CASE("a settings file with CR line ends, and a GPU named by its major version") {
  Settings settings;
  apply_settings_file(settings, "# mine\rarch-mode = only\rgpus = 12, 86\r", "/etc/x.conf");
  CHECK(settings.arch_mode() == ArchMode::only);
  CHECK(settings.gpus() == Gpus{86, 120});
}

TEST_CASE("a bad setting is named with its origin and the alternatives") {
  const std::pair<std::string_view, std::string_view> rows[] = {{"arch-mode = covr", "Did you mean 'cover'?"},
                                                                {"gpu = 8.6", "Did you mean 'gpus'?"},
                                                                {"gpus = rtx", "such as 8.6"},
                                                                {"driver = 580.65", "such as 13.0"},
                                                                {"strict = maybe", "true or false"},
                                                                {"skip = host-flags", "'host-flag'"},
                                                                {"legacy", "NAME = VALUE"}};
  for (const auto& [text, advice] : rows) {
    std::string message;
    try {
      Settings settings;
      apply_settings_file(settings, text, "/x.conf");
    } catch (const Error& error) {
      message = error.what();
    }
    CHECK(contains(message, advice));
    CHECK(contains(message, "/x.conf"));
  }
}

TEST_CASE("an internal error in a rule passes the line on unchanged, with a warning") {
  const Context context({"/nonexistent"});
  const ToolkitChoice choice{recorded_toolkit("12.4"), "the test"};
  const Rule rules[] = {
      *std::ranges::find(all_rules(), "host-flag", &Rule::name),
      {"faulty", Stage::tools, [](const CommandLine&, const Facts&) -> Changes { throw std::out_of_range("oops"); }}};
  const char* arguments[] = {"-fPIC", "k.cu"};
  const Plan plan = make_plan(context, choice, arguments, rules);
  CHECK(plan.command() == Words{"/cuda-12.4/bin/nvcc", "-fPIC", "k.cu"});
  REQUIRE(plan.changes.size() == 1);
  CHECK(contains(plan.changes[0].reason, "internal error (oops)"));
}

}  // namespace shim::test
