#include "compress/adler32.h"

enum {
    MODULUS = 65521,
    LANES = 16,       /* loops of this fixed length become vector instructions */
    MOST_ROWS = 4096, /* of LANES bytes, before a lane's sum of sums might overflow */
};

/* `low` is the sum of the bytes, and `high` the sum of all the values that `low` has had. */
uint32_t xr_adler32(xr_bytes bytes)
{
    uint64_t low = 1, high = 0;
    size_t done = 0;
    while (bytes.size - done >= LANES) {
        const size_t rows = xr_min((bytes.size - done) / LANES, MOST_ROWS);
        uint32_t sums[LANES] = {0}, sums_of_sums[LANES] = {0};
        for (size_t row = 0; row < rows; row++, done += LANES) {
            for (size_t i = 0; i < LANES; i++) {
                sums[i] += bytes.data[done + i];
                sums_of_sums[i] += sums[i];
            }
        }
        high += low * rows * LANES;
        for (size_t i = 0; i < LANES; i++) {
            low += sums[i];
            high += (uint64_t)sums_of_sums[i] * LANES - (uint64_t)sums[i] * i;
        }
        low %= MODULUS;
        high %= MODULUS;
    }
    for (; done < bytes.size; done++) {
        low += bytes.data[done];
        high += low;
    }
    return (uint32_t)((high % MODULUS) << 16 | low % MODULUS);
}
