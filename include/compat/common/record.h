/* Fills the registry. This is read in nvcc's last pass only, just before the generated code that tells the runtime
 * about the file's variables and textures. The declarations of registry.h are already in the text of that pass. */
#ifndef NVCC_SHIM_RECORD_H
#define NVCC_SHIM_RECORD_H

#define NVCC_SHIM_TEXT_OF(expression) #expression

/* `address` is the generated expression for the host object, such as (char*)&::image::pixels. */
#define NVCC_SHIM_RECORD(kind, address, deviceName, kernel, type, readsNormalized)                                 \
  do {                                                                                                             \
    static struct nvccShimEntity entity;                                                                           \
    nvccShimRecord(&entity, kind, address, NVCC_SHIM_TEXT_OF(address), deviceName, kernel, type, readsNormalized); \
  } while (0)

/* Adds `entity` to the registry, unless it is there already. */
static inline void nvccShimRecord(nvccShimEntity* entity, nvccShimKind kind, const void* host, const char* expression,
                                  const char* deviceName, const void* kernel, int type, int readsNormalized) {
  if (entity->host) return;
  entity->kind = kind;
  entity->host = host;
  entity->sourceName = __builtin_strchr(expression, '&') + 1;
  entity->deviceName = deviceName;
  entity->file = &nvccShimThisFile;
  entity->library = &nvccShimThisLibrary;
  entity->kernel = kernel;
  entity->type = type;
  entity->readsNormalized = readsNormalized;
  nvccShimLock(&nvccShimRegistry1.locked);
  entity->next = *nvccShimBucketOf(host);
  *nvccShimBucketOf(host) = entity;
  nvccShimUnlock(&nvccShimRegistry1.locked);
}

/* Takes this library's entities out of the registry before dlclose unmaps them. */
__attribute__((destructor)) static void nvccShimForgetEntities() {
  nvccShimLock(&nvccShimRegistry1.locked);
  for (int bucket = 0; bucket < nvccShimBucketCount; ++bucket) {
    nvccShimEntity** link = &nvccShimRegistry1.buckets[bucket];
    while (*link) {
      if ((*link)->library == &nvccShimThisLibrary) {
        *link = (*link)->next;
      } else {
        link = &(*link)->next;
      }
    }
  }
  nvccShimUnlock(&nvccShimRegistry1.locked);
}

#endif
