// nvcc embeds device code as a container with a 16-byte header, followed by one entry for each piece of code.
#include "nvcc_shim/cuda/fatbin.hpp"

#include <cstdint>
#include <cstring>

#include "nvcc_shim/text/strings.hpp"

namespace shim {
namespace {

/// The container's magic number, its version 1, and the size of its header.
constexpr std::string_view kContainerStart("\x50\xED\x55\xBA\x01\x00\x10\x00", 8);

struct EntryHeader {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t code_size;
  uint32_t not_needed[3];
  uint32_t architecture;
};

constexpr uint16_t kPtxKind = 1;
constexpr uint16_t kMachineCodeKind = 2;

void add_entries(std::string_view entries, Targets& targets) {
  EntryHeader entry{};
  while (entries.size() >= sizeof entry) {
    std::memcpy(&entry, entries.data(), sizeof entry);
    const bool fits = entry.header_size >= sizeof entry && entry.header_size <= entries.size() &&
                      entry.code_size <= entries.size() - entry.header_size;
    if (!fits || entry.architecture > kHighestPlausibleNumber) return;
    const Arch arch{static_cast<int>(entry.architecture)};
    if (entry.kind == kPtxKind) append_once(targets, ptx(arch));
    if (entry.kind == kMachineCodeKind) append_once(targets, machine_code(arch));
    entries.remove_prefix(entry.header_size + entry.code_size);
  }
}

}  // namespace

Targets targets_in_binary(std::string_view bytes) {
  Targets targets;
  uint64_t size = 0;
  for (bytes = after(bytes, kContainerStart); bytes.size() > sizeof size; bytes = after(bytes, kContainerStart)) {
    std::memcpy(&size, bytes.data(), sizeof size);
    add_entries(bytes.substr(sizeof size, size), targets);
  }
  return targets;
}

}  // namespace shim
