/* Counts the checks that fail. Valid C and C++. */
#include <stdio.h>

static int failures;

#define EXPECT(...)                                                                    \
  do {                                                                                 \
    if (!(__VA_ARGS__) && ++failures) printf("line %d: %s\n", __LINE__, #__VA_ARGS__); \
  } while (0)
#define SUCCEEDS(...) EXPECT((__VA_ARGS__) == 0)

static int verdict(void) {
  if (failures == 0) puts("ok");
  return failures != 0;
}
