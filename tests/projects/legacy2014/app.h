#ifndef APP_H
#define APP_H

#ifdef __cplusplus
extern "C" {
#endif

struct cudaDeviceProp;

/* y = a * x + y, on device memory. */
void saxpy(int count, float a, const float* x, float* y);

int thrust_version(void);
int clock_megahertz(const struct cudaDeviceProp* prop);

#ifdef __cplusplus
}
#endif

#endif
