/* cutil.h, of the SDK before CUDA 5. Images, files and comparisons are there for C++ only. */
#ifndef NVCC_SHIM_OLD_SDK_H
#define NVCC_SHIM_OLD_SDK_H

#include "command_line.h"
#include "stopwatch.h"

typedef enum CUTBoolean { CUTFalse, CUTTrue } CUTBoolean;

#define NVCC_SHIM_CUT static __inline__ CUTBoolean

/* A timer's number is its place here. Zero is no timer, and all files of a program share the numbers. */
enum { nvccShimMostTimers = 4096 };
struct nvccShimTimer {
  int isTaken;
  struct nvccShimStopwatch watch;
};
__attribute__((weak, visibility("default"))) struct nvccShimTimer nvccShimTimers1[nvccShimMostTimers];

static __inline__ struct nvccShimStopwatch* nvccShimWatch(unsigned timer) {
  return timer < nvccShimMostTimers && nvccShimTimers1[timer].isTaken ? &nvccShimTimers1[timer].watch : 0;
}

NVCC_SHIM_CUT nvccShimOnTimer(unsigned timer, void (*action)(struct nvccShimStopwatch*)) {
  if (!nvccShimWatch(timer)) return CUTFalse;
  action(nvccShimWatch(timer));
  return CUTTrue;
}

NVCC_SHIM_CUT cutCreateTimer(unsigned* timer) {
  for (*timer = 1; *timer < nvccShimMostTimers; ++*timer) {
    if (!__sync_bool_compare_and_swap(&nvccShimTimers1[*timer].isTaken, 0, 1)) continue;
    memset(nvccShimWatch(*timer), 0, sizeof(struct nvccShimStopwatch));
    return CUTTrue;
  }
  return CUTFalse;
}

NVCC_SHIM_CUT cutDeleteTimer(unsigned timer) {
  if (!nvccShimWatch(timer)) return CUTFalse;
  __sync_lock_release(&nvccShimTimers1[timer].isTaken);
  return CUTTrue;
}

NVCC_SHIM_CUT cutStartTimer(unsigned timer) { return nvccShimOnTimer(timer, nvccShimStart); }
NVCC_SHIM_CUT cutStopTimer(unsigned timer) { return nvccShimOnTimer(timer, nvccShimStop); }
NVCC_SHIM_CUT cutResetTimer(unsigned timer) { return nvccShimOnTimer(timer, nvccShimReset); }

static __inline__ float cutGetTimerValue(unsigned timer) {
  return nvccShimWatch(timer) ? (float)nvccShimElapsed(nvccShimWatch(timer)) : 0;
}

static __inline__ float cutGetAverageTimerValue(unsigned timer) {
  return nvccShimWatch(timer) ? (float)nvccShimAverage(nvccShimWatch(timer)) : 0;
}

NVCC_SHIM_CUT cutCheckCmdLineFlag(int argc, const char** argv, const char* name) {
  return nvccShimOption(argc, argv, name) ? CUTTrue : CUTFalse;
}

/* The variable keeps its value if the option gives none. */
#define NVCC_SHIM_OPTION_GETTER(suffix, T, convert)                                                      \
  NVCC_SHIM_CUT cutGetCmdLineArgument##suffix(int argc, const char** argv, const char* name, T* value) { \
    const char* text = nvccShimOption(argc, argv, name);                                                 \
    if (!text || !*text) return CUTFalse;                                                                \
    *value = (T)convert(text);                                                                           \
    return CUTTrue;                                                                                      \
  }

NVCC_SHIM_OPTION_GETTER(i, int, atoi)
NVCC_SHIM_OPTION_GETTER(f, float, atof)
NVCC_SHIM_OPTION_GETTER(str, char*, __builtin_strdup)

static __inline__ char* cutFindFilePath(const char* name, const char* program) {
  return nvccShimFindDataFile(name, program);
}
static __inline__ void cutFree(void* memory) { free(memory); }

#ifdef __cplusplus
extern "C++" {
#include "data_files.h"
}

#define NVCC_SHIM_CUT_RESULT(result) ((result) ? CUTTrue : CUTFalse)
#define cutComparef(...) NVCC_SHIM_CUT_RESULT(compareData<float>(__VA_ARGS__, 0, 0))
#define cutComparei(...) NVCC_SHIM_CUT_RESULT(compareData<int>(__VA_ARGS__, 0, 0))
#define cutCompareub(...) NVCC_SHIM_CUT_RESULT(compareData<unsigned char>(__VA_ARGS__, 0, 0))
#define cutComparefe(...) NVCC_SHIM_CUT_RESULT(compareData<float>(__VA_ARGS__, 0))
#define cutComparefet(...) NVCC_SHIM_CUT_RESULT(compareData<float>(__VA_ARGS__))
#define cutCompareL2fe(...) NVCC_SHIM_CUT_RESULT(sdkCompareL2fe(__VA_ARGS__))
#define cutReadFilef(...) NVCC_SHIM_CUT_RESULT(sdkReadFile<float>(__VA_ARGS__))
#define cutReadFiled(...) NVCC_SHIM_CUT_RESULT(sdkReadFile<double>(__VA_ARGS__))
#define cutReadFilei(...) NVCC_SHIM_CUT_RESULT(sdkReadFile<int>(__VA_ARGS__))
#define cutWriteFilef(...) NVCC_SHIM_CUT_RESULT(sdkWriteFile<float>(__VA_ARGS__))
#define cutWriteFiled(...) NVCC_SHIM_CUT_RESULT(sdkWriteFile<double>(__VA_ARGS__))
#define cutLoadPGMf(...) NVCC_SHIM_CUT_RESULT(sdkLoadPGM<float>(__VA_ARGS__))
#define cutLoadPGMub(...) NVCC_SHIM_CUT_RESULT(sdkLoadPGM<unsigned char>(__VA_ARGS__))
#define cutLoadPPMub(...) NVCC_SHIM_CUT_RESULT(sdkLoadPPMub<unsigned char>(__VA_ARGS__))
#define cutLoadPPM4ub(...) NVCC_SHIM_CUT_RESULT(sdkLoadPPM4ub<unsigned char>(__VA_ARGS__))
#define cutSavePGMf(...) NVCC_SHIM_CUT_RESULT(sdkSavePGM<float>(__VA_ARGS__))
#define cutSavePGMub(...) NVCC_SHIM_CUT_RESULT(sdkSavePGM<unsigned char>(__VA_ARGS__))
#define cutSavePPMub(...) NVCC_SHIM_CUT_RESULT(sdkSavePPMub<unsigned char>(__VA_ARGS__))
#define cutSavePPM4ub(...) NVCC_SHIM_CUT_RESULT(sdkSavePPM4ub<unsigned char>(__VA_ARGS__))
#endif

/* A file that only uses timers needs no toolkit. */
#if __has_include(<cuda_runtime.h>)
#include "devices.h"
#endif

/* Programs write these with and without a semicolon, as the blocks that they were allowed. */
#define NVCC_SHIM_MUST(code, what) \
  { nvccShimExitIfFailed((int)(code), "failure", what, __FILE__, __LINE__); }
#define CUDA_SAFE_CALL_NO_SYNC(...) \
  { NVCC_SHIM_CHECK((__VA_ARGS__)); }
#define CUDA_SAFE_CALL(...) CUDA_SAFE_CALL_NO_SYNC(__VA_ARGS__)
#define CUDA_SAFE_THREAD_SYNC() CUDA_SAFE_CALL(cudaDeviceSynchronize())
#define CU_SAFE_CALL_NO_SYNC(call) NVCC_SHIM_MUST(call, #call)
#define CU_SAFE_CALL(call) NVCC_SHIM_MUST(call, #call)
#define CUFFT_SAFE_CALL(call) NVCC_SHIM_MUST(call, #call)
#define CUT_SAFE_CALL(call) NVCC_SHIM_MUST((call) != CUTTrue, #call)
#define CUT_SAFE_MALLOC(call) NVCC_SHIM_MUST(!(call), #call)
#define CUT_CONDITION(holds) NVCC_SHIM_MUST(!(holds), #holds)
#define CUT_DEVICE_INIT(argc, argv) \
  { nvccShimSelectDevice(argc, (const char* const*)(argv), 0); }
#define CUT_BANK_CHECKER(array, index) (array)[index]

#ifdef _DEBUG
#define NVCC_SHIM_LAST_ERROR() (cudaDeviceSynchronize(), cudaGetLastError())
#else
#define NVCC_SHIM_LAST_ERROR() cudaGetLastError()
#endif
#define CUT_CHECK_ERROR(what) \
  { nvccShimCheckRuntime(NVCC_SHIM_LAST_ERROR(), what, __FILE__, __LINE__); }

static __inline__ void nvccShimExit(int argc, const char* const* argv) {
  if (!nvccShimOption(argc, argv, "noprompt")) {
    puts("\nPress ENTER to exit...");
    fflush(0);
    getchar();
  }
  exit(EXIT_SUCCESS);
}
#define CUT_EXIT(argc, argv) \
  { nvccShimExit(argc, (const char* const*)(argv)); }

#endif
