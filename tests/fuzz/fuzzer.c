/* libFuzzer's way in. XR_TARGET names the target. */
#include "targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    xr_arena arena = {0};
    target_named(getenv("XR_TARGET"))((xr_bytes){data, size}, &arena);
    xr_arena_free(&arena);
    return 0;
}
