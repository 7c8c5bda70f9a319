/* Build: nvcc old_sdk.c -lcutil_x86_64 -o app
 * Mended by: missing-samples
 */
#include <cutil_inline.h>

#include "expect.h"

int main(int argc, char** argv) {
  const char* words[] = {"app", "--size=12", "-name=x"};
  unsigned timer = 0, other = 0;
  int size = 1, absent = 5;
  char* name = 0;
  EXPECT(cutGetCmdLineArgumenti(3, words, "size", &size) && size == 12);
  EXPECT(!cutGetCmdLineArgumenti(3, words, "absent", &absent) && absent == 5);
  EXPECT(cutGetCmdLineArgumentstr(3, words, "name", &name) && strcmp(name, "x") == 0);
  cutFree(name);
  CUT_SAFE_CALL(cutCreateTimer(&timer))
  cutilCheckError(cutCreateTimer(&other));
  cutilCheckError(cutStartTimer(timer));
  while (cutGetTimerValue(timer) < 1) continue;
  EXPECT(cutStopTimer(timer) && cutGetAverageTimerValue(timer) >= 1 && cutGetTimerValue(other) == 0);
  EXPECT(cutDeleteTimer(timer) && !cutStartTimer(timer));
  if (cutCheckCmdLineFlag(argc, (const char**)argv, "no-gpu")) return verdict();

  CUT_DEVICE_INIT(argc, argv);
  cutilSafeCall(cudaSetDevice(cutGetMaxGflopsDeviceId()));
  CUT_CHECK_ERROR("nothing has failed");
  return verdict();
}
