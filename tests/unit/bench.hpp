#pragma once

#include <doctest/doctest.h>

#include "fake_machine.hpp"

namespace shim::test {

/// Checks the repair of lines written as for a shell.
struct Bench : FakeCall {
  using FakeCall::FakeCall;

  std::string repaired(std::string_view line) { return shell_join(repaired_words(shell_split(line).words)); }

  std::string reasons() const {
    Words all;
    for (const Change& change : changes) all.push_back(change.reason);
    return join(all, "\n");
  }

  struct Row {
    std::string_view before;
    /// Empty when the line must stay as it is.
    std::string_view after{};
  };

  /// Each line becomes what its row says, and a second repair leaves that alone.
  void check(std::initializer_list<Row> rows) {
    for (const Row& row : rows) {
      INFO(std::string(row.before));
      const std::string expected = shell_join(shell_split(row.after.empty() ? row.before : row.after).words);
      CHECK(repaired(row.before) == expected);
      CHECK(repaired(expected) == expected);
    }
  }
};

}  // namespace shim::test
