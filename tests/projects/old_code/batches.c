/* Build: nvcc batches.c -lcuda -o app
 * Mended by: old-driver-signature
 */
#include <cuda.h>
#include <cuda_runtime.h>

#include "expect.h"

int main(void) {
  static CUmemcpyAttributes how;
  static CUDA_MEMCPY3D_BATCH_OP box;
  static CUgraphNodeParams fill;
  unsigned char* bytes;
  cudaStream_t stream;
  CUdeviceptr start, to[2], from[2];
  size_t sizes[] = {1, 2}, first = 0, failed = 7;
  CUgraph graph;
  CUgraphNode earlier, later;
  cudaGraphExec_t executable;
  int i;

  SUCCEEDS(cudaMallocManaged((void**)&bytes, 64, cudaMemAttachGlobal));
  SUCCEEDS(cudaStreamCreate(&stream));
  for (i = 0; i < 64; ++i) bytes[i] = (unsigned char)i;
  start = (CUdeviceptr)bytes;

  from[0] = start + 1, from[1] = start + 2, to[0] = start + 32, to[1] = start + 34;
  how.srcAccessOrder = box.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_STREAM;
  SUCCEEDS(cuMemcpyBatchAsync(to, from, sizes, 2, &how, &first, 1, &failed, stream));
  box.src.type = box.dst.type = CU_MEMCPY_OPERAND_TYPE_POINTER;
  box.src.op.ptr.ptr = start + 8, box.dst.op.ptr.ptr = start + 40;
  box.extent.width = 2, box.extent.height = box.extent.depth = 1;
  SUCCEEDS(cuMemcpy3DBatchAsync(1, &box, &failed, 0, stream));

  SUCCEEDS(cuGraphCreate(&graph, 0));
  SUCCEEDS(cuCtxGetCurrent(&fill.memset.ctx));
  fill.type = CU_GRAPH_NODE_TYPE_MEMSET;
  fill.memset.dst = start + 48, fill.memset.elementSize = 1, fill.memset.height = 1;
  fill.memset.value = 100, fill.memset.width = 2;
  SUCCEEDS(cuGraphAddNode(&earlier, graph, 0, 0, &fill));
  fill.memset.value = 200, fill.memset.width = 1;
  SUCCEEDS(cuGraphAddNode(&later, graph, &earlier, 1, &fill));
  SUCCEEDS(cudaGraphInstantiate(&executable, graph, 0));
  SUCCEEDS(cudaGraphLaunch(executable, stream));

  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(bytes[32] == 1 && bytes[33] == 33 && bytes[34] == 2 && bytes[35] == 3);
  EXPECT(bytes[40] == 8 && bytes[41] == 9 && bytes[42] == 42);
  EXPECT(bytes[48] == 200 && bytes[49] == 100 && bytes[50] == 50);
  return verdict();
}
