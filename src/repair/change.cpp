#include "nvcc_shim/repair/change.hpp"

namespace shim {

std::string_view to_string(Effect effect) {
  constexpr std::string_view names[] = {"respelling", "setting", "override", "alteration", "hint"};
  return names[static_cast<size_t>(effect)];
}

Change& Change::replace(size_t index, Words words) {
  edits.push_back({index, std::move(words), false});
  return *this;
}

Change& Change::insert(size_t index, Words words) {
  edits.push_back({index, std::move(words), true});
  return *this;
}

Change& propose(Changes& changes, Effect effect, std::string reason) {
  return changes.emplace_back(Change{effect, std::move(reason)});
}

Changes if_any(Change change) {
  Changes changes;
  if (!change.edits.empty()) changes.push_back(std::move(change));
  return changes;
}

}  // namespace shim
