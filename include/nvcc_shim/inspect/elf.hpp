// The 64-bit ELF format of Linux, in which objects, libraries, programs and cubins come.
#pragma once

#include <elf.h>

#include <functional>

#include "nvcc_shim/text/strings.hpp"

namespace shim {

/// A view of a file's bytes, which must outlive it and all the text that it returns.
class Elf {
 public:
  /// Nothing for any other format, or for a file that is cut short.
  static std::optional<Elf> read(std::string_view bytes);

  const Elf64_Ehdr& header() const { return header_; }
  /// The contents of the first section of that name; empty if there is none.
  std::string_view section(std::string_view name) const;

  /// The values of one tag of the dynamic section, such as DT_NEEDED.
  std::vector<std::string_view> dynamic_texts(int64_t tag) const;

  struct Symbol {
    std::string_view name;
    bool is_defined = false;
    bool is_weak = false;
  };
  /// The global symbols: those that the linker sees of an object, and the loader of any other file.
  void for_each_symbol(const std::function<void(const Symbol&)>& visit) const;

  /// The source files that it was compiled from, unless it is stripped.
  std::vector<std::string_view> source_files() const;

  struct NeededVersion {
    std::string_view library;
    std::string_view version;
  };
  /// Such as GLIBCXX_3.4.32 of libstdc++.so.6.
  std::vector<NeededVersion> needed_versions() const;
  std::vector<std::string_view> defined_versions() const;

 private:
  /// The contents of a section, and of the table of strings that it refers to.
  struct Table {
    std::string_view entries;
    std::string_view strings;
  };
  Table table_of_type(uint32_t type) const;
  std::string_view contents(size_t index) const;

  std::string_view bytes_;
  Elf64_Ehdr header_{};
  std::vector<Elf64_Shdr> sections_;
};

}  // namespace shim
