#include "nvcc_shim/diagnosis/log_scan.hpp"

#include <cstring>

#include "nvcc_shim/text/path.hpp"

namespace shim {
namespace {

using enum Symptom;

/// A longer line is scanned in overlapping parts.
constexpr size_t kMaxLine = size_t{64} << 10;
constexpr size_t kOverlap = 512;
constexpr size_t kMaxEvidence = 240;

/// A line that holds `needle` and, if any are given, one of the "|"-separated `contexts`.
struct Signature {
  Symptom symptom;
  std::string_view needle;
  std::string_view contexts{};
};

constexpr std::string_view kUndeclared =
    "is undefined|not declared|undeclared|implicit declaration|undefined reference|undefined symbol";
constexpr std::string_view kNoMember = "has no member|no member named";
constexpr std::string_view kMismatch =
    "incompatible with parameter|too few arguments|too many arguments|could not convert|cannot convert|no suitable "
    "constructor|no matching function";
constexpr std::string_view kNoFile = "No such file|file not found";

constexpr Signature kSignatures[] = {
    {bypassed_shim, "nvcc fatal",
     "Unsupported gpu architecture|is not defined for option|Unknown option '-f|Unknown option '-W|"
     "Unknown option '-pthread|Unknown option '-march|Option '--generate-code|Unknown arch name|redefinition of "
     "argument"},
    {bypassed_shim, "/bin/nvcc", "/bin/nvcc: No such file|/bin/nvcc: not found|/bin/nvcc: Command not found"},
    {texture_references, "texture",
     "texture is not a template|texture does not name a type|identifier texture is undefined|no template named "
     "texture"},
    {texture_references, "surface", "surface is not a template|surface does not name a type"},
    {texture_references, "indTexture", kUndeclared},
    {texture_references, "textureReference", "is undefined|not declared|does not name a type|unknown type"},
    {old_shuffles, "__shfl", kUndeclared},
    {old_shuffles, "identifier \"__",
     "identifier __ballot is undefined|identifier __any is undefined|identifier __all is undefined"},
    {old_shuffles, "without '.sync'", "not supported"},
    {removed_function, "cudaThread", kUndeclared},
    {removed_function, "cudaSetDoubleFor", kUndeclared},
    {removed_function, "cudaMemLocation",
     "no suitable constructor|could not convert|cannot convert|expected cudaMemLocation|expected struct "
     "cudaMemLocation"},
    {removed_function, "cudaMemPrefetchAsync", kMismatch},
    {removed_function, "cudaMemAdvise", kMismatch},
    {removed_function, "cudaGraphEdgeData", kMismatch},
    // nvcc's front end names the function only in the source line that it quotes.
    {removed_function, "cuCtxCreate_v4", "too few arguments|cuCtxCreate_v4("},
    {removed_status, "CUFFT_INCOMPLETE_PARAMETER_LIST", kUndeclared},
    {removed_status, "CUFFT_PARSE_ERROR", kUndeclared},
    {removed_status, "CUFFT_LICENSE_ERROR", kUndeclared},
    {removed_field, "lockRate", kNoMember},
    {removed_field, "computeMode", kNoMember},
    {removed_field, "deviceOverlap", kNoMember},
    {removed_field, "kernelExecTimeoutEnabled", kNoMember},
    {removed_field, "maxTexture1DLinear", kNoMember},
    {removed_field, "singleToDoublePrecisionPerfRatio", kNoMember},
    {removed_field, "cooperativeMultiDeviceLaunch", kNoMember},
    {multi_device_launch, "cudaLaunchCooperativeKernelMultiDevice", kUndeclared},
    {removed_library_name, "CUmemLocation", kMismatch},
    {removed_library_name, "CUgraphEdgeData", kMismatch},
    {removed_library_name, "has no member", "namespace thrust has no member|namespace cub has no member"},
    {removed_library_name, "is not a member of", "is not a member of thrust|is not a member of cub"},
    {removed_library_name, "cusparse", "is undefined|not declared in this scope"},
    {no_nvcc, " nvcc: ", " nvcc: not found| nvcc: command not found| nvcc: Command not found| nvcc: No such file"},
    {no_nvcc, "No CMAKE_CUDA_COMPILER could be found"},
    {no_nvcc, "CUDA_HOME environment variable is not set"},
    {gcc_11_bug, "parameter packs not expanded", "std_function.h"},
    {host_compiler, "cc1plus", "cannot execute|error trying to exec"},
    {cxx_runtime, "__cxa_guard_", "undefined reference"},
    {cxx_runtime, "__gxx_personality", "undefined reference"},
    {old_standard, "requires at least C++"},
    {moved_headers, "fatal error", "thrust/|cub/|cuda/std/"},
    {template_stub, "hidden symbol `_Z", "isnt defined"},
    {missing_library, "cannot find -lcu"},
    {missing_library, "cannot find -ln", "-lnv|-lnpp|-lnccl"},
    {missing_library, "error: cu", kNoFile},
    {missing_library, "error: n",
     "nvrtc.h: No such|nccl.h: No such|nvToolsExt.h: No such|nvml.h: No such|nvjpeg.h: No such|nvJitLink.h: No such"},
    {missing_library, "error: npp", kNoFile},
    {missing_library, "cannot open shared object file", "libcu|libnv|libnpp|libnccl"},
    {no_lto_library, "elfLink linker library load error"},
    {mixed_runtimes, "undefined reference to `__cuda"},
    {mixed_runtimes, "undefined reference to `cudaGetDeviceProperties_v2"},
    {mixed_runtimes, "undefined symbol: ", "undefined symbol: __cuda|undefined symbol: cudaGetDeviceProperties_v2"},
    {mixed_runtimes, "__cudaLaunch", "error"},
    {mixed_runtimes, "may conflict with libcudart"},
    {mixed_runtimes, "nvlink ", "Uncompress failed|newer than toolkit"},
    {mixed_runtimes, "CUDA toolkit headers are incompatible"},
    {no_kernel_image, "no kernel image is available"},
    {no_kernel_image, "cudaErrorNoKernelImageForDevice", "error|Error:|failed"},
    {no_kernel_image, "invalid device function"},
    {no_kernel_image, "invalid device symbol"},
    {no_kernel_image, "named symbol not found"},
    {unsupported_ptx, "PTX was compiled with an unsupported toolchain"},
    {unsupported_ptx, "nsupported PTX version"},
    {unsupported_ptx, "cudaErrorUnsupportedPtxVersion"},
    {old_driver, "driver version is insufficient"},
    {host_compiler, "unsupported GNU version"},
    {host_compiler, "unsupported clang version"},
    {host_compiler, "Failed to preprocess host compiler properties"},
    {new_glibc, "exception specification is incompatible", "cospi|sinpi|rsqrt"},
    {torch_mismatch, "mismatches the version that was used to compile"},
    {torch_no_gpu, "arch_list[-1] += '+PTX'"},
    {cmake_no_gpu, "is set to \"native\", but no"},
    {shim_error, "nvcc-shim: error: "}};

size_t find_fast(std::string_view text, std::string_view needle, size_t from) {
  const void* found = ::memmem(text.data() + from, text.size() - from, needle.data(), needle.size());
  return found == nullptr ? std::string_view::npos : static_cast<size_t>(static_cast<const char*>(found) - text.data());
}

/// The line around `at`, or the part of it near `at`, so that a long line with many matches stays cheap.
std::string_view line_around(std::string_view text, size_t at) {
  const size_t start = at - std::min(at, kOverlap);
  const auto near = text.substr(start, 2 * kOverlap);
  const size_t newline = near.substr(0, at - start).rfind('\n');
  return before(near.substr(newline == std::string_view::npos ? 0 : newline + 1), "\n");
}

/// Without colour codes and other control characters.
std::string as_plain_text(std::string_view line) {
  std::string plain;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\033') {
      while (i + 1 < line.size() && !is_letter(line[i])) ++i;
    } else if (static_cast<unsigned char>(line[i]) >= ' ') {
      plain += line[i];
    }
  }
  return plain;
}

/// Compilers quote names in several ways, so contexts that name one are written without quotes.
bool has_context(std::string_view line, const std::vector<std::string_view>& contexts) {
  const auto found_in = [&](std::string_view text) {
    return std::ranges::any_of(contexts,
                               [&](auto context) { return find_fast(text, context, 0) != std::string_view::npos; });
  };
  if (contexts.empty() || found_in(line)) return true;
  if (!contains(line, "error") && !contains(line, "isn't")) return false;
  std::string unquoted = as_plain_text(line);
  for (const std::string_view quote : {"\"", "'", "\u2018", "\u2019"}) unquoted = replace_all(unquoted, quote, "");
  return found_in(unquoted);
}

/// The first absolute path outside the shim that ends in `tail` and passes `test`, less that tail.
template <class Test>
std::string root_before(std::string_view tail, std::string_view lines, Test test) {
  for (size_t at = find_fast(lines, tail, 0); at != std::string_view::npos; at = find_fast(lines, tail, at + 1)) {
    const auto lead = lines.substr(at - std::min(at, kOverlap), std::min(at, kOverlap));
    auto root = lead.substr(lead.find_last_of(" \t\n\"'=(") + 1);
    if (root.starts_with("-I")) root.remove_prefix(2);
    const bool is_shim = root.ends_with("/nvcc-shim") || contains(root, "/nvcc-shim/views/");
    if (root.starts_with('/') && !is_shim && test(root)) return as_plain_text(root);
  }
  return "";
}

bool is_usual_toolkit_root(std::string_view root) {
  return is_one_of(directory_of(root).native(), {"/usr/local", "/opt"}) && base_name(root).starts_with("cuda");
}

}  // namespace

void LogScan::feed(std::string_view piece) {
  unfinished_line_ += piece;
  const size_t whole = unfinished_line_.rfind('\n') + 1;
  const bool too_long = unfinished_line_.size() - whole > kMaxLine;
  scan(std::string_view(unfinished_line_).substr(0, too_long ? std::string::npos : whole));
  unfinished_line_.erase(0, too_long ? unfinished_line_.size() - kOverlap : whole);
}

void LogScan::finish() { feed("\n"); }

void LogScan::scan(std::string_view lines) {
  if (called_root_.empty()) called_root_ = root_before("/bin/nvcc", lines, [](auto /*root*/) { return true; });
  if (included_root_.empty()) included_root_ = root_before("/include", lines, is_usual_toolkit_root);
  for (const Signature& signature : kSignatures) {
    if (symptoms_.contains(signature.symptom)) continue;
    const auto contexts = split(signature.contexts, "|");
    for (size_t at = find_fast(lines, signature.needle, 0); at != std::string_view::npos;) {
      const auto line = line_around(lines, at);
      if (has_context(line, contexts)) {
        symptoms_[signature.symptom] = trim(as_plain_text(line)).substr(0, kMaxEvidence);
        break;
      }
      const auto end = static_cast<size_t>(line.data() - lines.data()) + line.size();
      at = find_fast(lines, signature.needle, std::max(at + 1, end - std::min(end, signature.needle.size() - 1)));
    }
  }
}

}  // namespace shim
