#include "nvcc_shim/inspect/elf.hpp"

#include "nvcc_shim/inspect/bytes.hpp"

namespace shim {
namespace {

/// No real file has more needed libraries or versions.
constexpr size_t kMaxEntries = 4096;

}  // namespace

std::optional<Elf> Elf::read(std::string_view bytes) {
  const auto header = record_at<Elf64_Ehdr>(bytes, 0);
  if (!header || !bytes.starts_with(ELFMAG) || header->e_ident[EI_CLASS] != ELFCLASS64) return std::nullopt;
  Elf elf;
  elf.bytes_ = bytes;
  elf.header_ = *header;
  if (header->e_shoff == 0) return elf;

  // With more than 65,279 sections, the first one holds the count and the place of the names.
  const std::string_view table = bytes_at(bytes, header->e_shoff);
  const auto first = record_at<Elf64_Shdr>(table, 0);
  if (!first) return std::nullopt;
  const uint64_t count = header->e_shnum != 0 ? header->e_shnum : first->sh_size;
  if (count == 0 || count > table.size() / sizeof(Elf64_Shdr)) return std::nullopt;
  elf.sections_.resize(count);
  std::memcpy(elf.sections_.data(), table.data(), count * sizeof(Elf64_Shdr));
  return elf;
}

std::string_view Elf::contents(size_t index) const {
  if (index >= sections_.size() || sections_[index].sh_type == SHT_NOBITS) return {};
  return bytes_at(bytes_, sections_[index].sh_offset, sections_[index].sh_size);
}

std::string_view Elf::section(std::string_view name) const {
  if (sections_.empty()) return {};
  const auto names = contents(header_.e_shstrndx == SHN_XINDEX ? sections_.front().sh_link : header_.e_shstrndx);
  for (size_t i = 0; i < sections_.size(); ++i) {
    if (text_at(names, sections_[i].sh_name) == name) return contents(i);
  }
  return {};
}

Elf::Table Elf::table_of_type(uint32_t type) const {
  for (size_t i = 0; i < sections_.size(); ++i) {
    if (sections_[i].sh_type == type) return {contents(i), contents(sections_[i].sh_link)};
  }
  return {};
}

std::vector<std::string_view> Elf::dynamic_texts(int64_t tag) const {
  const Table table = table_of_type(SHT_DYNAMIC);
  std::vector<std::string_view> texts;
  for (size_t i = 0; i < kMaxEntries; ++i) {
    const auto entry = record_at<Elf64_Dyn>(table.entries, i * sizeof(Elf64_Dyn));
    if (!entry || entry->d_tag == DT_NULL) break;
    if (entry->d_tag == tag) texts.push_back(text_at(table.strings, entry->d_un.d_val));
  }
  return texts;
}

void Elf::for_each_symbol(const std::function<void(const Symbol&)>& visit) const {
  const Table table = table_of_type(header_.e_type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM);
  for (size_t at = 0; const auto symbol = record_at<Elf64_Sym>(table.entries, at); at += sizeof(Elf64_Sym)) {
    const int binding = ELF64_ST_BIND(symbol->st_info);
    if (binding == STB_LOCAL) continue;
    visit({text_at(table.strings, symbol->st_name), symbol->st_shndx != SHN_UNDEF, binding == STB_WEAK});
  }
}

std::vector<std::string_view> Elf::source_files() const {
  const Table table = table_of_type(SHT_SYMTAB);
  std::vector<std::string_view> files;
  for (size_t at = 0; const auto symbol = record_at<Elf64_Sym>(table.entries, at); at += sizeof(Elf64_Sym)) {
    if (ELF64_ST_TYPE(symbol->st_info) == STT_FILE) files.push_back(text_at(table.strings, symbol->st_name));
  }
  return files;
}

std::vector<Elf::NeededVersion> Elf::needed_versions() const {
  const Table table = table_of_type(SHT_GNU_verneed);
  std::vector<NeededVersion> versions;
  uint64_t at = 0;
  while (const auto library = record_at<Elf64_Verneed>(table.entries, at)) {
    uint64_t next = at + library->vn_aux;
    while (const auto need = record_at<Elf64_Vernaux>(table.entries, next)) {
      if (versions.size() == kMaxEntries) return versions;
      versions.push_back({text_at(table.strings, library->vn_file), text_at(table.strings, need->vna_name)});
      if (need->vna_next == 0) break;
      next += need->vna_next;
    }
    if (library->vn_next == 0) break;
    at += library->vn_next;
  }
  return versions;
}

std::vector<std::string_view> Elf::defined_versions() const {
  const Table table = table_of_type(SHT_GNU_verdef);
  std::vector<std::string_view> versions;
  uint64_t at = 0;
  while (const auto version = record_at<Elf64_Verdef>(table.entries, at)) {
    const auto name = record_at<Elf64_Verdaux>(table.entries, at + version->vd_aux);
    if (name) versions.push_back(text_at(table.strings, name->vda_name));
    if (version->vd_next == 0 || versions.size() == kMaxEntries) break;
    at += version->vd_next;
  }
  return versions;
}

}  // namespace shim
