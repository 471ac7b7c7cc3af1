#include "record/outline.h"

#include "record/source.h"

uint64_t xr_mix_hashes(uint64_t a, uint64_t b)
{
    uint64_t hash = (a + 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U;
    hash = (hash ^ hash >> 32 ^ b) * 0x94d049bb133111ebU;
    return hash ^ hash >> 29;
}

static uint64_t hash_bytes(uint64_t hash, xr_bytes bytes)
{
    size_t at = 0;
    for (; at + sizeof hash <= bytes.size; at += sizeof hash)
        hash = xr_mix_hashes(hash, xr_u64(bytes.data + at));
    uint64_t rest = 0;
    for (; at < bytes.size; at++)
        rest = rest << 8 | bytes.data[at];
    return xr_mix_hashes(hash + bytes.size, rest);
}

static xr_bytes bytes_of(const char *text)
{
    return (xr_bytes){(const uint8_t *)text, strlen(text)};
}

xr_named *xr_names_add_number(xr_names *names, uint64_t number)
{
    char digits[2 * sizeof number + 1] = "";
    for (size_t i = 0; number > 0; number >>= 4)
        digits[i++] = (char)('a' + (number & 15));
    const bool is_known = xr_names_find(names, digits) != NULL;
    return xr_names_add(names, is_known ? digits : xr_copy(names->arena, digits, strlen(digits)));
}

xr_bytes xr_value_bytes(const xr_node *record)
{
    if (record->kind >= XR_STRING)
        return bytes_of(record->text);
    if (record->kind == XR_RAW)
        return (xr_bytes){record->data, record->count};
    return (xr_bytes){record->data, xr_size_of_rows(record->shape, record->data, record->count)};
}

static bool is_about_dump(const xr_node *node)
{
    return node->kind == XR_WORDS &&
           xr_word_index(XR_DUMPED_INDEX ",damaged,source", xr_text_of(node->key)) >= 0;
}

static bool is_position(const char *label, size_t position)
{
    char digits[sizeof "18446744073709551615"];
    return label[0] >= '0' && label[0] <= '9' &&
           snprintf(digits, sizeof digits, "%zu", position) > 0 && strcmp(label, digits) == 0;
}

static void fill(xr_arena *arena, xr_item *item, bool has_only_names)
{
    const xr_node *const node = item->node;
    item->hash = hash_bytes(node->kind == XR_BRANCH, bytes_of(item->name));
    if (node->kind != XR_BRANCH) {
        item->name_hash = item->hash;
        item->hash = hash_bytes(item->hash, xr_value_bytes(node));
        return;
    }
    for (const char *letter = item->name; *letter; letter++)
        item->name_hash = xr_mix_hashes(item->name_hash, xr_fold((uint8_t)*letter));
    for (const xr_node *child = node->first; child; child = child->next)
        item->count += !is_about_dump(child);
    xr_item *next = XR_NEW(arena, xr_item, item->count);
    item->children = next;
    size_t position = 0;
    for (const xr_node *child = node->first; child; child = child->next) {
        if (is_about_dump(child))
            continue;
        const bool is_numbered =
            child->kind == XR_BRANCH && is_position(child->key, position++) && !has_only_names;
        *next = (xr_item){child, .name = is_numbered ? xr_get_string(child, "name") : child->key};
        fill(arena, next, has_only_names);
        item->hash = xr_mix_hashes(item->hash, next++->hash);
    }
}

const xr_item *xr_outline(xr_arena *arena, const xr_node *root, bool has_only_names)
{
    xr_item *const item = XR_NEW(arena, xr_item, 1);
    *item = (xr_item){root, .name = root->key};
    fill(arena, item, has_only_names);
    return item;
}

bool xr_same_values(const xr_node *a, const xr_node *b)
{
    const bool has_shape = a->kind == XR_FIELD || a->kind == XR_TABLE;
    return a->kind == b->kind && (!has_shape || xr_same_shape(a->shape, b->shape)) &&
           xr_same_bytes(xr_value_bytes(a), xr_value_bytes(b));
}

bool xr_same_item(const xr_item *a, const xr_item *b)
{
    if (!a || !b)
        return a == b;
    if (a->hash != b->hash || a->count != b->count || a->node->kind != b->node->kind ||
        strcmp(a->name, b->name) != 0)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!xr_same_item(&a->children[i], &b->children[i]))
            return false;
    return xr_is_branch_item(a) || xr_same_values(a->node, b->node);
}
