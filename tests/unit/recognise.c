/* Each format's recogniser, on the smallest bytes that it takes and on their nearest neighbours. */
#include "formats/format_table.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

/* Bytes are written as words. `N` is a u32, `sN` a u16, `bN` a byte, `fN` a float, `zN` is N zero
 * bytes and `aN` is N letters. `[` and `]` enclose bytes that are stored after their size. */
static xr_buffer spell(const char *words)
{
    xr_buffer out = {0};
    size_t starts[4] = {0}, depth = 0;
    for (const char *at = words; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
        const uint32_t number = (uint32_t)strtoul(at + (*at > '9'), NULL, 0);
        if (*at == '[') {
            xr_put_u32(&out, 0);
            starts[depth++] = out.size;
        } else if (*at == ']') {
            const size_t start = starts[--depth];
            ck_assert_ptr_nonnull(out.data);
            xr_set_u32(out.data + start - 4, (uint32_t)(out.size - start));
        } else if (*at == 'f') {
            xr_put(&out, &(float){strtof(at + 1, NULL)}, sizeof(float));
        } else if (*at == 'z' || *at == 'a') {
            for (uint32_t i = 0; i < number; i++)
                xr_put_byte(&out, *at == 'a' ? 'a' : 0);
        } else {
            xr_put(&out, &number, *at == 'b' ? 1 : *at == 's' ? 2 : 4);
        }
    }
    return out;
}

typedef struct {
    bool is_taken;
    const char *words;
} sample;

static void check_samples(const xr_signature *format, const sample *samples)
{
    for (; samples->words; samples++) {
        xr_buffer bytes = spell(samples->words);
        const bool is_taken = format->recognise(xr_contents(&bytes));
        xr_buffer_free(&bytes);
        ck_assert_msg(is_taken == samples->is_taken, "%s: %s", format->name, samples->words);
    }
}

#define SAMPLES(name, ...) check_samples(&xr_##name##_signature, (const sample[]){__VA_ARGS__, {0}})
#define YES(words)                                                                                 \
    {                                                                                              \
        true, words                                                                                \
    }
#define NO(words)                                                                                  \
    {                                                                                              \
        false, words                                                                               \
    }

START_TEST(levels)
{
    SAMPLES(level, YES("1 [ 4 ] 2 [ ] 3 [ ]"), YES("1 [ 14 ] 2 [ ] 3 [ ]"),
            YES("1 [ 5 z124 ] 2 [ ] 3 [ ]"), NO("1 [ 3 ] 2 [ ] 3 [ ]"), NO("1 [ 15 ] 2 [ ] 3 [ ]"),
            NO("1 [ 14 b0 ] 2 [ ] 3 [ ]"), NO("1 [ 14 ] 2 [ ] 4 [ ]"), NO("1 [ 14 ] 3 [ ]"));
    SAMPLES(geom, YES("1 [ 5 ] 9 [ ]"), YES("1 [ s14 s200 ] 9 [ ] 4 [ ]"), NO("1 [ 4 ] 9 [ ]"),
            NO("1 [ 15 ] 9 [ ]"), NO("1 [ 14 ] 10 [ ]"), NO("1 [ 14 ] 9 [ ] 3 [ ]"));
    SAMPLES(details, YES("0 [ 2 z20 ] 1 [ ] 2 [ ]"), YES("2 [ ] 1 [ ] 0 [ 3 z20 ]"),
            NO("0 [ 4 z20 ] 1 [ ] 2 [ ]"), NO("0 [ 3 z21 ] 1 [ ] 2 [ ]"), NO("0 [ 3 z20 ] 2 [ ]"),
            NO("0 [ 3 z20 ] 1 [ ]"));
    SAMPLES(cform, YES("4 0 0 z24"), YES("4 3 2 z24 z36 z32"), YES("2 3 2 z24 z36 z64"),
            YES("3 0 1 z24 z32"), YES("0 [ 4 1 0 z24 z12 ] 1 [ ]"), NO("1 0 0 z24"),
            NO("5 0 0 z24"), NO("4 0 1 z24 z32"), NO("4 0 0 z25"), NO("4 0 0 z23"));
    SAMPLES(hom, YES("0 [ 0 ] 1 [ ]"), YES("0 [ 0 ] 1 [ a36 1 a36 0 a36 1 ]"),
            NO("0 [ 0 ] 1 [ z36 2 ]"), NO("0 [ 0 ] 1 [ z76 2 ]"), NO("0 [ 1 ] 1 [ ]"),
            NO("0 [ 0 ] 1 [ z44 ]"), NO("0 [ 0 ] 1 [ z40 ] b0"), NO("0 [ 0 ] 2 [ ]"));
    SAMPLES(som, YES("0 [ 0 ] 1 [ a36 1 f0.5 a36 0 f0.5 ]"), NO("0 [ 0 ] 1 [ z40 ]"),
            NO("0 [ 0 ] 1 [ z80 2 0 ]"));
    SAMPLES(err, YES("0 [ 0 ] 1 [ 0 ] 2 [ 0 ]"), YES("0 [ 1 z12 ] 1 [ 2 z48 ] 2 [ 3 z108 ]"),
            YES("10 [ ] 11 [ 2 z64 ] 12 [ 1 z44 ]"), NO("0 [ 1 ] 1 [ 0 ] 2 [ 0 ]"),
            NO("0 [ 0 ] 1 [ 1 ] 2 [ 0 ]"), NO("0 [ 0 ] 1 [ 0 ] 2 [ ]"),
            NO("10 [ ] 11 [ 1 z24 ] 12 [ 0 ]"), NO("10 [ ] 11 [ 0 ] 12 [ 1 z36 ]"));
}
END_TEST

START_TEST(models)
{
    SAMPLES(ogf, YES("1 [ b4 z43 ]"), YES("7 [ z3 ] 0x80000001 [ 3 ]"), NO("1 [ 4 ]"),
            NO("1 [ b3 z43 ]"), NO("1 [ b5 z43 ]"), NO("1 [ b4 z44 ]"));
    SAMPLES(bones, YES("0 [ 2 [ ] 5 [ ] ]"), NO("1 [ ] 0 [ 2 [ ] 5 [ ] ]"), NO("0 [ 5 [ ] 2 [ ] ]"),
            NO("0 [ 2 [ ] 6 [ ] ]"));
    SAMPLES(dm, YES("a1 b0 b0 a12 0 0"), YES("b0 a1 b0 a12 2 3 z46"), NO("b0 b0 a12 0 0"),
            NO("a1 b0 b0 a12 2 3 z47"), NO("a1 b0 b0 a12 0 z3"), YES("a1024 b0 a1024 b0 a12 0 0"),
            NO("a1025 b0 a1 b0 a12 0 0"));
    SAMPLES(omf, YES("14 [ ]"), YES("0x8000000f [ ]"), NO("16 [ ]"), NO("14 z3"));
    SAMPLES(dds, YES("0x20534444 z124"), NO("0x20534444 z123"), NO("0x21534444 z124"));
}
END_TEST

/* The count, then the first motion: its name, frames, rate and version. A motion takes 32 bytes. */
START_TEST(lists_of_source_motions)
{
    SAMPLES(skls, YES("0"), NO("1"), NO("z3"), NO("z5"), NO("0 a1 b0 0 9 f30 s6 z12"),
            YES("1 a1 b0 0 9 f30 s6 z12"), NO("1 a1 b0 0 9 f30 s6 z11"),
            NO("2 a1 b0 0 9 f30 s6 z43"), YES("2 a1 b0 0 9 f30 s6 z44"),
            YES("1 a1 b0 0 9 f0.01 s4 z12"), NO("1 a1 b0 0 9 f0.009 s4 z12"),
            YES("1 a1 b0 0 9 f1000 s7 z12"), NO("1 a1 b0 0 9 f1000.5 s7 z12"),
            NO("1 a1 b0 0 9 f30 s3 z12"), NO("1 a1 b0 0 9 f30 s8 z12"),
            YES("1 a1024 b0 0 9 f30 s6"), NO("1 a1025 b0 0 9 f30 s6"), NO("1 a20 b0 0 9 f30 b6"),
            NO("1 [ z6 f30 s6 z21 ]"));
}
END_TEST

START_TEST(editor_scenes)
{
    SAMPLES(part, YES("0x7000 [ ]"), YES("0x8000 [ ]"), YES("0x800f [ ]"), NO("0x8010 [ ]"),
            NO("0x7fff [ ]"), NO("1 [ ] 0x7000 [ ]"));
    /* A list of chunks is searched only as far as its 256th. */
    SAMPLES(selection, YES("z2040 0x9df3 [ ]"), NO("z2048 0x9df3 [ ]"));
    SAMPLES(group, YES("1 [ a3 ] 2 [ a9 ] 0xf907 [ ]"), NO("1 [ 0xf907 [ ] ]"),
            NO("1 [ a9 ] 0xf907 z3"));
}
END_TEST

static bool takes_text(const xr_signature *format, const char *text)
{
    return format->recognise((xr_bytes){(const uint8_t *)text, strlen(text)});
}

START_TEST(text)
{
    ck_assert(takes_text(&xr_part_signature, "; a\n\n  [a]\n[GUID]\n"));
    ck_assert(takes_text(&xr_part_signature, "[guid]"));
    ck_assert(!takes_text(&xr_part_signature, "[guids]\n"));
    ck_assert(!takes_text(&xr_part_signature, "a = b\n[guid]\n"));
    ck_assert(!takes_text(&xr_part_signature, "; [guid]\n"));
    ck_assert(takes_text(&xr_selection_signature, "[a]\n[level_options]\n"));
    ck_assert(takes_text(&xr_scene_signature, "// a\n\"b\"\nO(c)"));
    ck_assert(takes_text(&xr_scene_signature, "K(c)\"\""));
    ck_assert(takes_text(&xr_scene_signature, "\"only a remark\""));
    ck_assert(!takes_text(&xr_scene_signature, "// only a comment\n"));
    ck_assert(!takes_text(&xr_scene_signature, "E(c)"));
    ck_assert(!takes_text(&xr_scene_signature, "X(1)"));
}
END_TEST

static const char *identified(const char *words, const char *path)
{
    xr_buffer bytes = spell(words);
    const char *const name = xr_identify(xr_contents(&bytes), path)->name;
    xr_buffer_free(&bytes);
    return name;
}

START_TEST(the_name_decides_where_the_bytes_do_not)
{
    ck_assert_str_eq(identified("0 [ 0 ] 1 [ ]", NULL), "hom");
    ck_assert_str_eq(identified("0 [ 0 ] 1 [ ]", "a/level.SOM"), "som");
    ck_assert_str_eq(identified("14 [ ]", "a.ogf"), "omf");
    ck_assert_str_eq(identified("a3", "a/level"), "level");
    ck_assert_str_eq(identified("a3", "a.part9"), "part");
    ck_assert_str_eq(identified("a3", "a.geomx"), "geom");
    ck_assert_str_eq(identified("77 [ ]", "a"), "chunks");
    ck_assert_str_eq(identified("77 [ ] b1", "a"), "raw");
    ck_assert_str_eq(identified("z16", "a"), "raw");
}
END_TEST

SUITE("recognise", levels, models, lists_of_source_motions, editor_scenes, text,
      the_name_decides_where_the_bytes_do_not)
