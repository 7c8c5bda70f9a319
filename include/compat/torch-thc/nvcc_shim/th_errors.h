// TH's error reports, which take a printf format and raise a RuntimeError in Python.
#pragma once

#ifndef __cplusplus
#error "PyTorch has had no C interface since 1.0, so this extension needs PyTorch 0.4 or older."
#endif

#include <c10/util/Exception.h>

#include <cstdarg>
#include <cstdio>
#include <string>

namespace nvcc_shim {

inline std::string th_message(const char* format, ...) {
  char text[2048];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return text;
}

}  // namespace nvcc_shim

// TORCH_CHECK alone would not be one statement before an else.
#define NVCC_SHIM_TH_CHECK(...) \
  do {                          \
    TORCH_CHECK(__VA_ARGS__);   \
  } while (false)

#define THError(...) NVCC_SHIM_TH_CHECK(false, ::nvcc_shim::th_message(__VA_ARGS__))
#define THAssert(condition) NVCC_SHIM_TH_CHECK(condition, "Assertion `" #condition "' failed.")
#define THAssertMsg(condition, ...) \
  NVCC_SHIM_TH_CHECK(condition, "Assertion `" #condition "' failed. ", ::nvcc_shim::th_message(__VA_ARGS__))
#define THArgCheck(condition, position, ...) \
  NVCC_SHIM_TH_CHECK(condition, "invalid argument ", position, ": ", ::nvcc_shim::th_message(__VA_ARGS__))
