#include "base/scan_column.h"

#include "base/avx2.h"

#ifdef XR_AVX2

enum { LANES = 4, FEW = 4 };

XR_AVX2 static inline __m256i load(const char *at)
{
    return _mm256_loadu_si256((const void *)at);
}

XR_AVX2 static inline uint64_t equal_bytes(__m256i a, __m256i b)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

XR_AVX2 static inline uint64_t equal_to(const char *at, char wanted)
{
    const __m256i all = _mm256_set1_epi8(wanted);
    return equal_bytes(load(at), all) | equal_bytes(load(at + 32), all) << 32;
}

XR_AVX2 static inline uint64_t blanks_and_controls(const char *at)
{
    const __m256i low = load(at), high = load(at + 32), space = _mm256_set1_epi8(' ');
    return equal_bytes(low, _mm256_min_epu8(low, space)) |
           equal_bytes(high, _mm256_min_epu8(high, space)) << 32;
}

XR_AVX2 static bool find_line_ends(const char *at, xr_line_ends *ends)
{
    uint64_t stops = 0;
    for (ends->colon = NULL;; at += 64) {
        stops = blanks_and_controls(at);
        const uint64_t colons = equal_to(at, ':') & (stops ^ (stops - 1));
        ends->colon = colons ? at + 63 - __builtin_clzll(colons) : ends->colon;
        if (stops)
            break;
    }
    ends->first_word = at += _tzcnt_u64(stops);
    if (*at++ != '\t')
        return false;
    ends->second_word = at + _tzcnt_u64(blanks_and_controls(at));
    if (ends->second_word == at || (*ends->second_word != '\t' && *ends->second_word != '\n'))
        return false;
    while (!(stops = equal_to(at, '\n')))
        at += 64;
    ends->line = at + _tzcnt_u64(stops);
    return true;
}

bool xr_find_line_ends(const char *line, xr_line_ends *ends)
{
    return xr_has_avx2() && find_line_ends(line, ends);
}

/* Whether the text has the head and the blank after it. */
XR_AVX2 static inline bool starts_with(const char *at, xr_text head)
{
    const size_t whole = head.size / 32 * 32;
    for (size_t done = 0; done < whole; done += 32)
        if (equal_bytes(load(at + done), load(head.data + done)) != UINT32_MAX)
            return false;
    const uint32_t different = (uint32_t)~equal_bytes(load(at + whole), load(head.data + whole));
    return different << (31 - head.size % 32) == 0;
}

/* A bit for each of the next 64 bytes. */
typedef struct {
    uint64_t stops;  /* blanks and control bytes other than the separator of words */
    uint64_t blanks; /* the separators before the first stop */
} window;

XR_AVX2 static inline window look_at(const char *at, __m256i blank)
{
    const uint64_t blanks = equal_bytes(load(at), blank) | equal_bytes(load(at + 32), blank) << 32;
    const uint64_t stops = blanks ^ blanks_and_controls(at);
    return (window){stops, blanks & (stops - 1) & ~stops};
}

/* `at` is the blank before the first word. Returns where the last word ends, or 0. */
XR_AVX2 static inline size_t split_words(xr_lines *lines, size_t line, size_t at, size_t width,
                                         __m256i blank)
{
    uint32_t(*column)[XR_LINES_AT_ONCE + LANES] = lines->gaps;
    for (;; at += 64) {
        const window next = look_at(lines->text + at, blank);
        uint64_t blanks = next.blanks;
        const size_t count = (size_t)__builtin_popcountll(blanks);
        if (next.stops ? count != width : count > width)
            return 0;
        for (; blanks; blanks &= blanks - 1)
            (*column++)[line] = (uint32_t)at + (uint32_t)__builtin_ctzll(blanks);
        if (next.stops)
            return at + (uint32_t)__builtin_ctzll(next.stops);
        width -= count;
    }
}

/* Does what split_words does, without loops, for a few words that fit in one window. */
XR_AVX2 static inline size_t split_few(xr_lines *lines, size_t line, size_t at, size_t width,
                                       __m256i blank)
{
    const window next = look_at(lines->text + at, blank);
    uint64_t blanks = next.blanks;
    if (!next.stops || (size_t)__builtin_popcountll(blanks) != width)
        return 0;
#pragma GCC unroll 4
    for (size_t column = 0; column < FEW; column++, blanks &= blanks - 1)
        lines->gaps[column][line] = (uint32_t)(at + _tzcnt_u64(blanks));
    return at + _tzcnt_u64(next.stops);
}

XR_AVX2 __attribute__((always_inline)) static inline size_t
split_lines(xr_lines *lines, xr_text text, xr_text head, size_t width, bool are_few)
{
    const __m256i blank = _mm256_set1_epi8(head.data[head.size]);
    size_t count = 0, at = 0;
    while (count < XR_LINES_AT_ONCE && text.size - at > head.size &&
           starts_with(text.data + at, head)) {
        const size_t end =
            (are_few ? split_few : split_words)(lines, count, at + head.size, width, blank);
        if (end && text.data[end] == '\n')
            at = end + 1;
        else if (end && text.data[end] == '\r' && text.data[end + 1] == '\n')
            at = end + 2;
        else
            break;
        lines->gaps[width][count++] = (uint32_t)end;
    }
    for (size_t column = 0; column <= width; column++)
        memset(&lines->gaps[column][count], 0, LANES * sizeof(uint32_t));
    lines->count = count;
    return at;
}

/* The constant argument makes the compiler build a separate loop for each case. */
XR_AVX2 static size_t split_any(xr_lines *lines, xr_text text, xr_text head, size_t width)
{
    return width <= FEW ? split_lines(lines, text, head, width, true)
                        : split_lines(lines, text, head, width, false);
}

size_t xr_split_lines(xr_lines *lines, xr_text text, xr_text head, size_t width)
{
    lines->text = text.data;
    lines->count = 0;
    if (!xr_has_avx2() || width > XR_MOST_SCANNED_WORDS || text.size > INT32_MAX ||
        !xr_is_blank(head.data[head.size]))
        return 0;
    return split_any(lines, text, head, width);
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

bool xr_find_line_ends(const char *line, xr_line_ends *ends)
{
    (void)line, (void)ends;
    return false;
}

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
