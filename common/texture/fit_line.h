/* Every block format stores pixels as a line: two endpoint colours, and for each pixel the index of
 * one of a few evenly spaced levels between them. This looks for the line with the least squared
 * error. It starts from the direction in which the colours vary most, and then improves indices and
 * endpoints in turn. */
#ifndef XR_TEXTURE_FIT_LINE_H
#define XR_TEXTURE_FIT_LINE_H

#include "texture/lanes.h"

enum { ALPHA = 3 };

/* This is far more than the error of any block. */
#define FORBIDDEN 1e8F

/* The pixels that one line has to fit. */
typedef struct {
    floats rgba[16][4]; /* from 0 to 255 */
    floats counts[16];  /* 1, or 0 for a pixel that is left out */
} pixel_set;

/* How a format stores a line. */
typedef struct {
    uint8_t bits[4]; /* of an endpoint in each channel, with the p-bit; 0 leaves the channel out */
    uint8_t levels;
    bool is_bc7;       /* BC7 rounds the levels, and the other formats round them down */
    bool has_p_bits;   /* whether the lowest bit is the same in all channels of an endpoint */
    uint8_t p_bits[2]; /* that bit, for each endpoint */
} line_format;

typedef struct {
    floats ends[2][4];  /* as they decode, from 0 to 255 */
    floats indices[16]; /* from 0 at the first endpoint to `levels` - 1 at the second */
    floats error;       /* FORBIDDEN or more if an alpha of 0 or 255 does not stay exact */
} line;

/* Returns the decoded value of a level in one channel. */
LANE_FUNCTION floats level_value(const line_format *format, floats from, floats to, float index)
{
    const float share = index / (float)(format->levels - 1);
    if (format->is_bc7)
        return truncated(from + (to - from) * ((float)(int32_t)(share * 64 + 0.5F) / 64) + 0.5F);
    return truncated(from + (to - from) * share + 0.01F); /* 0.01 covers the error of `share` */
}

/* Returns the value that an endpoint can have in a channel, at or below `wanted`, or `steps` such
 * values further up. */
LANE_FUNCTION floats storable(const line_format *format, size_t end, size_t channel, floats wanted,
                              float steps)
{
    const float codes = (float)(1 << format->bits[channel]);
    const float stride = format->has_p_bits ? 2 : 1, p_bit = format->p_bits[end];
    const floats place = clamped(wanted, 0, 255) * ((codes - 1) / 255 / stride) - p_bit / stride;
    const floats code = truncated(clamped(place + steps, 0, codes / stride - 1)) * stride + p_bit;
    return truncated(code * (256 / codes + 256 / codes / codes)); /* this repeats the top bits */
}

LANE_FUNCTION floats nearest_storable(const line_format *format, size_t end, size_t channel,
                                      floats wanted)
{
    return storable(format, end, channel, wanted, 0.5F);
}

/* Moves the endpoints' alpha out to 0 and 255 if a pixel has that alpha, which must stay exact. */
LANE_FUNCTION void reach_extreme_alphas(const pixel_set *set, const line_format *format, line *fit)
{
    ints has_clear = {0}, has_opaque = {0};
    for (size_t i = 0; i < 16; i++) {
        has_clear |= (set->rgba[i][ALPHA] == 0) & (set->counts[i] > 0);
        has_opaque |= (set->rgba[i][ALPHA] == 255) & (set->counts[i] > 0);
    }
    const ints rises = fit->ends[0][ALPHA] <= fit->ends[1][ALPHA];
    for (size_t end = 0; end < 2; end++) {
        const ints is_top = end ? rises : ~rises;
        const floats extreme = nearest_storable(format, end, ALPHA, one_where(is_top) * 255);
        fit->ends[end][ALPHA] =
            choose((is_top & has_opaque) | (~is_top & has_clear), extreme, fit->ends[end][ALPHA]);
    }
}

/* Gives each pixel its nearest level, and adds up the error. A pixel whose alpha is 0 or 255 may
 * take only a level with that alpha. */
LANE_FUNCTION void choose_indices(const pixel_set *set, const line_format *format, line *fit)
{
    /* The squared distance from pixel p to level v is p.p + v.v - 2 p.v. A key is 16 times the last
     * two terms, plus the index. It is a whole number under 2^24, so a float holds it exactly. */
    floats keys[16], error = {0};
    ints is_extreme[16];
    for (size_t i = 0; i < 16; i++) {
        keys[i] = all_lanes(16 * FORBIDDEN);
        is_extreme[i] = (set->rgba[i][ALPHA] == 0) | (set->rgba[i][ALPHA] == 255);
    }
    for (size_t level = 0; level < format->levels; level++) {
        floats base = all_lanes((float)level), v[4] = {0}, slopes[4];
#pragma GCC unroll 4
        for (size_t c = 0; c < 4; c++) {
            if (format->bits[c])
                v[c] = level_value(format, fit->ends[0][c], fit->ends[1][c], (float)level);
            slopes[c] = v[c] * -32;
            base += v[c] * v[c] * 16;
        }
        for (size_t i = 0; i < 16; i++) {
            const floats *const p = set->rgba[i];
            floats key = (base + p[0] * slopes[0]) + (p[1] * slopes[1] + p[2] * slopes[2]);
            if (format->bits[ALPHA])
                key = choose(is_extreme[i] & (p[ALPHA] != v[ALPHA]), keys[i],
                             key + p[ALPHA] * slopes[ALPHA]);
            keys[i] = lesser(key, keys[i]);
        }
    }
    for (size_t i = 0; i < 16; i++) {
        fit->indices[i] = as_floats(as_ints(keys[i]) & 15);
        floats distance = (keys[i] - fit->indices[i]) / 16;
#pragma GCC unroll 4
        for (size_t c = 0; c < 4; c++)
            if (format->bits[c])
                distance += set->rgba[i][c] * set->rgba[i][c];
        error += distance * set->counts[i];
    }
    fit->error = error;
}

/* Keeps the indices, and moves the endpoints to where least squares puts them. */
LANE_FUNCTION void choose_ends(const pixel_set *set, const line_format *format, line *fit)
{
    /* A pixel x decodes to about (a * first + b * second) / last, where a + b = last. These are the
     * sums of aa, ab, bb, ax and bx over the pixels. Where levels are rounded down, x is raised by
     * what they lose on average. */
    const float last = (float)(format->levels - 1);
    floats a[16], b[16], aa = {0}, ab = {0}, bb = {0}, a_loss = {0}, b_loss = {0};
    for (size_t i = 0; i < 16; i++) {
        b[i] = fit->indices[i] * set->counts[i];
        a[i] = last * set->counts[i] - b[i];
        aa += a[i] * a[i], ab += a[i] * b[i], bb += b[i] * b[i];
        const floats loss = one_where(a[i] * b[i] > 0) * (format->is_bc7 ? 0 : 0.5F - 0.5F / last);
        a_loss += a[i] * loss, b_loss += b[i] * loss;
    }
    const floats determinant = aa * bb - ab * ab, divisor = greater(determinant, all_lanes(1));
    for (size_t c = 0; c < 4; c++) {
        if (!format->bits[c])
            continue;
        floats ax = a_loss, bx = b_loss;
        for (size_t i = 0; i < 16; i++)
            ax += a[i] * set->rgba[i][c], bx += b[i] * set->rgba[i][c];
        const floats first =
            choose(determinant > 0, (ax * bb - bx * ab) * last / divisor, fit->ends[0][c]);
        const floats second =
            choose(determinant > 0, (bx * aa - ax * ab) * last / divisor, fit->ends[1][c]);
        /* Each end can round down or up, and the best pair is not always the nearest two. */
        const floats seconds[2] = {storable(format, 1, c, second, 0),
                                   storable(format, 1, c, second, 1)};
        floats least = all_lanes(1e30F);
        for (size_t up = 0; up < 2; up++) {
            const floats from = storable(format, 0, c, first, (float)up), u = from - first;
            for (size_t k = 0; k < 2; k++) {
                const floats v = seconds[k] - second,
                             error = aa * u * u + 2 * ab * u * v + bb * v * v;
                fit->ends[0][c] = choose(error < least, from, fit->ends[0][c]);
                fit->ends[1][c] = choose(error < least, seconds[k], fit->ends[1][c]);
                least = lesser(error, least);
            }
        }
    }
}

LANE_FUNCTION void copy_where(ints mask, const line *from, line *to)
{
    for (size_t c = 0; c < 4; c++)
        for (size_t end = 0; end < 2; end++)
            to->ends[end][c] = choose(mask, from->ends[end][c], to->ends[end][c]);
    for (size_t i = 0; i < 16; i++)
        to->indices[i] = choose(mask, from->indices[i], to->indices[i]);
    to->error = choose(mask, from->error, to->error);
}

LANE_FUNCTION void keep_better(const line *trial, line *best)
{
    copy_where(trial->error < best->error, trial, best);
}

/* The straight line that lies closest to the pixels, before any rounding. */
typedef struct {
    floats mean[4];
    floats reach[2][4]; /* from the mean to the outermost pixel in each direction */
} axis;

LANE_FUNCTION floats dot(const floats a[4], const floats b[4])
{
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

/* Turns `direction` towards the covariance's main eigenvector; its largest part becomes 1 or -1. */
LANE_FUNCTION void turn_to_main_direction(floats covariance[4][4], floats direction[4])
{
    floats next[4], largest = all_lanes(1e-10F);
#pragma GCC unroll 4
    for (size_t c = 0; c < 4; c++) {
        next[c] = dot(covariance[c], direction);
        largest = greater(largest, greater(next[c], -next[c]));
    }
    const floats scale = 1 / largest;
#pragma GCC unroll 4
    for (size_t c = 0; c < 4; c++)
        direction[c] = next[c] * scale;
}

LANE_FUNCTION axis find_axis(const pixel_set *set, const line_format *format)
{
    axis found = {0};
    floats count = {0}, offsets[4][16] = {0}, covariance[4][4] = {0};
    floats direction[4] = {0}, widest = {0};
    for (size_t i = 0; i < 16; i++)
        count += set->counts[i];
    for (size_t c = 0; c < 4; c++) {
        if (!format->bits[c])
            continue;
        floats sum = {0};
        for (size_t i = 0; i < 16; i++)
            sum += set->rgba[i][c] * set->counts[i];
        found.mean[c] = sum / greater(count, all_lanes(1));
        for (size_t i = 0; i < 16; i++)
            offsets[c][i] = (set->rgba[i][c] - found.mean[c]) * set->counts[i];
        for (size_t other = 0; other <= c; other++) {
            floats product = {0};
            for (size_t i = 0; i < 16; i++)
                product += offsets[c][i] * offsets[other][i];
            covariance[c][other] = covariance[other][c] = product;
        }
        /* The search starts along the channel that varies most. */
        for (size_t other = 0; other <= c; other++)
            direction[other] = choose(covariance[c][c] > widest,
                                      all_lanes(other == c ? 1.0F : 0.0F), direction[other]);
        widest = greater(covariance[c][c], widest);
    }
    for (size_t turn = 0; turn < 4; turn++)
        turn_to_main_direction(covariance, direction);

    floats length = {0}, least = {0}, most = {0};
    for (size_t c = 0; c < 4; c++)
        length += direction[c] * direction[c];
    length = greater(length, all_lanes(0.5F));
    for (size_t i = 0; i < 16; i++) {
        floats along = {0};
        for (size_t c = 0; c < 4; c++)
            along += offsets[c][i] * direction[c];
        least = lesser(along, least);
        most = greater(along, most);
    }
    for (size_t c = 0; c < 4; c++) {
        found.reach[0][c] = direction[c] * least / length;
        found.reach[1][c] = direction[c] * most / length;
    }
    return found;
}

/* Starts with the endpoints at these multiples of the axis's reach, improves them `rounds` times,
 * and replaces `best` where any of these lines is better. */
LANE_FUNCTION void try_from_axis(const pixel_set *set, const line_format *format, const axis *along,
                                 const float scales[2], size_t rounds, line *best)
{
    line trial = {0};
    for (size_t c = 0; c < 4; c++)
        for (size_t end = 0; end < 2 && format->bits[c]; end++)
            trial.ends[end][c] = nearest_storable(
                format, end, c, along->mean[c] + along->reach[end][c] * scales[end]);
    for (size_t round = 0; round <= rounds; round++) {
        if (round > 0)
            choose_ends(set, format, &trial);
        if (format->bits[ALPHA])
            reach_extreme_alphas(set, format, &trial);
        choose_indices(set, format, &trial);
        keep_better(&trial, best);
    }
}

/* Tries the line whose level 1 is nearest to the mean. It can hit colours that no endpoint can. */
LANE_FUNCTION void try_flat(const pixel_set *set, const line_format *format, const axis *along,
                            line *best)
{
    /* Going further hits no more colours. The shortest line wins a tie, since graphics cards differ
     * in their levels by a share of its length. */
    static const float steps[] = {0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6};
    const float last = (float)(format->levels - 1);
    line trial = {0};
    for (size_t c = 0; c < 4; c++) {
        const floats mean = along->mean[c];
        floats least = all_lanes(FORBIDDEN);
        for (size_t i = 0; i < 2 * XR_COUNT(steps) && format->bits[c]; i++) {
            const floats from = storable(format, 0, c, mean, steps[i / 2]);
            const floats to = storable(format, 1, c, from + (mean - from) * last, (float)(i % 2));
            const floats miss = level_value(format, from, to, 1) - mean;
            trial.ends[0][c] = choose(miss * miss < least, from, trial.ends[0][c]);
            trial.ends[1][c] = choose(miss * miss < least, to, trial.ends[1][c]);
            least = lesser(miss * miss, least);
        }
    }
    choose_indices(set, format, &trial);
    keep_better(&trial, best);
}

/* Returns a line that any other beats. */
LANE_FUNCTION line no_line(void)
{
    return (line){.error = all_lanes(100 * FORBIDDEN)};
}

/* Returns the top bits of an endpoint's value, which are what the file stores. */
LANE_FUNCTION uint32_t end_code(const line *fit, size_t end, size_t channel, uint32_t bits,
                                size_t lane)
{
    return (uint32_t)fit->ends[end][channel][lane] >> (8 - bits);
}

#endif
