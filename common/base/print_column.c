#include "base/print_column.h"

#include "base/avx2.h"

#ifdef XR_AVX2

typedef xr_s32x8 ints;
typedef xr_u32x8 words;

/* How to lay out a float's nine digits a to i, by its power of ten from -5 and by its sign. */
#define SIGNED(pattern)                                                                            \
    {pattern},                                                                                     \
    {                                                                                              \
        "-" pattern                                                                                \
    }
static const xr_number_text patterns[] = {
    SIGNED("0.0000abcdefghi"), SIGNED("0.000abcdefghi"), SIGNED("0.00abcdefghi"),
    SIGNED("0.0abcdefghi"),    SIGNED("0.abcdefghi"),    SIGNED("a.bcdefghi"),
    SIGNED("ab.cdefghi"),      SIGNED("abc.defghi"),     SIGNED("abcd.efghi"),
    SIGNED("abcde.fghi"),      SIGNED("abcdef.ghi"),     SIGNED("abcdefg.hi"),
    SIGNED("abcdefgh.i"),
};
enum { UNITS_PATTERN = 5 };

/* Nine digits, one in each byte. */
typedef struct {
    words abcd, efgh, i;
} digits;

XR_AVX2 static inline ints choose(ints condition, ints yes, ints no)
{
    return (ints)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)condition);
}

/* a * b >> shift, of the 64-bit product. */
XR_AVX2 static inline words scale(words a, words b, int32_t shift)
{
    const xr_u64x4 even = (xr_u64x4)_mm256_mul_epu32((__m256i)a, (__m256i)b);
    const xr_u64x4 odd =
        (xr_u64x4)_mm256_mul_epu32((__m256i)((xr_u64x4)a >> 32), (__m256i)((xr_u64x4)b >> 32));
    return (words)_mm256_blend_epi32((__m256i)(even >> shift), (__m256i)(odd >> shift << 32), 0xaa);
}

XR_AVX2 static inline words four_digits(words value)
{
    const __m256i hundreds =
        _mm256_srli_epi16(_mm256_mulhi_epu16((__m256i)value, _mm256_set1_epi16(5243)), 3);
    const __m256i rest =
        _mm256_sub_epi16((__m256i)value, _mm256_maddubs_epi16(hundreds, _mm256_set1_epi16(100)));
    const __m256i twos = hundreds | _mm256_slli_epi32(rest, 16);
    const __m256i tens = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
    const __m256i units = _mm256_sub_epi16(twos, _mm256_maddubs_epi16(tens, _mm256_set1_epi16(10)));
    return (words)(tens | _mm256_slli_epi16(units, 8));
}

/* What is left of a value after taking `count` ten thousands. */
XR_AVX2 static inline words last_four(words value, words count)
{
    return value - (words)_mm256_madd_epi16((__m256i)count, _mm256_set1_epi32(10000));
}

XR_AVX2 static inline digits nine_digits(words value)
{
    const words eight = scale(value, (words){0} + 0xcccccccd, 35);
    const words four = scale(value, (words){0} + 0xa7c5ac48, 48);
    return (digits){four_digits(four), four_digits(last_four(eight, four)), value - eight * 10};
}

/* How many of four digits are left without the zeros at their end. As a float, a number shows its
 * highest bit in its exponent. */
XR_AVX2 static inline ints significant(words four)
{
    const ints exponent = (ints)_mm256_cvtepi32_ps((__m256i)four) >> 23;
    return (ints)_mm256_subs_epu16((__m256i)exponent, _mm256_set1_epi32(127 - 8)) >> 3;
}

/* The halves of `two` are the digits of the numbers in lanes 0 and 4. */
XR_AVX2 static inline void lay_out_two(xr_number_text *texts, __m256i two, const int32_t *pattern)
{
    const __m256i form = _mm256_loadu2_m128i((const void *)&patterns[pattern[4]],
                                             (const void *)&patterns[pattern[0]]);
    const __m256i placed = _mm256_shuffle_epi8(two, _mm256_sub_epi8(form, _mm256_set1_epi8('a')));
    _mm256_storeu2_m128i((void *)&texts[4], (void *)&texts[0],
                         placed | _mm256_min_epu8(form, _mm256_set1_epi8('0')));
}

XR_AVX2 static inline void lay_out(xr_number_text *texts, digits nine, ints pattern)
{
    int32_t index[XR_NUMBERS_AT_ONCE];
    memcpy(index, &pattern, sizeof index);
    const __m256i i = (__m256i)nine.i;
    const __m256i low = _mm256_unpacklo_epi32((__m256i)nine.abcd, (__m256i)nine.efgh);
    const __m256i high = _mm256_unpackhi_epi32((__m256i)nine.abcd, (__m256i)nine.efgh);
    lay_out_two(texts, _mm256_unpacklo_epi64(low, i), index);
    lay_out_two(texts + 1, _mm256_unpackhi_epi64(low, _mm256_slli_si256(i, 4)), index + 1);
    lay_out_two(texts + 2, _mm256_unpacklo_epi64(high, _mm256_srli_si256(i, 8)), index + 2);
    lay_out_two(texts + 3, _mm256_unpackhi_epi64(high, _mm256_srli_si256(i, 4)), index + 3);
}

/* The numbers of lanes 0, 1, 4 and 5. */
XR_AVX2 static inline void store_four(xr_number_text *texts, __m256i eight, __m256i surplus,
                                      __m256i sign)
{
    const __m256i text = _mm256_srlv_epi64(eight | _mm256_set1_epi8('0'), surplus) - sign;
    _mm256_storeu_si256((void *)texts, _mm256_permute4x64_epi64(text, 0x50));
    _mm256_storeu_si256((void *)(texts + 4), _mm256_permute4x64_epi64(text, 0xfa));
}

/* A negative number keeps one leading zero, which becomes its sign. */
XR_AVX2 __attribute__((always_inline)) static inline ints
print_integers(xr_number_text *texts, words magnitude, ints negative, bool is_under_10000)
{
    const ints value = (ints)magnitude;
    ints length = 1 - negative - (value > 9) - (value > 99) - (value > 999);
    __m256i high = {0}, low = (__m256i)four_digits(magnitude);
    if (!is_under_10000) {
        const words four = scale(magnitude, (words){0} + 0xd1b71759, 45);
        length -= (value > 9999) + (value > 99999) + (value > 999999);
        high = (__m256i)four_digits(four);
        low = (__m256i)four_digits(last_four(magnitude, four));
    }
    const __m256i surplus = (__m256i)(64 - 8 * length), sign = (__m256i)(negative & ('0' - '-')),
                  none = {0};
    store_four(texts, _mm256_unpacklo_epi32(high, low), _mm256_unpacklo_epi32(surplus, none),
               _mm256_unpacklo_epi32(sign, none));
    store_four(texts + 2, _mm256_unpackhi_epi32(high, low), _mm256_unpackhi_epi32(surplus, none),
               _mm256_unpackhi_epi32(sign, none));
    return length & (magnitude < 10000000);
}

/* The method of print_number.c, for floats of mantissa / 2^halvings with at most 40 halvings. Times
 * 10^places, the gap between two of them is from 1 to 10, and exact in 28 bits after the point. */
XR_AVX2 static inline words shortest(words mantissa, ints halvings, ints places)
{
    const ints powers_of_25 = {1, 25, 625, 15625, 390625, 9765625, 244140625};
    const ints even =
        (ints)_mm256_permutevar8x32_epi32((__m256i)powers_of_25, (__m256i)(places >> 1));
    const words gap = (words)(even + (4 * even & -(places & 1))) << (28 + places - halvings);
    const words below = scale(mantissa, gap, 28);
    const words fraction = mantissa * gap & 0xfffffff;
    const words tens = scale(below, (words){0} + 0xcccccccd, 35) * 10;
    const words past_ten = (below - tens) << 28 | fraction;
    const ints nearest = (ints)below - ((ints)(fraction + (below & 1)) > 1 << 27);
    return (words)choose(past_ten <= gap / 2, (ints)tens,
                         choose((10U << 28) - past_ten <= gap / 2, (ints)tens + 10, nearest));
}

XR_AVX2 static inline ints print_floats(xr_number_text *texts, ints bits)
{
    const int32_t one = 0x3f800000, least = 0x3727c5ac /* 1e-5 */, limit = 0x4b800000 /* 2^24 */;
    const ints negative = bits < 0, given = bits & INT32_MAX, zero = given == 0;
    const ints usual = (given >= least) & (given < limit);
    const ints magnitude = choose(usual, given, (ints){0} + one);
    const ints halvings = 150 - (magnitude >> 23);
    const ints places = (halvings * 1233 + 4095) >> 12; /* 1233 / 4096 is log10(2) */
    ints value = (ints)shortest((words)((magnitude & 0x7fffff) | 0x800000), halvings, places);

    const ints under_nine = value < 100000000, under_eight = value < 10000000;
    value *= 1 + (under_nine & 9) + (under_eight & 90);
    const ints exponent = 8 - places + under_nine + under_eight;
    const digits nine = nine_digits((words)(value & ~zero));
    lay_out(texts, nine, 2 * (UNITS_PATTERN + exponent) - negative);

    const ints count =
        choose(nine.i != 0, (ints){0} + 9,
               choose(nine.efgh != 0, 4 + significant(nine.efgh), significant(nine.abcd)));
    const ints length =
        choose(count > exponent + 1, count + 1 - (exponent & (exponent < 0)), exponent + 1);
    return (length - negative) & (usual | zero);
}

typedef enum { FLOATS, INTEGERS, SMALL_INTEGERS } number_kind;

XR_AVX2 __attribute__((always_inline)) static inline bool
print_column(const xr_column_to_print *batch, xr_number_text *texts, uint32_t *lengths,
             number_kind kind)
{
    const xr_column_to_print own = *batch;
    const size_t stride = own.stride;
    ints left = {0};
    for (size_t done = 0; done < own.count; done += XR_NUMBERS_AT_ONCE) {
        const uint8_t *const at = own.first + done * stride;
        const words loaded = {xr_u32(at),
                              xr_u32(at + stride),
                              xr_u32(at + 2 * stride),
                              xr_u32(at + 3 * stride),
                              xr_u32(at + 4 * stride),
                              xr_u32(at + 5 * stride),
                              xr_u32(at + 6 * stride),
                              xr_u32(at + 7 * stride)};
        ints length;
        if (kind == FLOATS) {
            length = print_floats(texts + done, (ints)loaded);
        } else {
            const words top = loaded << (32 - own.shift - own.bits);
            const ints negative = ((ints)top < 0) & -(int32_t)own.is_signed;
            const words magnitude = ((top ^ (words)negative) >> (32 - own.bits)) - (words)negative;
            length = print_integers(texts + done, magnitude, negative, kind == SMALL_INTEGERS);
        }
        memcpy(lengths + done, &length, sizeof length);
        left |= length == 0;
    }
    return _mm256_movemask_epi8((__m256i)left) != 0;
}

/* Here and below, constant arguments make the compiler build a loop for each common case. */
XR_AVX2 bool xr_print_column(const xr_column_to_print *batch, xr_number_text *texts,
                             uint32_t *lengths)
{
    if (batch->is_float)
        return print_column(batch, texts, lengths, FLOATS);
    return batch->bits <= 13 ? print_column(batch, texts, lengths, SMALL_INTEGERS)
                             : print_column(batch, texts, lengths, INTEGERS);
}

XR_AVX2 __attribute__((always_inline)) static inline char *
join(char *at, xr_bytes head, xr_printed_columns all, size_t head_steps, size_t width)
{
    __m256i start[XR_LONGEST_JOINED_HEAD / 32];
    memcpy(start, head.data, 32 * head_steps);
    for (size_t line = 0; line < all.lines; line++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < head_steps; i++)
            _mm256_storeu_si256((void *)(at + 32 * i), start[i]);
        at += head.size;
#pragma GCC unroll 4
        for (size_t column = 0, cell = line; column < width; column++, cell += all.step) {
            *at = '\t';
            memcpy(at + 1, &all.texts[cell], sizeof(xr_number_text));
            at += all.lengths[cell] + (size_t)1;
        }
        *at++ = '\n';
    }
    return at;
}

XR_AVX2 __attribute__((always_inline)) static inline char *
join_by_width(char *at, xr_bytes head, xr_printed_columns all, size_t head_steps)
{
    return all.width == 3   ? join(at, head, all, head_steps, 3)
           : all.width == 4 ? join(at, head, all, head_steps, 4)
                            : join(at, head, all, head_steps, all.width);
}

XR_AVX2 char *xr_join_columns(char *at, xr_bytes head, const xr_printed_columns *columns)
{
    return head.size <= 64   ? join_by_width(at, head, *columns, 2)
           : head.size <= 96 ? join_by_width(at, head, *columns, 3)
           : head.size <= 160
               ? join_by_width(at, head, *columns, 5)
               : join(at, head, *columns, XR_LONGEST_JOINED_HEAD / 32, columns->width);
}

#else

bool xr_print_column(const xr_column_to_print *batch, xr_number_text *texts, uint32_t *lengths)
{
    (void)texts;
    memset(lengths, 0, batch->count * sizeof *lengths);
    return true;
}

char *xr_join_columns(char *at, xr_bytes head, const xr_printed_columns *columns)
{
    (void)head, (void)columns;
    return at;
}

#endif
