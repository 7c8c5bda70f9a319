/* A stopwatch that adds up its runs, in milliseconds. Valid C and C++. */
#ifndef NVCC_SHIM_STOPWATCH_H
#define NVCC_SHIM_STOPWATCH_H

#include <sys/time.h>

struct nvccShimStopwatch {
  double started, total;
  int isRunning, runs;
};

static __inline__ double nvccShimNow(void) {
  struct timeval now;
  gettimeofday(&now, 0);
  return now.tv_sec * 1e3 + now.tv_usec / 1e3;
}

static __inline__ double nvccShimElapsed(const struct nvccShimStopwatch* watch) {
  return watch->total + (watch->isRunning ? nvccShimNow() - watch->started : 0);
}

static __inline__ double nvccShimAverage(const struct nvccShimStopwatch* watch) {
  return watch->runs > 0 ? watch->total / watch->runs : 0;
}

static __inline__ void nvccShimStart(struct nvccShimStopwatch* watch) {
  watch->started = nvccShimNow();
  watch->isRunning = 1;
}

static __inline__ void nvccShimStop(struct nvccShimStopwatch* watch) {
  watch->total = nvccShimElapsed(watch);
  watch->isRunning = 0;
  ++watch->runs;
}

/* One that is running goes on, from zero. */
static __inline__ void nvccShimReset(struct nvccShimStopwatch* watch) {
  watch->started = nvccShimNow();
  watch->total = 0;
  watch->runs = 0;
}

#endif
