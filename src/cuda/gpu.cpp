#include "nvcc_shim/cuda/gpu.hpp"

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

/// The releases that build for the GPUs up to one number.
struct Span {
  Gpu up_to;
  Version first;
  Version last;
};

constexpr Version kStillSupported{999, 0};

std::optional<Span> span_of(Gpu gpu) {
  constexpr Version open = kStillSupported;
  static constexpr Span spans[] = {
      {13, {1, 0}, {6, 5}},  {21, {3, 0}, {8, 0}}, {32, {4, 2}, {10, 2}}, {37, {5, 0}, {11, 8}}, {62, {8, 0}, {12, 9}},
      {72, {9, 1}, {12, 9}}, {75, {10, 0}, open},  {80, {11, 0}, open},   {86, {11, 1}, open},   {87, {11, 4}, open},
      {88, {13, 0}, open},   {90, {11, 8}, open},  {100, {12, 8}, open},  {103, {12, 9}, open},  {107, {13, 4}, open},
      {120, {12, 8}, open},  {121, {12, 9}, open}};
  for (const auto& span : spans) {
    if (gpu <= span.up_to) return span;
  }
  return std::nullopt;
}

}  // namespace

bool is_embedded(int number) {
  return number == 32 || number == 53 || number == 62 || number == 72 || number == 87 || other_name(number) != number;
}

int other_name(int number) {
  if (number == 101) return 110;
  return number == 110 ? 101 : number;
}

bool same_chip(int a, int b) { return a == b || a == other_name(b); }

bool in_family(int head, int member) {
  if (is_embedded(head) || is_embedded(member)) return same_chip(head, member);
  return head / 10 == member / 10 && head <= member;
}

bool loads(Gpu gpu, const Target& target, bool ptx_usable) {
  const auto [form, arch] = effective_code(target);
  if (form == Form::ptx && !ptx_usable) return false;
  if (same_chip(arch.number, gpu)) return true;
  if (arch.suffix == 'a') return false;
  if (form == Form::machine || arch.suffix == 'f') return in_family(arch.number, gpu);
  // A renamed chip's PTX is certain only above both of its numbers.
  return std::max(arch.number, other_name(arch.number)) <= std::min(gpu, other_name(gpu));
}

bool serves(const Targets& targets, Gpu gpu, bool ptx_usable) {
  return std::ranges::any_of(targets, [&](const Target& target) { return loads(gpu, target, ptx_usable); });
}

const Gpus& known_gpus() {
  static const Gpus gpus{10, 11, 12, 13, 20, 21, 30, 32, 35, 37,  50,  52,  53,  60,  61, 62,
                         70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 103, 107, 110, 120, 121};
  return gpus;
}

std::optional<Version> last_release_for(Gpu gpu) {
  const auto span = span_of(gpu);
  return span && span->last != kStillSupported ? std::optional(span->last) : std::nullopt;
}

std::string releases_for(Gpu gpu, Version current) {
  const auto span = span_of(gpu);
  if (span && current > span->last) return fmt::format("CUDA {} or older", to_string(span->last));
  if (span && current < span->first) return fmt::format("CUDA {} or newer", to_string(span->first));
  return "a newer CUDA";
}

std::string gpu_name(Gpu gpu) { return to_string(Version{gpu / 10, gpu % 10}); }

std::string gpu_names(const Gpus& gpus, std::string_view separator) {
  Words names;
  for (const Gpu gpu : gpus) names.push_back(gpu_name(gpu));
  return join(names, separator);
}

}  // namespace shim
