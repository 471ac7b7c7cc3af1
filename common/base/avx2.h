/* Types and a test for code that uses the AVX2 vector instructions where the processor has them.
 * Such code goes inside `#ifdef XR_AVX2`, and is called only if xr_has_avx2 returns true. */
#ifndef XR_BASE_AVX2_H
#define XR_BASE_AVX2_H

#include "base/bytes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define XR_AVX2 __attribute__((target("avx2,bmi")))

/* The usual operators work on these lane by lane; a comparison gives -1 where it holds. */
typedef int32_t xr_s32x8 __attribute__((vector_size(32)));
typedef uint32_t xr_u32x8 __attribute__((vector_size(32)));
typedef uint64_t xr_u64x4 __attribute__((vector_size(32)));
#endif

static inline bool xr_has_avx2(void)
{
#ifdef XR_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
#else
    return false;
#endif
}

#endif
