#include "targets.hpp"

#include "../unit/fake_machine.hpp"
#include "nvcc_shim/cmdline/arch_options.hpp"
#include "nvcc_shim/cmdline/encode.hpp"
#include "nvcc_shim/cmdline/tokenise.hpp"
#include "nvcc_shim/cuda/target_repair.hpp"
#include "nvcc_shim/inspect/arch_conditions.hpp"
#include "nvcc_shim/inspect/binary.hpp"
#include "nvcc_shim/inspect/warp_exchanges.hpp"
#include "nvcc_shim/settings/sources.hpp"
#include "nvcc_shim/text/error.hpp"
#include "nvcc_shim/toolkits/cache_record.hpp"

namespace shim::fuzz {
namespace {

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

const std::vector<Toolkit>& toolkits() {
  static const std::vector<Toolkit> all{test::recorded_toolkit("9.1"), test::recorded_toolkit("11.8"),
                                        test::recorded_toolkit("12.8"), test::recorded_toolkit("13.2")};
  return all;
}

}  // namespace

void tokenisers(std::string_view input) {
  const std::string word(before(input, std::string_view("\0", 1)));
  require(shell_split(shell_quote(word)).words == Words{word}, "shell quoting round-trips");
  for (const bool brackets : {false, true}) {
    split_options_file(input, brackets);
    split_flag_variable(input, brackets);
    split_list(input, path_list(brackets));
    const Words items = split_list(after(host_compiler_argument(word), "="), text_list(brackets)).value_or(Words());
    require(shell_split(join(items, " ")).words == Words{word}, "a host word round-trips");
    const auto in_file = options_file_word(word);
    require(!in_file || split_options_file(*in_file, brackets) == Words{word}, "a word in a file round-trips");
  }
}

void architectures(std::string_view input) {
  read_gpus(input);
  const auto wish = read_arch_wish(input);
  if (!wish) return;
  for (const Toolkit& toolkit : toolkits()) {
    const Targets request = targets_of(*wish, toolkit.archs, toolkit.default_targets());
    const Targets repaired = repair_targets(request, toolkit.archs).targets;
    require(!repaired.empty(), "a repair leaves a target");
    require(std::ranges::all_of(repaired, [&](const Target& t) { return toolkit.archs.accepts(t); }),
            "the toolkit accepts a repair");
    require(same_targets(repair_targets(repaired, toolkit.archs).targets, repaired), "a second repair changes nothing");
  }
}

void settings(std::string_view input) {
  Settings read;
  try {
    apply_settings_file(read, input, "/etc/nvcc-shim.conf");
  } catch (const Error&) {
    return;
  }
  require(read.gpus().has_value() == (read.text(Setting::gpus) != "auto"), "accepted GPUs can be read");
  require(read.arch_mode() <= ArchMode::only && read.verbosity() <= Verbosity::debug, "accepted names are known");
}

void cache(std::string_view input) {
  decode_cache_record(input, "key");
  // With a right checksum, the fuzzer reaches the fields behind it.
  const std::hash<std::string_view> hash;
  decode_cache_record(fmt::format("{}\n{}", hash(input) ^ hash("key"), input), "key");
  const Answer answer{Json{{std::string(input), std::string(input)}}, std::string(input)};
  const auto record = decode_cache_record(encode({{}, answer}, "key"), "key");
  require(record && record->answer.fields == answer.fields && record->answer.text == input, "a record round-trips");
  const Grammar grammar(input, false);
  grammar.match("-arch=sm_80");
  const ArchSupport support(allowed_values(input, "gpu-code"), Version());
}

void binaries(std::string_view input) {
  const auto binary = parse_binary(input);
  for (const Target& target : binary ? binary->code.targets : Targets()) {
    require(!to_string(target.code).empty(), "each piece of code has a name");
  }
  if (const auto elf = Elf::read(input)) {
    require(elf->needed_versions().size() <= 4096 && elf->defined_versions().size() <= 4096, "the lists are bounded");
  }
  require(!loses_code(input, 600, 600), "an architecture loses nothing to itself");
  find_exchange_without_barrier(input);
}

void lines(std::string_view input) {
  static std::vector<test::FakeCall> calls{test::FakeCall("9.1"), test::FakeCall("11.8"), test::FakeCall("13.2")};
  test::FakeCall& call = calls[input.size() % calls.size()];
  call.machine.gpus = {{61, 90}, Version{13, 0}};
  call.machine.files.insert({{"f", "-optf g -fPIC"}, {"g", "-I"}, {"a b/c.cu", ""}});
  call.machine.fatal_flags = {"pedantic"};
  call.policy.arch_mode = static_cast<ArchMode>(input.size() / 3 % 3);
  Words words;
  append(words, split(before(input, std::string_view("\0", 1)), "\n"));
  try {
    const Words repaired = call.repaired_words(words);
    require(!call.changes.empty() || repaired == words, "a line changes only by a recorded change");
  } catch (const Error&) {
    return;
  } catch (const UnreadableLine&) {
    return;
  }
}

}  // namespace shim::fuzz
