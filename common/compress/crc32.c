#include "compress/crc32.h"

/* A CRC is linear, so the entries for the eight single bits give a whole table. */
#define BITS1(x, a) (x), (x) ^ (a)
#define BITS2(x, a, b) BITS1(x, a), BITS1((x) ^ (b), a)
#define BITS4(x, a, b, c, d)                                                                       \
    BITS2(x, a, b), BITS2((x) ^ (c), a, b), BITS2((x) ^ (d), a, b), BITS2((x) ^ (c) ^ (d), a, b)
#define BITS6(x, e, f, ...)                                                                        \
    BITS4(x, __VA_ARGS__), BITS4((x) ^ (e), __VA_ARGS__), BITS4((x) ^ (f), __VA_ARGS__),           \
        BITS4((x) ^ (e) ^ (f), __VA_ARGS__)
#define BYTE(a, b, c, d, e, f, g, h)                                                               \
    BITS6(0, e, f, a, b, c, d), BITS6(g, e, f, a, b, c, d), BITS6(h, e, f, a, b, c, d),            \
        BITS6((g) ^ (h), e, f, a, b, c, d)

/* tables[n][b] is the remainder of byte b followed by n zero bytes. */
static const uint32_t tables[8][256] = {
    {BYTE(0x77073096U, 0xee0e612cU, 0x076dc419U, 0x0edb8832U, 0x1db71064U, 0x3b6e20c8U, 0x76dc4190U,
          0xedb88320U)},
    {BYTE(0x191b3141U, 0x32366282U, 0x646cc504U, 0xc8d98a08U, 0x4ac21251U, 0x958424a2U, 0xf0794f05U,
          0x3b83984bU)},
    {BYTE(0x01c26a37U, 0x0384d46eU, 0x0709a8dcU, 0x0e1351b8U, 0x1c26a370U, 0x384d46e0U, 0x709a8dc0U,
          0xe1351b80U)},
    {BYTE(0xb8bc6765U, 0xaa09c88bU, 0x8f629757U, 0xc5b428efU, 0x5019579fU, 0xa032af3eU, 0x9b14583dU,
          0xed59b63bU)},
    {BYTE(0x3d6029b0U, 0x7ac05360U, 0xf580a6c0U, 0x30704bc1U, 0x60e09782U, 0xc1c12f04U, 0x58f35849U,
          0xb1e6b092U)},
    {BYTE(0xcb5cd3a5U, 0x4dc8a10bU, 0x9b914216U, 0xec53826dU, 0x03d6029bU, 0x07ac0536U, 0x0f580a6cU,
          0x1eb014d8U)},
    {BYTE(0xa6770bb4U, 0x979f1129U, 0xf44f2413U, 0x33ef4e67U, 0x67de9cceU, 0xcfbd399cU, 0x440b7579U,
          0x8816eaf2U)},
    {BYTE(0xccaa009eU, 0x4225077dU, 0x844a0efaU, 0xd3e51bb5U, 0x7cbb312bU, 0xf9766256U, 0x299dc2edU,
          0x533b85daU)},
};

static uint32_t by_tables(uint32_t crc, xr_bytes bytes)
{
    size_t done = 0;
    for (; bytes.size - done >= 8; done += 8) {
        const uint64_t word = xr_u64(bytes.data + done) ^ crc;
        crc = tables[7][word & 0xff] ^ tables[6][word >> 8 & 0xff] ^ tables[5][word >> 16 & 0xff] ^
              tables[4][word >> 24 & 0xff] ^ tables[3][word >> 32 & 0xff] ^
              tables[2][word >> 40 & 0xff] ^ tables[1][word >> 48 & 0xff] ^ tables[0][word >> 56];
    }
    for (; done < bytes.size; done++)
        crc = tables[0][(crc ^ bytes.data[done]) & 0xff] ^ crc >> 8;
    return crc;
}

#ifdef __x86_64__
#include <immintrin.h>

#define PCLMUL __attribute__((target("pclmul")))

/* Folds 16 bytes onto those at `later`, by multiplying their halves with two remainders. */
PCLMUL static inline __m128i fold(__m128i sum, __m128i remainders, __m128i later)
{
    return later ^ _mm_clmulepi64_si128(sum, remainders, 0x00) ^
           _mm_clmulepi64_si128(sum, remainders, 0x11);
}

static inline __m128i load(const uint8_t *at)
{
    return _mm_loadu_si128((const void *)at);
}

/* What is left after all folding has the same CRC as the whole. Four sums at once hide the time
 * that a multiplication takes. */
PCLMUL static uint32_t by_folding(uint32_t crc, xr_bytes bytes)
{
    const __m128i by_16 = _mm_set_epi64x(0xccaa009e, 0x1751997d0);  /* of x^96 and x^160 */
    const __m128i by_64 = _mm_set_epi64x(0x1c6e41596, 0x154442bd4); /* of x^480 and x^544 */
    const uint8_t *const at = bytes.data;
    __m128i sum = load(at) ^ _mm_set_epi64x(0, crc);
    size_t done = 16;
    if (bytes.size >= 128) {
        __m128i b = load(at + 16), c = load(at + 32), d = load(at + 48);
        for (done = 64; bytes.size - done >= 64; done += 64) {
            sum = fold(sum, by_64, load(at + done));
            b = fold(b, by_64, load(at + done + 16));
            c = fold(c, by_64, load(at + done + 32));
            d = fold(d, by_64, load(at + done + 48));
        }
        sum = fold(fold(fold(sum, by_16, b), by_16, c), by_16, d);
    }
    for (; bytes.size - done >= 16; done += 16)
        sum = fold(sum, by_16, load(at + done));
    uint8_t left[sizeof sum];
    _mm_storeu_si128((void *)left, sum);
    return by_tables(by_tables(0, (xr_bytes){left, sizeof left}),
                     (xr_bytes){bytes.data + done, bytes.size - done});
}
#endif

uint32_t xr_crc32(uint32_t crc, xr_bytes bytes)
{
#ifdef __x86_64__
    if (bytes.size >= 32 && __builtin_cpu_supports("pclmul"))
        return ~by_folding(~crc, bytes);
#endif
    return ~by_tables(~crc, bytes);
}
