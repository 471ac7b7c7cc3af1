/* The functions that system.h adds to the C library. */
#include "system.h"

#include <string.h>

void *memmem(const void *text, size_t size, const void *word, size_t word_size)
{
    const char *const end = (const char *)text + size;
    for (const char *at = text; word_size > 0 && (size_t)(end - at) >= word_size; at++) {
        char *const found = memchr(at, *(const char *)word, (size_t)(end - at) - word_size + 1);
        if (!found || memcmp(found, word, word_size) == 0)
            return found;
        at = found;
    }
    return NULL;
}

char *stpcpy(char *restrict to, const char *restrict from)
{
    const size_t size = strlen(from);
    return (char *)memcpy(to, from, size + 1) + size;
}
