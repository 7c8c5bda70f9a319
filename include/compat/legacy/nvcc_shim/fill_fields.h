/* Makes cudaGetDeviceProperties fill the fields of begin_fields.h. They are reached by position, so that a file
 * which met the toolkit's structure first still fills them for the files that can name them. */
#if !defined(NVCC_SHIM_FILL_FIELDS_H) && !defined(NVCC_SHIM_LEGACY_NO_FIELDS)
#define NVCC_SHIM_FILL_FIELDS_H

#define NVCC_SHIM_LIST_ATTRIBUTE(field, attribute) attribute,

#ifdef __cplusplus
extern "C" {
#endif

static __inline__ int* nvccShimRestoredFields(struct cudaDeviceProp* prop) {
  return (int*)(prop + 1) - NVCC_SHIM_FIELD_COUNT;
}

static __inline__ cudaError_t nvccShimGetDeviceProperties(struct cudaDeviceProp* prop, int device) {
  const enum cudaDeviceAttr attributes[NVCC_SHIM_FIELD_COUNT] = {NVCC_SHIM_FOR_EACH_FIELD(NVCC_SHIM_LIST_ATTRIBUTE)};
  cudaError_t status = cudaGetDeviceProperties(prop, device);
  int i;
  for (i = 0; i < NVCC_SHIM_FIELD_COUNT && status == cudaSuccess; ++i) {
    status = cudaDeviceGetAttribute(nvccShimRestoredFields(prop) + i, attributes[i], device);
  }
  return status;
}

/* The runtime gets its reserved integers back as zeros. */
static __inline__ cudaError_t nvccShimChooseDevice(int* device, const struct cudaDeviceProp* prop) {
  struct cudaDeviceProp wanted;
  int i;
  if (!prop) return cudaChooseDevice(device, prop);
  wanted = *prop;
  for (i = 0; i < NVCC_SHIM_FIELD_COUNT; ++i) nvccShimRestoredFields(&wanted)[i] = 0;
  return cudaChooseDevice(device, &wanted);
}

#ifdef __cplusplus
}
#endif

#define cudaGetDeviceProperties nvccShimGetDeviceProperties
#define cudaChooseDevice nvccShimChooseDevice

#endif
