// What a project's own `#if __CUDA_ARCH__` lines make of another architecture than the one that it asked for.
#pragma once

#include <string_view>

namespace shim {

/// Whether `code`, which has no comments, has something to do when __CUDA_ARCH__ is `asked` and nothing in its place
/// when it is `seen`. Both are like 350. The project's macros are expanded. A stand-in for what old GPUs lack does not
/// count, since newer ones have that.
bool loses_code(std::string_view code, int asked, int seen);

/// The value of the condition of an #if. Any other macro counts as undefined.
bool holds(std::string_view condition, int arch);

}  // namespace shim
