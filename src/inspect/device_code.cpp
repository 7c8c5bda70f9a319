#include "nvcc_shim/inspect/device_code.hpp"

#include "nvcc_shim/inspect/bytes.hpp"

namespace shim {
namespace {

/// A fatbin has a header of 16 bytes, and then one such entry before each piece of code.
struct FatbinEntry {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t code_size;
  uint32_t not_needed[2];
  uint16_t minor;
  uint16_t major;
  uint32_t architecture;
  uint32_t name[2];
  uint64_t flags;
};

constexpr uint16_t kPtxKind = 1;
constexpr uint16_t kMachineCodeKind = 2;
constexpr uint16_t kLtoKind = 8;
constexpr uint64_t kSpecificFlag = 0x100000;
constexpr uint64_t kFamilyFlag = 0x200000;

/// PTX 7.8 came with CUDA 11.8, and 9.2 with 13.2. CUDA 12.6 kept the PTX of 12.5.
Version release_of_ptx(Version ptx) {
  if (ptx.major < 7) return {10, 2};
  return {ptx.major + 4, ptx.major == 8 && ptx.minor >= 6 ? ptx.minor + 1 : ptx.minor};
}

void add_entries(std::string_view entries, DeviceCode& code) {
  while (const auto entry = record_at<FatbinEntry>(entries, 0)) {
    const bool fits = entry->header_size >= sizeof(FatbinEntry) && entry->header_size <= entries.size() &&
                      entry->code_size <= entries.size() - entry->header_size;
    if (!fits || entry->architecture > kHighestPlausibleNumber) return;
    Arch arch{static_cast<int>(entry->architecture)};
    if ((entry->flags & kSpecificFlag) != 0) arch.suffix = 'a';
    if ((entry->flags & kFamilyFlag) != 0) arch.suffix = 'f';
    if (entry->kind == kPtxKind) code.add({{ptx(arch)}, release_of_ptx({entry->major, entry->minor})});
    if (entry->kind == kMachineCodeKind) append_once(code.targets, machine_code(arch));
    if (entry->kind == kLtoKind) append_once(code.targets, Target{arch, {Form::lto, arch}});
    entries.remove_prefix(entry->header_size + entry->code_size);
  }
}

}  // namespace

void DeviceCode::add(const DeviceCode& other) {
  add_targets(targets, other.targets);
  ptx_release = std::max(ptx_release, other.ptx_release);
}

bool DeviceCode::serves(Gpu gpu, std::optional<Version> driver) const {
  return shim::serves(targets, gpu, !driver || !ptx_release || *driver >= *ptx_release);
}

DeviceCode read_fatbins(std::string_view bytes) {
  DeviceCode code;
  for (bytes = after(bytes, kFatbinStart); const auto size = record_at<uint64_t>(bytes, 0);
       bytes = after(bytes, kFatbinStart)) {
    bytes.remove_prefix(sizeof(uint64_t));
    add_entries(bytes.substr(0, *size), code);
    bytes = bytes_at(bytes, *size);
  }
  return code;
}

DeviceCode read_cubin(const Elf& cubin) {
  const Elf64_Ehdr& header = cubin.header();
  if (header.e_ident[EI_ABIVERSION] < 8) {
    const bool is_specific = (header.e_flags & 0x800) != 0;
    return {{machine_code({static_cast<int>(header.e_flags & 0xFF), is_specific ? 'a' : '\0'})}};
  }
  // Only the note with the options of ptxas has the suffix.
  const auto named = parse_arch(before(after(cubin.section(".note.nv.tkinfo"), "-arch sm_"), " "));
  return {{machine_code(named.value_or(Arch{static_cast<int>(header.e_flags >> 8 & 0xFF)}))}};
}

DeviceCode read_ptx(std::string_view text) {
  const std::string_view start = text.substr(0, 4096);
  const auto version = parse_version(before(after(start, ".version "), "\n"));
  const auto target = split(after(start, "\n.target sm_"), ", \r\n");
  const auto arch = target.empty() ? std::nullopt : parse_arch(target.front());
  if (!version || !arch) return {};
  return {{ptx(*arch)}, release_of_ptx(*version)};
}

}  // namespace shim
