// helper_string.h
#pragma once

#include <fstream>
#include <string>

#include "command_line.h"

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif
#define STRCASECMP strcasecmp
#define STRNCASECMP strncasecmp
#define STRCPY(to, length, from) strcpy(to, from)
#define FOPEN(file, name, mode) (file = fopen(name, mode))
#define FOPEN_FAIL(result) (result == NULL)
#define SSCANF sscanf
#define SPRINTF sprintf

inline bool checkCmdLineFlag(int argc, const char** argv, const char* name) { return nvccShimOption(argc, argv, name); }

inline bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
  *value = const_cast<char*>(nvccShimOption(argc, argv, name));
  return *value;
}

inline int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
  const char* value = nvccShimOption(argc, argv, name);
  return value ? atoi(value) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
  const char* value = nvccShimOption(argc, argv, name);
  return value ? static_cast<float>(atof(value)) : 0;
}

inline char* sdkFindFilePath(const char* name, const char* program) { return nvccShimFindDataFile(name, program); }
