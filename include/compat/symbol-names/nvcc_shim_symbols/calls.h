/* Each runtime function that takes a symbol gets a stand-in, which turns a name into the variable's host address and
 * calls the runtime. Whatever is not a known name reaches the runtime as it came, so the errors are the runtime's. */
#ifndef NVCC_SHIM_SYMBOL_CALLS_H
#define NVCC_SHIM_SYMBOL_CALLS_H

#include "../../common/registry.h"

/* What to give the runtime for `symbol`, which is an address or a name. */
static __inline__ const void* nvccShimResolve(enum nvccShimKind kind, const void* symbol) {
  const struct nvccShimEntity* entity = nvccShimFind(kind, symbol);
  return entity ? entity->host : symbol;
}

/* The macros below take a function's name, its parameters before and after the symbol, and its arguments before and
 * after the symbol. Each list is in parentheses, with the comma that joins it to the symbol. */
#define NVCC_SHIM_LIST(...) __VA_ARGS__

#define NVCC_SHIM_FOR_ADDRESS(name, before, after, first, last)                                                 \
  static __inline__ cudaError_t nvccShim##name(NVCC_SHIM_LIST before const void* symbol NVCC_SHIM_LIST after) { \
    return cuda##name(NVCC_SHIM_LIST first nvccShimResolve(nvccShimVariable, symbol) NVCC_SHIM_LIST last);      \
  }

#ifdef __cplusplus
#define NVCC_SHIM_OR(value) = value

extern "C++" { /* Old projects include the runtime inside extern "C". */
template <class T>
struct nvccShimIfChar {};
template <>
struct nvccShimIfChar<char> {
  typedef cudaError_t Status;
};
template <>
struct nvccShimIfChar<const char> : nvccShimIfChar<char> {};

/* A char pointer is either a device variable itself, or it points to the name or address of one. */
static inline const void* nvccShimResolvePointer(const char* const* pointer) {
  if (nvccShimFindByAddress(nvccShimVariable, pointer) || !nvccShimIsHostMemory(pointer)) return pointer;
  const nvccShimEntity* entity = nvccShimFind(nvccShimVariable, *pointer);
  return entity ? entity->host : pointer;
}

#define NVCC_SHIM_FOR_CHAR_POINTER(name, before, after, first, last)                                                   \
  template <class T>                                                                                                   \
  static inline                                                                                                        \
      typename nvccShimIfChar<T>::Status nvccShim##name(NVCC_SHIM_LIST before T* const& symbol NVCC_SHIM_LIST after) { \
    return cuda##name(NVCC_SHIM_LIST first nvccShimResolvePointer(&symbol) NVCC_SHIM_LIST last);                       \
  }

/* The templates of cuda_runtime.h take the stand-ins' names from the macros at the end, unless it came first. */
#ifdef __CUDA_RUNTIME_H__
#define NVCC_SHIM_FOR_OBJECT(name, before, after, first, last)                                           \
  template <class T>                                                                                     \
  static inline cudaError_t nvccShim##name(NVCC_SHIM_LIST before const T& symbol NVCC_SHIM_LIST after) { \
    return nvccShim##name(NVCC_SHIM_LIST first(const void*) & symbol NVCC_SHIM_LIST last);               \
  }
#else
#define NVCC_SHIM_FOR_OBJECT(...)
#endif

#define NVCC_SHIM_STAND_IN(...) \
  NVCC_SHIM_FOR_ADDRESS(__VA_ARGS__) NVCC_SHIM_FOR_CHAR_POINTER(__VA_ARGS__) NVCC_SHIM_FOR_OBJECT(__VA_ARGS__)
#else
#define NVCC_SHIM_OR(value)
#define NVCC_SHIM_STAND_IN NVCC_SHIM_FOR_ADDRESS
#endif

/* clang-format off */
NVCC_SHIM_STAND_IN(GetSymbolAddress, (void** address,), (), (address,), ())
NVCC_SHIM_STAND_IN(GetSymbolSize, (size_t* size,), (), (size,), ())

#define NVCC_SHIM_RANGE(direction) \
  size_t count, size_t offset NVCC_SHIM_OR(0), enum cudaMemcpyKind kind NVCC_SHIM_OR(direction)
NVCC_SHIM_STAND_IN(MemcpyToSymbol,
                   (), (, const void* from, NVCC_SHIM_RANGE(cudaMemcpyHostToDevice)),
                   (), (, from, count, offset, kind))
NVCC_SHIM_STAND_IN(MemcpyFromSymbol,
                   (void* to,), (, NVCC_SHIM_RANGE(cudaMemcpyDeviceToHost)),
                   (to,), (, count, offset, kind))
NVCC_SHIM_STAND_IN(MemcpyToSymbolAsync,
                   (), (, const void* from, NVCC_SHIM_RANGE(cudaMemcpyHostToDevice), cudaStream_t stream NVCC_SHIM_OR(0)),
                   (), (, from, count, offset, kind, stream))
NVCC_SHIM_STAND_IN(MemcpyFromSymbolAsync,
                   (void* to,), (, NVCC_SHIM_RANGE(cudaMemcpyDeviceToHost), cudaStream_t stream NVCC_SHIM_OR(0)),
                   (to,), (, count, offset, kind, stream))

/* The graph functions come in pairs that differ only in their leading parameters. */
#define NVCC_SHIM_GRAPH_PAIR(name, before, first)                                                             \
  NVCC_SHIM_STAND_IN(name##ToSymbol,                                                                          \
                     before, (, const void* from, size_t count, size_t offset, enum cudaMemcpyKind kind),     \
                     first, (, from, count, offset, kind))                                                    \
  NVCC_SHIM_STAND_IN(name##FromSymbol,                                                                        \
                     (NVCC_SHIM_LIST before void* to,), (, size_t count, size_t offset, enum cudaMemcpyKind kind), \
                     (NVCC_SHIM_LIST first to,), (, count, offset, kind))
NVCC_SHIM_GRAPH_PAIR(GraphAddMemcpyNode,
                     (cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* needs, size_t needCount,),
                     (node, graph, needs, needCount,))
NVCC_SHIM_GRAPH_PAIR(GraphMemcpyNodeSetParams, (cudaGraphNode_t node,), (node,))
NVCC_SHIM_GRAPH_PAIR(GraphExecMemcpyNodeSetParams, (cudaGraphExec_t graph, cudaGraphNode_t node,), (graph, node,))
/* clang-format on */

#ifdef __cplusplus
}
#endif

/* With a per-thread default stream the toolkit renames these, and the stand-ins above have used those names. */
#undef cudaMemcpyToSymbol
#undef cudaMemcpyFromSymbol
#undef cudaMemcpyToSymbolAsync
#undef cudaMemcpyFromSymbolAsync

#define cudaGetSymbolAddress nvccShimGetSymbolAddress
#define cudaGetSymbolSize nvccShimGetSymbolSize
#define cudaMemcpyToSymbol nvccShimMemcpyToSymbol
#define cudaMemcpyFromSymbol nvccShimMemcpyFromSymbol
#define cudaMemcpyToSymbolAsync nvccShimMemcpyToSymbolAsync
#define cudaMemcpyFromSymbolAsync nvccShimMemcpyFromSymbolAsync
#define cudaGraphAddMemcpyNodeToSymbol nvccShimGraphAddMemcpyNodeToSymbol
#define cudaGraphAddMemcpyNodeFromSymbol nvccShimGraphAddMemcpyNodeFromSymbol
#define cudaGraphMemcpyNodeSetParamsToSymbol nvccShimGraphMemcpyNodeSetParamsToSymbol
#define cudaGraphMemcpyNodeSetParamsFromSymbol nvccShimGraphMemcpyNodeSetParamsFromSymbol
#define cudaGraphExecMemcpyNodeSetParamsToSymbol nvccShimGraphExecMemcpyNodeSetParamsToSymbol
#define cudaGraphExecMemcpyNodeSetParamsFromSymbol nvccShimGraphExecMemcpyNodeSetParamsFromSymbol

/* CUDA 11 has these two, but takes no name. On later toolkits texture-references has its own, which do. */
#if CUDART_VERSION < 12000
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static __inline__ cudaError_t nvccShimGetTextureReference(const struct textureReference** found, const void* symbol) {
  return cudaGetTextureReference(found, nvccShimResolve(nvccShimTexture, symbol));
}

static __inline__ cudaError_t nvccShimGetSurfaceReference(const struct surfaceReference** found, const void* symbol) {
  return cudaGetSurfaceReference(found, nvccShimResolve(nvccShimSurface, symbol));
}

#pragma GCC diagnostic pop
#define cudaGetTextureReference nvccShimGetTextureReference
#define cudaGetSurfaceReference nvccShimGetSurfaceReference
#endif

#endif
