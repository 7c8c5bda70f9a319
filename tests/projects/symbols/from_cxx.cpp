#include <cuda_runtime_api.h>

#include <string>

int setFromCxx(const std::string& name, int value) { return cudaMemcpyToSymbol(name.c_str(), &value, sizeof value); }
