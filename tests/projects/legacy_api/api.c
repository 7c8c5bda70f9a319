/* The restored runtime, called from C. */
#include "checks.h"

/* In C the changed functions are macros, which must not repeat an argument. */
static void CheckSingleEvaluation(void) {
  int device = 0;
  EXPECT(cudaMemAdvise(NULL, 0, cudaMemAdviseSetAccessedBy, device++) != cudaSuccess);
  EXPECT(device == 1);
  cudaGetLastError();
}

#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L
/* Nor may they mistake the commas of a compound literal for more arguments. Only compiled. */
void UseCompoundLiterals(void* memory) {
  cudaMemAdvise(memory, 1, cudaMemAdviseSetAccessedBy,
                (struct cudaMemLocation){.type = cudaMemLocationTypeHost, .id = 0});
  cudaMemPrefetchAsync(memory, 1, (struct cudaMemLocation){.type = cudaMemLocationTypeHost, .id = 0}, 0, 0);
}
#endif

int main(void) {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CheckCommonApi(NewPair(), stream);
  CheckSingleEvaluation();
  CHECK(cudaThreadExit());
  puts("api.c: ok");
  return 0;
}
