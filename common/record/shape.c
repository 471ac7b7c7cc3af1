#include "record/shape.h"

#include "base/cleanup.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { LONGEST_LASTING_SPEC = 1024 };

typedef struct {
    xr_shape *shape;
    xr_column *columns;
    xr_text *next_word;
    xr_type type;
    uint32_t offset, shift;
} parser;

static uint32_t number(const char *text)
{
    return (uint32_t)strtoul(text, NULL, 10);
}

static void set_range(xr_column *column)
{
    const size_t bits = column->bits ? column->bits : 8 * xr_type_size(column->type);
    const bool is_signed = column->type % 2 == 1;
    column->most = UINT64_MAX >> (64 - bits + is_signed);
    column->least = is_signed ? -(int64_t)column->most - 1 : 0;
}

static void add_column(parser *state, char *word)
{
    xr_column *const column = &state->columns[state->shape->width++];
    char *suffix = word;
    while (*suffix && *suffix != ':' && *suffix != '=' && *suffix != '|')
        suffix++;
    *column = (xr_column){.name = word, .type = state->type, .offset = state->offset};
    if (*suffix == ':') {
        column->bits = (uint8_t)number(suffix + 1);
        column->shift = (uint8_t)state->shift;
        state->shift = (state->shift + column->bits) % (8 * (uint32_t)xr_type_size(state->type));
    } else if (*suffix) {
        column->words = suffix + 1;
        column->flags = *suffix == '|';
        column->word_list = state->next_word;
        for (xr_text rest = xr_text_of(column->words); rest.data; column->word_count++)
            *state->next_word++ = xr_next_piece(&rest, ',');
    }
    *suffix = '\0';
    set_range(column);
    const uint32_t end = state->offset + (uint32_t)xr_type_size(state->type);
    state->shape->size = (uint32_t)xr_max(state->shape->size, end);
    if (state->shift == 0)
        state->offset = end;
}

static int32_t type_named(const char *word)
{
    static const char names[][4] = {"u8", "s8", "u16", "s16", "u32", "s32", "u64", "s64", "f32"};
    for (int32_t type = XR_U8; type <= XR_F32; type++)
        if (word[0] == names[type][0] && word[1] == names[type][1] &&
            strcmp(word, names[type]) == 0)
            return type;
    return -1;
}

static void take_word(parser *state, char *word)
{
    xr_shape *const shape = state->shape;
    const int32_t type = type_named(word);
    if (type >= 0) {
        state->type = (xr_type)type;
    } else if (word[0] == '@') {
        state->offset = number(word + 1);
        state->shift = strchr(word, '.') ? number(strchr(word, '.') + 1) : 0;
    } else if (word[0] == '*') {
        shape->counted = true;
    } else if (word[0] == '?') {
        shape->short_width = shape->width;
        shape->short_size = shape->size;
        shape->short_offset = state->offset - 1;
        shape->short_value = number(word + 1);
    } else if (strncmp(word, "grid:", 5) == 0) {
        shape->grid = number(word + 5);
    } else {
        add_column(state, word);
    }
}

static const xr_shape *parse(xr_arena *arena, const char *spec)
{
    const size_t size = strlen(spec);
    size_t words = 1, commas = 0;
    for (size_t i = 0; i < size; i++) {
        words += spec[i] == ' ';
        commas += spec[i] == ',';
    }
    xr_shape *shape = XR_NEW(arena, xr_shape, 1);
    xr_column *columns = XR_NEW(arena, xr_column, words);
    xr_text *pieces = XR_NEW(arena, xr_text, words + commas);
    char *copy = memcpy(xr_alloc(arena, size + sizeof(uint64_t), 1), spec, size);
    *shape = (xr_shape){.spec = spec, .columns = columns, .spec_size = (uint32_t)size};
    parser state = {.shape = shape, .columns = columns, .next_word = pieces};
    for (char *word = copy, *end; word < copy + size; word = end + 1) {
        end = memchr(word, ' ', (size_t)(copy + size - word));
        end = end ? end : copy + size;
        *end = '\0';
        if (end > word)
            take_word(&state, word);
    }
    if (shape->width == 0)
        add_column(&state, copy + size);
    return shape;
}

typedef struct {
    const xr_shape *shape;
    /* A spec that is built at run time may give way to another at its address. */
    const char *spec_copy;
} lasting_shape;

static const lasting_shape *parse_to_last(const char *spec)
{
    static xr_mutex lock = XR_NEW_MUTEX;
    static xr_arena arena;
    xr_lock(&lock);
    xr_push_cleanup(xr_release_mutex, &lock);
    lasting_shape *const made = XR_NEW(&arena, lasting_shape, 1);
    *made = (lasting_shape){parse(&arena, spec), xr_copy(&arena, spec, strlen(spec))};
    xr_pop_cleanup();
    return made;
}

/* Parsing its specs would be a tenth of the work on a small file, so most are parsed only once in a
 * program's run. The first spec to want a slot keeps it. */
static const xr_shape *recall_or_parse(xr_arena *arena, const char *spec)
{
    static _Atomic(const lasting_shape *) slots[1024];
    _Atomic(const lasting_shape *) *const slot = &slots[xr_hash_of_spec(spec) >> 54];
    const lasting_shape *known = *slot;
    if (!known && strlen(spec) <= LONGEST_LASTING_SPEC)
        *slot = known = parse_to_last(spec);
    return known && known->shape->spec == spec && strcmp(known->spec_copy, spec) == 0
               ? known->shape
               : parse(arena, spec);
}

const xr_shape *xr_find_or_parse_shape(xr_shapes *cache, xr_arena *arena, const char *spec)
{
    const size_t first = xr_first_slot_of(spec);
    const xr_shape **slot = &cache->slots[first];
    for (size_t i = 0; i < 4; i++) {
        slot = &cache->slots[(first + i) % XR_COUNT(cache->slots)];
        if (!*slot)
            break;
        if ((*slot)->spec == spec)
            return *slot;
    }
    *slot = recall_or_parse(arena, spec);
    return *slot;
}

const xr_column *xr_column_named(const xr_shape *shape, const char *name)
{
    for (size_t i = 0; i < shape->width; i++)
        if (strcmp(shape->columns[i].name, name) == 0)
            return &shape->columns[i];
    return NULL;
}
