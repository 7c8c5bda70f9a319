#pragma once

#include <functional>

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/store.hpp"

namespace shim {

/// The only way to change the store. One process at a time has an editor, and it first clears away what a killed one
/// left. Every function throws Error.
class StoreEditor {
 public:
  /// Waits for any other editor.
  StoreEditor();
  ~StoreEditor();
  StoreEditor(const StoreEditor&) = delete;
  StoreEditor& operator=(const StoreEditor&) = delete;

  /// Where package managers keep what they download. Its files are hard links to those of the parts.
  static Path cache_directory();

  /// Calls `fill` to make the part's root, then writes the receipt. If `fill` throws, nothing of the part stays.
  void add(const StorePart& part, const std::function<void()>& fill) const;

  /// Removes the files that the part's receipt lists. Any that were put there later stay.
  void remove(const StorePart& part) const;

 private:
  Descriptor lock_;
};

}  // namespace shim
