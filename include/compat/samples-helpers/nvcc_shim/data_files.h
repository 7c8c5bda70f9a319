// Comparisons of arrays, and files of numbers and of binary PGM and PPM images. helper_image.h and cutil.h share them.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <fstream>
#include <vector>

// `share` is the part of the elements that may differ by more than `epsilon`.
template <class T, class S>
bool compareData(const T* expected, const T* got, unsigned count, S epsilon, float share) {
  unsigned wrong = 0;
  for (unsigned i = 0; i < count; ++i) wrong += !(fabs(double(expected[i]) - double(got[i])) <= epsilon);
  return share == 0 ? wrong == 0 : wrong < count * share;
}

inline bool sdkCompareL2fe(const float* expected, const float* got, unsigned count, float epsilon) {
  double error = 0, size = 0;
  for (unsigned i = 0; i < count; ++i) {
    error += (double(expected[i]) - got[i]) * (double(expected[i]) - got[i]);
    size += double(expected[i]) * expected[i];
  }
  return size >= 1e-7 && sqrt(error / size) < epsilon;
}

// The functions that read allocate `*data` with malloc if it is null.
template <class T>
bool sdkReadFile(const char* name, T** data, unsigned* count, bool /*verbose*/ = false) {
  std::ifstream file(name);
  std::vector<T> values;
  for (T value; file >> value;) values.push_back(value);
  if (!file.is_open() || (*data && *count != values.size())) return false;
  if (!*data) *data = static_cast<T*>(malloc(values.size() * sizeof(T)));
  *count = static_cast<unsigned>(values.size());
  for (size_t i = 0; i < values.size(); ++i) (*data)[i] = values[i];
  return true;
}

// The first line of the file states `epsilon`, as a comment.
template <class T, class S>
bool sdkWriteFile(const char* name, const T* data, unsigned count, S epsilon, bool /*verbose*/ = false,
                  bool append = false) {
  std::ofstream file(name, append ? std::ios::app : std::ios::out);
  file << "# " << epsilon << "\n";
  for (unsigned i = 0; i < count; ++i) file << data[i] << ' ';
  return !(file << std::endl).fail();
}

namespace nvcc_shim_samples {

// An image of floats has values from 0 to 1.
template <class T>
float white(const T*) {
  return 1;
}
inline float white(const float*) { return 255; }

// Channels that the file lacks become zero.
template <class T>
bool loadImage(const char* name, T** data, unsigned* width, unsigned* height, size_t channels) {
  std::ifstream file(name, std::ios::binary);
  const bool isNetpbm = file.get() == 'P';
  const int kind = file.get();
  unsigned header[3] = {0, 0, 0};
  for (int i = 0; i < 3; ++i) {
    while ((file >> std::ws).peek() == '#') file.ignore(1 << 20, '\n');
    file >> header[i];
  }
  const size_t stored = kind == '5' ? 1 : 3, pixels = size_t(header[0]) * header[1];
  if (!file.ignore() || !isNetpbm || (kind != '5' && kind != '6') || stored > channels) return false;
  *width = header[0];
  *height = header[1];
  if (!*data) *data = static_cast<T*>(malloc(pixels * channels * sizeof(T)));
  for (size_t i = 0; *data && i < pixels * channels; ++i) {
    (*data)[i] = T(i % channels < stored ? file.get() / white(*data) : 0);
  }
  return *data && file;
}

template <class T>
bool saveImage(const char* name, const T* data, unsigned width, unsigned height, size_t channels) {
  std::ofstream file(name, std::ios::binary);
  file << (channels == 1 ? "P5\n" : "P6\n") << width << "\n" << height << "\n255\n";
  for (size_t i = 0; i < size_t(width) * height * channels; ++i) {
    if (i % channels < 3) file.put(static_cast<char>(static_cast<int>(data[i] * white(data))));
  }
  return !file.flush().fail();
}

}  // namespace nvcc_shim_samples

#define NVCC_SHIM_IMAGE_FILES(load, save, channels)                             \
  template <class T>                                                            \
  bool load(const char* name, T** data, unsigned* width, unsigned* height) {    \
    return nvcc_shim_samples::loadImage(name, data, width, height, channels);   \
  }                                                                             \
  template <class T>                                                            \
  bool save(const char* name, const T* data, unsigned width, unsigned height) { \
    return nvcc_shim_samples::saveImage(name, data, width, height, channels);   \
  }

NVCC_SHIM_IMAGE_FILES(sdkLoadPGM, sdkSavePGM, 1)
NVCC_SHIM_IMAGE_FILES(sdkLoadPPMub, sdkSavePPMub, 3)
NVCC_SHIM_IMAGE_FILES(sdkLoadPPM4ub, sdkSavePPM4ub, 4)
#define sdkLoadPPM4 sdkLoadPPM4ub
