/* Options of the form -name or --name=value, in any letter case, and the search for a data file. Valid C and C++. */
#ifndef NVCC_SHIM_COMMAND_LINE_H
#define NVCC_SHIM_COMMAND_LINE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The value of the last such option, which is empty if it has none. Null if there is no such option. */
static __inline__ const char* nvccShimOption(int argc, const char* const* argv, const char* name) {
  const size_t length = strlen(name);
  while (--argc > 0) {
    const char* word = argv[argc] + strspn(argv[argc], "-");
    if (strncasecmp(word, name, length) != 0) continue;
    if (word[length] == '=') return word + length + 1;
    if (word[length] == 0) return word + length;
  }
  return 0;
}

/* Looks beside the working directory and the program, and in their data folders. The caller frees the result. */
static __inline__ char* nvccShimFindDataFile(const char* name, const char* program) {
  static const char* const folders[] = {"./", "./data/", "./src/", "../", "../data/", "../../data/", "../../../data/"};
  const char* slash = program ? strrchr(program, '/') : 0;
  const int lengths[] = {0, slash ? (int)(slash - program) + 1 : 0};
  char* path = (char*)malloc(lengths[1] + strlen(name) + 32);
  size_t start, folder;
  for (start = 0; path && start < 2; ++start) {
    for (folder = 0; folder < sizeof folders / sizeof *folders; ++folder) {
      FILE* file;
      sprintf(path, "%.*s%s%s", lengths[start], slash ? program : "", folders[folder], name);
      file = fopen(path, "rb");
      if (file && fclose(file) == 0) return path;
    }
  }
  free(path);
  return 0;
}

#endif
