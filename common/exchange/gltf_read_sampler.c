/* Reads the keys of one channel of a glTF animation, and interpolates between them. */
#include "exchange/gltf_read_animation.h"

static bool check_keys(const xr_gltf *gltf, const xr_json *json, const xr_sampler *sampler,
                       size_t number_count)
{
    for (size_t i = 0; i < sampler->count; i++)
        if (!isfinite(sampler->times[i]) || (i > 0 && sampler->times[i] < sampler->times[i - 1]))
            return XR_GLTF_INVALID(gltf, json, "the time of key %zu is out of order or not finite",
                                   i);
    for (size_t i = 0; i < number_count; i++)
        if (!isfinite(sampler->values[i]))
            return XR_GLTF_INVALID(gltf, json, "element %zu of its output is not finite",
                                   i / sampler->width);
    return true;
}

xr_sampler xr_gltf_sampler(xr_gltf *gltf, const xr_json *json, size_t width)
{
    const char *const kind = xr_json_text(json, "interpolation");
    const int32_t interpolation =
        kind[0] ? xr_word_index("LINEAR,STEP,CUBICSPLINE", xr_text_of(kind)) : XR_GL_LINEAR;
    const xr_gltf_values times = xr_gltf_reals(gltf, xr_gltf_required(gltf, json, "input"), 1);
    const xr_gltf_values values =
        xr_gltf_reals(gltf, xr_gltf_required(gltf, json, "output"), width);
    const size_t needed = times.count * (interpolation == XR_GL_CUBIC ? 3 : 1);
    if (interpolation < 0)
        XR_GLTF_INVALID(gltf, json, "`%.60s` is not LINEAR, STEP or CUBICSPLINE", kind);
    if (values.count != needed)
        XR_GLTF_INVALID(gltf, json, "%zu keys need %zu values, but there are %zu", times.count,
                        needed, values.count);
    const xr_sampler sampler = {times.reals, values.reals, times.count, width,
                                .interpolation = (xr_interpolation)interpolation};
    return xr_gltf_ok(gltf) && xr_gltf_count_toward_limit(gltf, json, needed) &&
                   check_keys(gltf, json, &sampler, needed * width)
               ? sampler
               : (xr_sampler){0};
}

const float *xr_sampler_key(const xr_sampler *sampler, size_t key)
{
    return sampler->values +
           sampler->width * (sampler->interpolation == XR_GL_CUBIC ? 3 * key + 1 : key);
}

/* An exporter may leave out keys that change nothing, so a gap can be several frames long. */
float xr_sampler_rate(const xr_sampler *sampler)
{
    enum { SLOWEST = 8, FASTEST = 1000 };
    const float *const times = sampler->times;
    double frame = (double)INFINITY, frames = 0;
    for (size_t i = 1; i < sampler->count; i++)
        frame = fmin(frame, (double)(times[i] - times[i - 1]));
    if (sampler->interpolation != XR_GL_LINEAR || frame * SLOWEST > 1 || frame * FASTEST < 1)
        return 0;
    for (size_t i = 1; i < sampler->count; i++) {
        const double gap = (double)(times[i] - times[i - 1]) / frame;
        if (fabs(gap - rint(gap)) > 0.05)
            return 0;
        frames += rint(gap);
    }
    return (float)(rint(100 * frames / (double)(times[sampler->count - 1] - times[0])) / 100);
}

/* A key's tangents lie before and after its value. */
static void along_spline(const float *from, const float *to, size_t width, float t, float span,
                         float *value)
{
    const float *const leaving = from + width, *const arriving = to - width, rest = 1 - t;
    for (size_t i = 0; i < width; i++)
        value[i] = rest * rest * ((1 + 2 * t) * from[i] + t * span * leaving[i]) +
                   t * t * ((1 + 2 * rest) * to[i] - rest * span * arriving[i]);
}

void xr_sample_at(xr_sampler *sampler, double time, float *value)
{
    /* A key that was made for a frame is at it only as nearly as a float can be. */
    const double slack = 1e-6 + 4e-7 * fabs(time);
    const float *const times = sampler->times;
    while (sampler->key + 1 < sampler->count && (double)times[sampler->key + 1] <= time + slack)
        sampler->key++;
    const size_t key = sampler->key, width = sampler->width;
    const float *const from = xr_sampler_key(sampler, key);
    const double since = time - (double)times[key];
    memcpy(value, from, width * sizeof *value);
    if (key + 1 == sampler->count || since <= slack || sampler->interpolation == XR_GL_STEP)
        return;
    const float *const to = xr_sampler_key(sampler, key + 1), span = times[key + 1] - times[key];
    const float fraction = (float)since / span;
    if (sampler->interpolation == XR_GL_CUBIC) {
        along_spline(from, to, width, fraction, span, value);
    } else if (memcmp((const uint8_t *)from, (const uint8_t *)to, width * sizeof *to) == 0) {
        return;
    } else if (width == 4) {
        const xr_quat q = xr_slerp(xr_unit_quat((xr_quat){from[0], from[1], from[2], from[3]}),
                                   xr_unit_quat((xr_quat){to[0], to[1], to[2], to[3]}), fraction);
        memcpy(value, &q, sizeof q);
    } else {
        for (size_t i = 0; i < width; i++)
            value[i] += (to[i] - from[i]) * fraction;
    }
}
