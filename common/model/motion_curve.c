/* Finds the value of an animation curve at any time. motion.h describes the curves. */
#include "model/motion.h"

enum { MOST_HALVINGS = 64 };

static float slope(float rise, float run)
{
    return rise / (fabsf(run) > 1e-5F ? run : 1e-5F);
}

/* Returns the tangent at the start of the span from `a` to the next key; `incoming`, at its end. */
static float outgoing(const xr_curve *curve, const xr_key *a)
{
    const xr_key *const b = a + 1;
    const bool is_first = a == curve->keys;
    const float here = b->value - a->value, earlier = is_first ? 0 : a->value - a[-1].value;
    const float share = is_first ? 1 : (b->time - a->time) / (b->time - a[-1].time);
    switch (a->shape) {
    case XR_TCB:
        return share * (1 - a->tension) *
               ((1 + a->continuity) * (1 + a->bias) * earlier +
                (1 - a->continuity) * (1 - a->bias) * here);
    case XR_LINEAR:
        return share * (earlier + here);
    case XR_HERMITE:
    case XR_BEZIER_1D:
        return share * a->p[1];
    case XR_BEZIER_2D:
        return (b->time - a->time) * slope(a->p[3], a->p[2]);
    default:
        return 0;
    }
}

static float incoming(const xr_curve *curve, const xr_key *a)
{
    const xr_key *const b = a + 1;
    const bool is_last = b == curve->keys + curve->count - 1;
    const float here = b->value - a->value, later = is_last ? 0 : b[1].value - b->value;
    const float share = is_last ? 1 : (b->time - a->time) / (b[1].time - a->time);
    switch (b->shape) {
    case XR_TCB:
        return share * (1 - b->tension) *
               ((1 - b->continuity) * (1 + b->bias) * here +
                (1 + b->continuity) * (1 - b->bias) * later);
    case XR_LINEAR:
        return share * (here + later);
    case XR_HERMITE:
    case XR_BEZIER_1D:
        return share * b->p[0];
    case XR_BEZIER_2D:
        return (b->time - a->time) * slope(b->p[1], b->p[0]);
    default:
        return 0;
    }
}

static float bezier(float start, float first, float second, float end, float u)
{
    const float c = 3 * (first - start), b = 3 * (second - first) - c;
    return (((end - start - c - b) * u + b) * u + c) * u + start;
}

static float bezier_span(const xr_key *a, float time)
{
    const xr_key *const b = a + 1;
    const bool has_handle = a->shape == XR_BEZIER_2D;
    const float handle_time = a->time + (has_handle ? a->p[2] : (b->time - a->time) / 3);
    const float handle_value = a->value + (has_handle ? a->p[3] : a->p[1] / 3);
    float low = 0, high = 1, u = 0;
    for (int32_t i = 0; i < MOST_HALVINGS; i++) {
        u = low + (high - low) / 2;
        const float reached = bezier(a->time, handle_time, b->time + b->p[0], b->time, u);
        if (!(fabsf(time - reached) > 0.0001F))
            break;
        *(reached > time ? &high : &low) = u;
    }
    return bezier(a->value, handle_value, b->value + b->p[1], b->value, u);
}

/* The shape of the key that ends a span decides its formula. */
static float between_keys(const xr_curve *curve, float time)
{
    size_t low = 1, high = curve->count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (time > curve->keys[middle].reach)
            low = middle + 1;
        else
            high = middle;
    }
    const xr_key *const b = &curve->keys[low], *const a = b - 1;
    if (time == a->time || time == b->time)
        return time == a->time ? a->value : b->value;
    const float u = (time - a->time) / (b->time - a->time);
    const float rise = 3 * u * u - 2 * u * u * u, late = u * u * u - u * u;
    switch (b->shape) {
    case XR_TCB:
    case XR_HERMITE:
    case XR_BEZIER_1D:
        return (1 - rise) * a->value + rise * b->value + (late - u * u + u) * outgoing(curve, a) +
               late * incoming(curve, a);
    case XR_LINEAR:
        return a->value + u * (b->value - a->value);
    case XR_STEP:
        return a->value;
    case XR_BEZIER_2D:
        return bezier_span(a, time);
    default:
        return 0;
    }
}

/* A time outside the keys, moved among them, and how many whole cycles it was moved by. */
typedef struct {
    float time, cycle;
} wrapping;

static wrapping wrap(const xr_curve *curve, float time, bool oscillates)
{
    const float first = curve->keys[0].time, period = curve->keys[curve->count - 1].time - first;
    const float wrapped = period != 0 ? first + time - period * floorf(time / period) : first;
    const float cycle = period != 0 ? roundf((time - wrapped) / period) : 0;
    return (wrapping){oscillates && fmodf(cycle, 2) != 0 ? period - wrapped : wrapped, cycle};
}

float xr_curve_search_time(const xr_curve *curve, float time)
{
    const bool early = time < curve->keys[0].time;
    const int64_t behaviour = early ? curve->before : curve->after;
    if ((!early && time <= curve->keys[curve->count - 1].time) || (uint64_t)behaviour > XR_EXTEND)
        return time;
    return behaviour >= XR_REPEAT && behaviour <= XR_OFFSET
               ? wrap(curve, time, behaviour == XR_OSCILLATE).time
               : NAN;
}

static float outside_keys(const xr_curve *curve, float time, bool early)
{
    const xr_key *const first = curve->keys, *const last = first + curve->count - 1;
    switch (early ? curve->before : curve->after) {
    case XR_RESET:
        return 0;
    case XR_CONSTANT:
        return early ? first->value : last->value;
    case XR_OFFSET:
        return between_keys(curve, xr_curve_search_time(curve, time)) +
               wrap(curve, time, false).cycle * (last->value - first->value);
    case XR_EXTEND:
        return early ? first->value + (time - first->time) * outgoing(curve, first) /
                                          (first[1].time - first->time)
                     : last->value + (time - last->time) * incoming(curve, last - 1) /
                                         (last->time - last[-1].time);
    default:
        return between_keys(curve, xr_curve_search_time(curve, time));
    }
}

float xr_curve_at(const xr_curve *curve, float time)
{
    if (curve->count < 2)
        return curve->count ? curve->keys[0].value : 0;
    const bool early = time < curve->keys[0].time;
    if (early || time > curve->keys[curve->count - 1].time)
        return outside_keys(curve, time, early);
    return between_keys(curve, time);
}
