/* Gives a target each file whole, then cut and mutated, the same way on every run.
 * The input that fails is left in `last-input`. Usage: mutate TARGET ROUNDS FILE... */
#include "base/input.h"
#include "base/output.h"
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>

static size_t random_below(uint64_t *state, size_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 32) % limit;
}

static void mutate(uint8_t *data, size_t size, uint64_t *state)
{
    static const uint8_t telling[] = {0, 1, 0x7f, 0x80, 0xff, '\n', '\t', '9', '-', '"'};
    for (size_t left = 1 + random_below(state, 3); left > 0 && size > 0; left--) {
        const size_t at = random_below(state, size), from = random_below(state, size);
        const size_t kind = random_below(state, 3);
        if (kind == 0)
            data[at] ^= (uint8_t)(1 << random_below(state, 8));
        else if (kind == 1)
            data[at] = telling[random_below(state, sizeof telling)];
        else
            memmove(data + at, data + from,
                    xr_min(random_below(state, 16), size - xr_max(at, from)));
    }
}

static void run_rounds(fuzz_target *run, xr_bytes seed, size_t rounds)
{
    uint64_t state = seed.size;
    for (size_t round = 0; round <= rounds; round++) {
        const bool cuts = round % 4 == 1;
        const size_t size = cuts ? random_below(&state, seed.size + 1) : seed.size;
        uint8_t *const data =
            malloc(size ? size : 1); /* no larger, so that a sanitizer sees overruns */
        if (!data)
            abort();
        memcpy(data, seed.data, size);
        if (round > 0 && !cuts)
            mutate(data, size, &state);
        xr_arena arena = {0};
        xr_write_file("last-input", (xr_bytes){data, size}, &(xr_error){0});
        run((xr_bytes){data, size}, &arena);
        xr_arena_free(&arena);
        free(data);
    }
}

int main(int argc, char **argv)
{
    must(argc > 3, "the arguments are right", "TARGET ROUNDS FILE...");
    for (int i = 3; i < argc; i++) {
        xr_arena arena = {0};
        xr_error error = {0};
        xr_bytes seed = {0};
        must(xr_read_file(&arena, argv[i], &seed, &error), "the file can be read", error.text);
        fprintf(stderr, "%s\n", argv[i]);
        run_rounds(target_named(argv[1]), seed, strtoul(argv[2], NULL, 10));
        xr_arena_free(&arena);
    }
    return EXIT_SUCCESS;
}
