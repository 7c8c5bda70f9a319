// helper_timer.h
#pragma once

#include "stopwatch.h"

class StopWatchInterface {
 public:
  StopWatchInterface() : watch_() {}
  virtual ~StopWatchInterface() {}
  virtual void start() { nvccShimStart(&watch_); }
  virtual void stop() { nvccShimStop(&watch_); }
  virtual void reset() { nvccShimReset(&watch_); }
  virtual float getTime() { return static_cast<float>(nvccShimElapsed(&watch_)); }
  virtual float getAverageTime() { return static_cast<float>(nvccShimAverage(&watch_)); }

 private:
  nvccShimStopwatch watch_;
};

class StopWatchLinux : public StopWatchInterface {};

inline bool sdkCreateTimer(StopWatchInterface** timer) {
  *timer = new StopWatchLinux;
  return true;
}

inline bool sdkDeleteTimer(StopWatchInterface** timer) {
  delete *timer;
  *timer = 0;
  return true;
}

inline bool sdkStartTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->start();
  return true;
}

inline bool sdkStopTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->stop();
  return true;
}

inline bool sdkResetTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->reset();
  return true;
}

inline float sdkGetTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getTime() : 0; }
inline float sdkGetAverageTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getAverageTime() : 0; }
