// Build: nvcc old_sdk_files.cu -o app
// Mended by: missing-samples
#include <cutil_inline.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <string>

#include "expect.h"

std::string text_of(const char* name) {
  std::string text;
  std::getline(std::ifstream(name), text, '\xff');
  return text;
}

void compare() {
  const float a[] = {1, 2, 3, 4}, b[] = {1, 2, 3, 4.5f};
  const int whole[] = {1, 2, 1, 3};
  const unsigned char bytes[] = {1, 2, 1, 3};
  EXPECT(cutComparef(a, b, 3) && !cutComparef(a, b, 4) && cutComparefe(a, b, 4, 0.5f) && !cutComparefe(a, b, 4, 0.4f));
  EXPECT(cutComparefet(a, b, 4, 0.1f, 0.3f) && !cutComparefet(a, b, 4, 0.1f, 0.2f));
  EXPECT(cutCompareL2fe(a, b, 4, 0.1f) && !cutCompareL2fe(a, b, 4, 0.09f));
  EXPECT(cutComparei(whole, whole + 2, 1) && !cutComparei(whole, whole + 2, 2));
  EXPECT(cutCompareub(bytes, bytes + 2, 1) && !cutCompareub(bytes, bytes + 2, 2));
}

void use_files_of_numbers() {
  float* floats = 0;
  double* doubles = 0;
  int* whole = 0;
  unsigned count = 0;
  std::ofstream("numbers") << "3 -4\n5\n";
  EXPECT(cutReadFilef(cutFindFilePath("numbers", "app"), &floats, &count) && count == 3 && floats[1] == -4);
  EXPECT(cutReadFiled("numbers", &doubles, &count) && cutReadFilei("numbers", &whole, &count) && whole[2] == 5);
  count = 2;
  EXPECT(!cutReadFilef("numbers", &floats, &count) && !cutReadFilef("absent", &floats, &count));
  EXPECT(cutWriteFilef("numbers", floats, 2, 0.5f) && text_of("numbers") == "# 0.5\n3 -4 \n");
  EXPECT(cutWriteFiled("numbers", doubles, 1, 0.25) && text_of("numbers") == "# 0.25\n3 \n");
}

void use_images() {
  unsigned char *grey = 0, *colour = 0, *padded = 0;
  float* shades = 0;
  unsigned width = 0, height = 0;
  std::ofstream("image") << "P5\n# a comment\n2 1\n255\n3f";
  EXPECT(cutLoadPGMub("image", &grey, &width, &height) && width == 2 && height == 1 && grey[1] == 'f');
  EXPECT(cutLoadPGMf("image", &shades, &width, &height) && shades[0] == 0.2f && shades[1] == 0.4f);
  EXPECT(cutSavePGMub("image", grey, 1, 2) && text_of("image") == "P5\n1\n2\n255\n3f");
  EXPECT(cutSavePGMf("image", shades, 2, 1) && text_of("image") == "P5\n2\n1\n255\n3f");
  std::ofstream("image") << "P6 2 1 255\nabcdef";
  EXPECT(cutLoadPPMub("image", &colour, &width, &height) && colour[3] == 'd');
  EXPECT(cutLoadPPM4ub("image", &padded, &width, &height) && padded[3] == 0 && padded[4] == 'd');
  EXPECT(cutSavePPMub("image", colour, 2, 1) && text_of("image") == "P6\n2\n1\n255\nabcdef");
  EXPECT(cutSavePPM4ub("image", padded, 1, 2) && text_of("image") == "P6\n1\n2\n255\nabcdef");
}

// Each check lets `good` pass, and ends the program on `bad`.
#define GUARDS(check, good, bad)                       \
  check(good);                                         \
  if (fork() == 0) {                                   \
    if (freopen("/dev/null", "w", stderr)) check(bad); \
    _exit(0);                                          \
  }                                                    \
  EXPECT(wait(&status) > 0 && WEXITSTATUS(status) != 0)

void guard() {
  int status;
  GUARDS(CUDA_SAFE_CALL, cudaSuccess, cudaErrorInvalidValue);
  GUARDS(CUDA_SAFE_CALL_NO_SYNC, cudaSuccess, cudaErrorInvalidValue);
  GUARDS(cutilSafeCallNoSync, cudaSuccess, cudaErrorInvalidValue);
  GUARDS(CU_SAFE_CALL, CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE);
  GUARDS(CU_SAFE_CALL_NO_SYNC, CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE);
  GUARDS(cutilDrvSafeCall, CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE);
  GUARDS(cutilDrvSafeCallNoSync, CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE);
  GUARDS(CUFFT_SAFE_CALL, 0, 1);
  GUARDS(cufftSafeCall, 0, 1);
  GUARDS(CUT_CONDITION, true, false);
  GUARDS(cutilCondition, true, false);
  GUARDS(CUT_SAFE_MALLOC, &status, (void*)0);
  GUARDS(cutilSafeMalloc, &status, (void*)0);
}

__global__ void mark(int* marks) { CUT_BANK_CHECKER(marks, 0) = cutilBankChecker(marks, 1) = MAX(MIN(7, 9), 2); }

int main(int argc, char** argv) {
  setbuf(stdout, 0);
  compare();
  use_files_of_numbers();
  use_images();
  guard();
  if (cutCheckCmdLineFlag(argc, (const char**)argv, "no-gpu")) return verdict();

  int* marks;
  EXPECT(cutilChooseCudaDevice(argc, argv) >= 0 && cutilDeviceInit(argc, argv) == 0 && cutilCudaCapabilities(3, 0));
  cutilSafeCall(cudaMallocManaged(&marks, 8));
  mark<<<1, 1>>>(marks);
  cutilCheckMsgAndSync("mark");
  CUDA_SAFE_THREAD_SYNC();
  EXPECT(marks[0] == 7 && marks[1] == 7 && !cutilDeviceSynchronize() && !cutilDeviceReset());
  return verdict();
}
