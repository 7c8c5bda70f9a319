#pragma once

#include <string_view>

// What each fuzzer does with one input. The unit tests replay tests/fuzz/inputs through the same functions.

namespace shim::fuzz {

/// Each throws std::logic_error when a property does not hold.
void tokenisers(std::string_view input);
void architectures(std::string_view input);
void settings(std::string_view input);
void cache(std::string_view input);

/// Objects, archives, fatbins and PTX; and source text, for what reads that.
void binaries(std::string_view input);

/// Whole lines, one word to a line of input, through every rule.
void lines(std::string_view input);

}  // namespace shim::fuzz
