#include "nvcc_shim/inspect/binary.hpp"

#include "nvcc_shim/inspect/bytes.hpp"
#include "nvcc_shim/os/environment.hpp"
#include "nvcc_shim/os/mapped_file.hpp"

namespace shim {
namespace {

using Kind = Binary::Kind;

constexpr std::string_view kArchiveStart = "!<arch>\n";

/// Calls `visit` with the name and the bytes of each member of an archive.
template <class Visit>
void for_each_member(std::string_view archive, Visit visit) {
  constexpr size_t kHeaderSize = 60;
  std::string_view long_names;
  for (archive.remove_prefix(kArchiveStart.size()); archive.size() >= kHeaderSize;) {
    const auto size = parse_number(trim(archive.substr(48, 10)));
    if (!size) return;
    std::string_view name = trim(archive.substr(0, 16));
    const std::string_view bytes = archive.substr(kHeaderSize, static_cast<size_t>(*size));
    archive = bytes_at(archive, kHeaderSize + bytes.size() + bytes.size() % 2);
    if (name == "//") long_names = bytes;
    if (const auto offset = name.starts_with('/') ? parse_number(name.substr(1)) : std::nullopt) {
      name = text_at(long_names, static_cast<uint64_t>(*offset));
    }
    // macOS keeps a long name before the member's bytes.
    const auto name_size = name.starts_with("#1/") ? parse_number(name.substr(3)) : std::nullopt;
    if (!name.starts_with('/')) visit(before(name, "/"), bytes_at(bytes, static_cast<uint64_t>(name_size.value_or(0))));
  }
}

bool is_of_another_system(std::string_view bytes) {
  constexpr std::string_view kElf32 = "\177ELF\1";
  return starts_with_any(bytes, {kElf32, "\xCF\xFA\xED\xFE", "\xCE\xFA\xED\xFE", "\x64\x86", "MZ\x90"});
}

bool is_for_this_processor(const Elf& elf) {
  static const std::string processor = host_processor();
  const int machine = elf.header().e_machine;
  if (processor == "x86_64") return machine == EM_X86_64;
  return processor != "aarch64" || machine == EM_AARCH64;
}

/// The static runtime has no version in it, but it names the driver's functions that its release was the first to use.
std::optional<int> major_of_static_runtime(const Elf& elf) {
  const std::string_view constants = elf.section(".rodata");
  if (!contains(constants, "cuDevicePrimaryCtxRetain")) return std::nullopt;
  if (contains(constants, "cuCtxSynchronize_v2")) return 13;
  return contains(constants, "cuGetProcAddress_v2") ? std::optional(12) : std::nullopt;
}

Binary describe_elf(const Elf& elf) {
  if (elf.header().e_machine == EM_CUDA) return {Kind::device_file, read_cubin(elf)};
  Binary binary{elf.section(".interp").empty() ? Kind::shared_library : Kind::program};
  if (elf.header().e_type == ET_EXEC) binary.kind = Kind::program;
  if (elf.header().e_type == ET_REL) binary.kind = Kind::object;
  if (!is_for_this_processor(elf)) binary.kind = Kind::foreign;

  binary.code = read_fatbins(elf.section(".nv_fatbin"));
  DeviceCode relocatable = read_fatbins(elf.section("__nv_relfatbin"));
  // Where the device link made nothing for the GPU, the driver links the PTX of this section when the program starts.
  std::erase_if(relocatable.targets,
                [&](const Target& target) { return binary.is_loaded() && target.code.form != Form::ptx; });
  binary.code.add(relocatable);
  elf.for_each_symbol([&](const Elf::Symbol& symbol) {
    if (!symbol.is_defined && !symbol.is_weak) binary.undefined_symbols.emplace(symbol.name);
  });
  for (std::string_view file : elf.source_files()) {
    // nvcc compiles k.cu by way of tmpxft_00001a2b_00000000-6_k.cudafe1.cpp.
    if (file.starts_with("tmpxft_")) file = after(after(file, "-"), "_");
    binary.source_stems.emplace(before(base_name(file), "."));
  }
  append(binary.needed_libraries, elf.dynamic_texts(DT_NEEDED));
  for (const auto& library : binary.needed_libraries) {
    if (library.starts_with("libcudart")) binary.runtime_major = leading_number(after(library, ".so."));
  }
  if (!binary.runtime_major && !binary.code.targets.empty()) binary.runtime_major = major_of_static_runtime(elf);
  return binary;
}

Binary describe_archive(std::string_view archive) {
  Binary binary{Kind::archive};
  for_each_member(archive, [&](std::string_view name, std::string_view bytes) {
    binary.members.emplace_back(name);
    binary.source_stems.emplace(before(name, "."));
    if (is_of_another_system(bytes)) binary.kind = Kind::foreign;
    const auto elf = Elf::read(bytes);
    if (!elf) return;
    Binary member = describe_elf(*elf);
    if (member.kind == Kind::foreign) binary.kind = Kind::foreign;
    binary.code.add(member.code);
    binary.source_stems.merge(member.source_stems);
    binary.undefined_symbols.merge(member.undefined_symbols);
  });
  return binary;
}

}  // namespace

bool Binary::is_device_link() const {
  const auto refers_to_code = [](const std::string& symbol) { return symbol.starts_with("__fatbinwrap_"); };
  return kind == Kind::object && std::ranges::any_of(undefined_symbols, refers_to_code);
}

Gpus Binary::unserved_gpus(const Hardware& hardware) const {
  Gpus gpus = hardware.gpus;
  std::erase_if(gpus, [&](Gpu gpu) { return code.targets.empty() || code.serves(gpu, hardware.driver); });
  return gpus;
}

std::optional<Binary> parse_binary(std::string_view bytes) {
  if (is_of_another_system(bytes)) return Binary{Kind::foreign};
  if (bytes.starts_with(kArchiveStart)) return describe_archive(bytes);
  if (const auto elf = Elf::read(bytes)) return describe_elf(*elf);
  const DeviceCode code = bytes.starts_with(kFatbinStart) ? read_fatbins(bytes) : read_ptx(bytes);
  const bool is_device_file =
      !code.targets.empty() && starts_with_any(trim(bytes.substr(0, 64)), {kFatbinStart, "//", "."});
  return is_device_file ? std::optional(Binary{Kind::device_file, code}) : std::nullopt;
}

std::optional<Binary> read_binary(const Path& file) { return parse_binary(MappedFile(file).bytes()); }

Words symbols_defined_by(const Path& file, const Words& symbols) {
  const std::set<std::string_view> wanted(symbols.begin(), symbols.end());
  Words defined;
  const auto look_in = [&](std::string_view /*name*/, std::string_view bytes) {
    const auto elf = Elf::read(bytes);
    if (!elf) return;
    elf->for_each_symbol([&](const Elf::Symbol& symbol) {
      if (symbol.is_defined && wanted.contains(symbol.name)) append_once(defined, symbol.name);
    });
  };
  const MappedFile mapped(file);
  if (mapped.bytes().starts_with(kArchiveStart)) for_each_member(mapped.bytes(), look_in);
  look_in("", mapped.bytes());
  return defined;
}

}  // namespace shim
