#include "base/scan_batch.h"

#include "base/avx2.h"

#ifdef XR_AVX2

enum { LANES = 4, WORDS_A_LOOK = 4 };

XR_AVX2 static inline __m256i load(const char *at)
{
    return _mm256_loadu_si256((const void *)at);
}

XR_AVX2 static inline uint64_t equal_bytes(__m256i a, __m256i b)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

XR_AVX2 static inline bool starts_with(const char *at, xr_text head)
{
    for (size_t done = 0;; done += 32) {
        const size_t same =
            (size_t)__builtin_ctzll(~equal_bytes(load(at + done), load(head.data + done)));
        if (done + same >= head.size || same < 32)
            return done + same >= head.size;
    }
}

/* A bit for each blank or control byte among the next 64. */
XR_AVX2 static inline uint64_t find_gaps(const char *at)
{
    const __m256i low = load(at), high = load(at + 32), space = _mm256_set1_epi8(' ');
    return equal_bytes(low, _mm256_min_epu8(low, space)) |
           equal_bytes(high, _mm256_min_epu8(high, space)) << 32;
}

/* From the blank before the first word. Returns where the next line starts, or 0. */
XR_AVX2 static inline size_t split_line(xr_lines *lines, size_t line, size_t at, size_t width,
                                        char blank)
{
    const char *const text = lines->text;
    lines->gaps[0][line] = (uint32_t)at;
    for (size_t column = 1; column <= width;) {
        const size_t window = at + 1, last = xr_min(width, column + WORDS_A_LOOK - 1);
        uint64_t gaps = find_gaps(text + window);
        do {
            if (!gaps || text[at] != blank)
                return 0;
            at = window + (uint32_t)__builtin_ctzll(gaps);
            lines->gaps[column++][line] = (uint32_t)at;
            gaps &= gaps - 1;
        } while (column <= last && gaps);
    }
    if (text[at] == '\n')
        return at + 1;
    return text[at] == '\r' && text[at + 1] == '\n' ? at + 2 : 0;
}

XR_AVX2 static size_t split_lines(xr_lines *lines, xr_text text, xr_text head, size_t width)
{
    const char blank = head.data[head.size];
    size_t count = 0, at = 0;
    for (size_t next; count < XR_BATCH_LINES && text.size - at > head.size &&
                      starts_with(text.data + at, head) &&
                      (next = split_line(lines, count, at + head.size, width, blank));
         at = next)
        count++;
    for (size_t column = 0; column <= width; column++)
        memset(&lines->gaps[column][count], 0, LANES * sizeof(uint32_t));
    lines->count = count;
    return at;
}

size_t xr_split_lines(xr_lines *lines, xr_text text, xr_text head, size_t width)
{
    lines->text = text.data;
    lines->count = 0;
    if (!xr_has_avx2() || width > XR_BATCH_WIDTH || text.size > INT32_MAX ||
        !xr_is_blank(head.data[head.size]))
        return 0;
    return split_lines(lines, text, head, width);
}

/* Four words, one in each lane of 64 bits. A digit is its value, and a minus sign has become 0. */
typedef struct {
    __m256i front, back; /* eight characters each, and 0 past the end */
    __m256i bits;        /* the size of the word */
    __m256i in_front;    /* ones over the characters there */
    __m256i negative;
} words;

XR_AVX2 static inline words load_words(const xr_lines *lines, size_t column, size_t line)
{
    const char *const text = lines->text + 1;
    const uint32_t *const from = &lines->gaps[column][line], *const to =
                                                                 &lines->gaps[column + 1][line];
    const __m256i even =
        _mm256_loadu2_m128i((const void *)(text + from[2]), (const void *)(text + from[0]));
    const __m256i odd =
        _mm256_loadu2_m128i((const void *)(text + from[3]), (const void *)(text + from[1]));
    const __m128i distance =
        _mm_sub_epi32(_mm_loadu_si128((const void *)to), _mm_loadu_si128((const void *)from));
    const __m256i ones = _mm256_set1_epi8(-1), zeros = _mm256_set1_epi8('0');
    words four = {.bits = _mm256_slli_epi64(_mm256_cvtepu32_epi64(distance), 3) - 8};
    four.in_front = ~_mm256_sllv_epi64(ones, four.bits);
    four.front = (_mm256_unpacklo_epi64(even, odd) ^ zeros) & four.in_front;
    four.back =
        (_mm256_unpackhi_epi64(even, odd) ^ zeros) & _mm256_srlv_epi64(ones, 128 - four.bits);
    four.negative = (__m256i)((four.front & 0xff) == ('-' ^ '0'));
    four.front ^= four.negative & ('-' ^ '0');
    return four;
}

XR_AVX2 static inline __m256i are_digits(__m256i eight)
{
    return (__m256i)(_mm256_subs_epu8(eight, _mm256_set1_epi8(9)) == 0);
}

XR_AVX2 static inline __m256i sum_digits(__m256i eight)
{
    const __m256i twos = _mm256_maddubs_epi16(eight, _mm256_set1_epi16(1 << 8 | 10));
    const __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
    return _mm256_mul_epu32(fours, _mm256_set1_epi64x(10000)) + _mm256_srli_epi64(fours, 32);
}

XR_AVX2 static inline __m128i low_halves(__m256i four)
{
    return _mm256_castsi256_si128(
        _mm256_permutevar8x32_epi32(four, (__m256i)(xr_s32x8){0, 2, 4, 6}));
}

/* For values under 2^52, which fit in the mantissa of that number. */
XR_AVX2 static inline __m256d to_doubles(__m256i four)
{
    return (__m256d)(four | (__m256i)_mm256_set1_pd(0x1p52)) - 0x1p52;
}

XR_AVX2 static inline uint32_t lanes_of(__m256i condition)
{
    return (uint32_t)_mm256_movemask_pd((__m256d)condition);
}

static uint32_t lines_left(const xr_lines *lines, uint32_t taken)
{
    return ~taken & (uint32_t)((1ULL << lines->count) - 1);
}

XR_AVX2 uint32_t xr_scan_integers(const xr_lines *lines, size_t column, int32_t least, int32_t most,
                                  uint32_t *values)
{
    uint32_t taken = 0;
    for (size_t line = 0; line < lines->count; line += LANES) {
        const words four = load_words(lines, column, line);
        const __m256i magnitude = sum_digits(_mm256_sllv_epi64(four.front, 64 - four.bits));
        const __m256i value = (magnitude ^ four.negative) - four.negative;
        _mm_storeu_si128((void *)(values + line), low_halves(value));
        const __m256i wrong = (__m256i)((four.bits > 64) | (value < least) | (value > most));
        taken |=
            lanes_of(are_digits(four.front) & (__m256i)(four.bits > (four.negative & 8)) & ~wrong)
            << line;
    }
    return lines_left(lines, taken);
}

/* As xr_scan_float does it. Without the point there are 16 digits, of which the last is 0: their
 * number is even, so a double holds it exactly. */
XR_AVX2 uint32_t xr_scan_floats(const xr_lines *lines, size_t column, uint32_t *bits)
{
    const xr_s32x8 tens = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint32_t taken = 0;
    for (size_t line = 0; line < lines->count; line += LANES) {
        const words four = load_words(lines, column, line);
        const __m256i point = _mm256_cmpeq_epi8(four.front, _mm256_set1_epi8('.' ^ '0'));
        const __m256i below = (__m256i)((xr_u64x4)point - 1);
        const __m256i whole = below & ~point & four.in_front;
        const __m256i closed = _mm256_srli_epi64(four.front, 8) | _mm256_slli_epi64(four.back, 56);
        const __m256i front = _mm256_blendv_epi8(closed, four.front, whole),
                      back = _mm256_srli_epi64(four.back, 8);
        const __m256i places =
            _mm256_sad_epu8(~whole & _mm256_set1_epi8(1), _mm256_setzero_si256());
        const __m256i power = _mm256_permutevar8x32_epi32((__m256i)tens, places) & UINT32_MAX;
        const __m256d wide = (to_doubles(sum_digits(front)) * 1e8 + to_doubles(sum_digits(back))) /
                             (to_doubles(power) * 1e8);
        const __m256d value = (__m256d)((__m256i)wide | _mm256_slli_epi64(four.negative, 63));
        _mm_storeu_si128((void *)(bits + line), (__m128i)_mm256_cvtpd_ps(value));

        const __m256i too_long = (__m256i)((four.bits > 128) | ((four.bits > 64) & (point == 0)));
        const __m256i midway = (__m256i)(((__m256i)wide & 0x1fffffff) == 0x10000000);
        const __m256i has_digit = (__m256i)(places < 8 + four.negative);
        taken |=
            lanes_of(are_digits(_mm256_max_epu8(front, back)) & has_digit & ~(too_long | midway))
            << line;
    }
    return lines_left(lines, taken);
}

#else

size_t xr_split_lines(xr_lines *lines, xr_text text, xr_text head, size_t width)
{
    (void)text, (void)head, (void)width;
    return lines->count = 0;
}

uint32_t xr_scan_floats(const xr_lines *lines, size_t column, uint32_t *bits)
{
    (void)lines, (void)column, (void)bits;
    return UINT32_MAX;
}

uint32_t xr_scan_integers(const xr_lines *lines, size_t column, int32_t least, int32_t most,
                          uint32_t *values)
{
    (void)least, (void)most;
    return xr_scan_floats(lines, column, values);
}

#endif
