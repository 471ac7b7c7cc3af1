/* Sines, logarithms and the like for floats. The C libraries differ in the last bit of sinf and its
 * kin, and xr must give the same bytes everywhere. Their last bit in double precision is rounded
 * away here. */
#ifndef XR_MODEL_MATHS_FUNCTIONS_H
#define XR_MODEL_MATHS_FUNCTIONS_H

#include <math.h>

#define XR_FLOAT_FUNCTION(name)                                                                    \
    static inline float xr_##name(float x)                                                         \
    {                                                                                              \
        return (float)name((double)x);                                                             \
    }
#define XR_FLOAT_FUNCTION_OF_TWO(name)                                                             \
    static inline float xr_##name(float x, float y)                                                \
    {                                                                                              \
        return (float)name((double)x, (double)y);                                                  \
    }

XR_FLOAT_FUNCTION(sin)
XR_FLOAT_FUNCTION(cos)
XR_FLOAT_FUNCTION(acos)
XR_FLOAT_FUNCTION(exp)
XR_FLOAT_FUNCTION(log)
XR_FLOAT_FUNCTION(log2)
XR_FLOAT_FUNCTION(log10)
XR_FLOAT_FUNCTION(cbrt)
XR_FLOAT_FUNCTION_OF_TWO(atan2)
XR_FLOAT_FUNCTION_OF_TWO(hypot)
XR_FLOAT_FUNCTION_OF_TWO(pow)

#endif
