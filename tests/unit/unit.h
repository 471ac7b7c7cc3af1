/* Each file here ends with SUITE, which hands its tests to the runner. */
#ifndef XR_TESTS_UNIT_H
#define XR_TESTS_UNIT_H

#include <check.h>
#include <stdint.h>

void add_suite(const char *name, const TTest *const *tests);

#define SUITE(name, ...)                                                                           \
    __attribute__((constructor)) static void add_this_suite(void)                                  \
    {                                                                                              \
        add_suite(name, (const TTest *const[]){__VA_ARGS__, NULL});                                \
    }

/* The same sequence on every machine. */
static inline uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

#endif
