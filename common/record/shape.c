#include "record/shape.h"

#include <stdlib.h>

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
    char *const suffix = word + strcspn(word, ":=|");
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

static void take_word(parser *state, char *word)
{
    xr_shape *const shape = state->shape;
    const int32_t type = xr_word_index("u8,s8,u16,s16,u32,s32,u64,s64,f32", xr_text_of(word));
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
    char *copy = xr_copy(arena, spec, size);
    *shape = (xr_shape){.spec = spec, .columns = columns};
    parser state = {.shape = shape, .columns = columns, .next_word = pieces};
    char *rest = NULL;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        take_word(&state, word);
    if (shape->width == 0)
        add_column(&state, copy + size);
    return shape;
}

const xr_shape *xr_shape_of(xr_shapes *cache, xr_arena *arena, const char *spec)
{
    const size_t first = (size_t)((uintptr_t)spec * 0x9e3779b97f4a7c15U >> 56);
    const xr_shape **slot = &cache->slots[first];
    for (size_t i = 0; i < 4; i++) {
        slot = &cache->slots[(first + i) % XR_COUNT(cache->slots)];
        if (!*slot)
            break;
        if ((*slot)->spec == spec)
            return *slot;
    }
    *slot = parse(arena, spec);
    return *slot;
}

const xr_column *xr_column_named(const xr_shape *shape, const char *name)
{
    for (size_t i = 0; i < shape->width; i++)
        if (strcmp(shape->columns[i].name, name) == 0)
            return &shape->columns[i];
    return NULL;
}
