/* The device variables, textures and surfaces of a program, by host address and by name. record.h fills it as the
 * program starts. Like every header that host files see, this is valid C89 and C++98 with GNU extensions, and it
 * includes no system header, whose names could clash with the project's. */
#ifndef NVCC_SHIM_REGISTRY_H
#define NVCC_SHIM_REGISTRY_H

/* Each file defines such a variable, and the linkers keep one. Its name ends in the version of its layout. */
#define NVCC_SHIM_ONE_PER_PROGRAM __attribute__((weak, visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

enum nvccShimKind { nvccShimVariable, nvccShimTexture, nvccShimSurface };

struct nvccShimEntity {
  enum nvccShimKind kind;
  const void* host;       /* The object that stands for it in host code. */
  const char* sourceName; /* With its namespaces, as in "::image::pixels". */
  const char* deviceName;
  const void* file;    /* The address of its file's nvccShimThisFile. */
  const void* library; /* The address of its library's nvccShimThisLibrary. */
  const void* kernel;  /* For a texture or surface, a kernel in the same device module. */
  int type;            /* For a texture, its cudaTextureType and whether it is read as normalized floats. */
  int readsNormalized;
  struct nvccShimEntity* next;
};

enum { nvccShimBucketCount = 61 };

struct nvccShimRegistry {
  int locked;
  struct nvccShimEntity* buckets[nvccShimBucketCount];
};

NVCC_SHIM_ONE_PER_PROGRAM struct nvccShimRegistry nvccShimRegistry1;
__attribute__((weak, visibility("hidden"))) char nvccShimThisLibrary;
static char nvccShimThisFile __attribute__((unused));

int nvccShimYield(void) __asm__("sched_yield") __attribute__((visibility("default")));

static __inline__ void nvccShimLock(int* lock) {
  while (__sync_lock_test_and_set(lock, 1)) nvccShimYield();
}

static __inline__ void nvccShimUnlock(int* lock) { __sync_lock_release(lock); }

static __inline__ struct nvccShimEntity** nvccShimBucketOf(const void* host) {
  return &nvccShimRegistry1.buckets[(size_t)host % nvccShimBucketCount];
}

/* The entity that `host` stands for, or null. */
static __inline__ const struct nvccShimEntity* nvccShimFindByAddress(enum nvccShimKind kind, const void* host) {
  const struct nvccShimEntity* entity;
  nvccShimLock(&nvccShimRegistry1.locked);
  entity = *nvccShimBucketOf(host);
  while (entity && (entity->host != host || entity->kind != kind)) entity = entity->next;
  nvccShimUnlock(&nvccShimRegistry1.locked);
  return entity;
}

/* How well `name` fits, where 0 is not at all. A full name beats one that lacks namespaces. After that the caller's
 * file beats the caller's library, which beats the rest of the program. */
static __inline__ int nvccShimFit(const struct nvccShimEntity* entity, const char* name) {
  const int nearness = (entity->file == &nvccShimThisFile) + (entity->library == &nvccShimThisLibrary);
  const int partial = 1, full = 4;
  const char* rest = entity->sourceName;
  int fit = full;
  if (__builtin_strcmp(entity->deviceName, name) == 0 || __builtin_strcmp(rest, name) == 0) return full + nearness;
  while ((rest = __builtin_strstr(rest, "::")) != 0) {
    rest += 2;
    if (__builtin_strcmp(rest, name) == 0) return fit + nearness;
    /* An unnamed namespace is no part of the full name. */
    if (__builtin_strncmp(rest, "_GLOBAL__N_", sizeof "_GLOBAL__N_" - 1) != 0) fit = partial;
  }
  return 0;
}

/* The entity that `name` fits best, or null if there is none or several fit equally well. */
static __inline__ const struct nvccShimEntity* nvccShimFindByName(enum nvccShimKind kind, const char* name) {
  const struct nvccShimEntity *entity, *best = 0;
  int bucket, bestFit = 0;
  nvccShimLock(&nvccShimRegistry1.locked);
  for (bucket = 0; bucket < nvccShimBucketCount; ++bucket) {
    for (entity = nvccShimRegistry1.buckets[bucket]; entity; entity = entity->next) {
      const int fit = entity->kind == kind ? nvccShimFit(entity, name) : 0;
      if (fit > bestFit) {
        best = entity;
        bestFit = fit;
      } else if (fit == bestFit && best && best->host != entity->host) {
        best = 0;
      }
    }
  }
  nvccShimUnlock(&nvccShimRegistry1.locked);
  return best;
}

/* Whether `pointer` may be read as a name. A device pointer that was passed by mistake must not be. */
static __inline__ int nvccShimIsHostMemory(const void* pointer) {
  struct cudaPointerAttributes attributes;
  if (!pointer) return 0;
  /* The call fails where there is no device, and so no device memory. */
  if (cudaPointerGetAttributes(&attributes, pointer) != cudaSuccess) return 1;
  return attributes.type == cudaMemoryTypeUnregistered || attributes.type == cudaMemoryTypeHost;
}

/* The entity that `symbol` is the address or the name of, or null. */
static __inline__ const struct nvccShimEntity* nvccShimFind(enum nvccShimKind kind, const void* symbol) {
  const struct nvccShimEntity* entity = nvccShimFindByAddress(kind, symbol);
  if (entity || !nvccShimIsHostMemory(symbol)) return entity;
  return nvccShimFindByName(kind, (const char*)symbol);
}

#ifdef __cplusplus
}
#endif

#endif
