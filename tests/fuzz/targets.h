/* One function for each parser, run by libFuzzer (fuzzer.c) and by the seeded test (mutate.c).
 * A target aborts if something that must hold does not. */
#ifndef XR_TESTS_TARGETS_H
#define XR_TESTS_TARGETS_H

#include "base/arena.h"
#include "base/bytes.h"

typedef void fuzz_target(xr_bytes input, xr_arena *arena);

/* Exits if there is none. */
fuzz_target *target_named(const char *name);
void must(bool holds, const char *claim, const char *detail);

fuzz_target fuzz_layout, fuzz_records, fuzz_lzhuf, fuzz_lzo, fuzz_dds, fuzz_archive, fuzz_scene,
    fuzz_script, fuzz_obj, fuzz_gltf, fuzz_png, fuzz_tga, fuzz_jpeg, fuzz_config, fuzz_text;

#endif
