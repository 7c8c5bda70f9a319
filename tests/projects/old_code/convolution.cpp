// The algorithms that cuDNN 7's functions choose stay within the limit, and convolve ones to the right sums.
// Build: nvcc convolution.cpp -lcudnn -o app
// Mended by: old-cudnn
#include <cuda_runtime.h>
#include <cudnn.h>

#include "expect.h"

const int kChannels = 32, kSide = 16, kCount = kChannels * kSide * kSide;

float* ones() {
  float* values = 0;
  SUCCEEDS(cudaMallocManaged(&values, kCount * 2 * sizeof(float)));
  for (int i = 0; i < kCount * 2; ++i) values[i] = 1;
  return values;
}

bool holds(const float* values, int index, float expected) {
  return !cudaDeviceSynchronize() && values[index] > expected * 0.99f && values[index] < expected * 1.01f;
}

int main() {
  cudnnHandle_t handle;
  cudnnTensorDescriptor_t image;
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t how;
  if (cudnnCreate(&handle) != CUDNN_STATUS_SUCCESS) return 1;
  cudnnCreateTensorDescriptor(&image);
  cudnnCreateFilterDescriptor(&filter);
  cudnnCreateConvolutionDescriptor(&how);
  SUCCEEDS(cudnnSetTensor4dDescriptor(image, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, kChannels, kSide, kSide));
  SUCCEEDS(cudnnSetFilter4dDescriptor_v4(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, kChannels, kChannels, 3, 3));
  SUCCEEDS(cudnnSetConvolution2dDescriptor_v5(how, 1, 1, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));

  const float one = 1, zero = 0, *input = ones();
  const size_t limit = 4096, allowed[] = {0, size_t(1) << 28, limit};
  void* space;
  SUCCEEDS(cudaMalloc(&space, allowed[1]));
  for (int wish = CUDNN_CONVOLUTION_FWD_NO_WORKSPACE; wish <= CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT; ++wish) {
    cudnnConvolutionFwdAlgo_t forward;
    cudnnConvolutionBwdDataAlgo_t data;
    cudnnConvolutionBwdFilterAlgo_t weights;
    SUCCEEDS(cudnnGetConvolutionForwardAlgorithm(handle, image, filter, how, image,
                                                 cudnnConvolutionFwdPreference_t(wish), limit, &forward));
    SUCCEEDS(cudnnGetConvolutionBackwardDataAlgorithm(handle, filter, image, how, image,
                                                      cudnnConvolutionBwdDataPreference_t(wish), limit, &data));
    SUCCEEDS(cudnnGetConvolutionBackwardFilterAlgorithm(handle, image, image, how, filter,
                                                        cudnnConvolutionBwdFilterPreference_t(wish), limit, &weights));
    float* out[] = {ones(), ones(), ones()};
    SUCCEEDS(cudnnConvolutionForward(handle, &one, image, input, filter, input, how, forward, space, allowed[wish],
                                     &zero, image, out[0]));
    SUCCEEDS(cudnnConvolutionBackwardData_v3(handle, &one, filter, input, image, input, how, data, space, allowed[wish],
                                             &zero, image, out[1]));
    SUCCEEDS(cudnnConvolutionBackwardFilter_v3(handle, &one, image, input, image, input, how, weights, space,
                                               allowed[wish], &zero, filter, out[2]));
    EXPECT(holds(out[0], kSide + 1, 9 * kChannels) && holds(out[1], 0, 4 * kChannels) &&
           holds(out[2], 4, kSide * kSide));
  }
  return verdict();
}
