#include "scene/entity.h"

#include "base/print_number.h"

/* All the elements of one name, in whichever objects. */
typedef struct {
    xr_scene_entry entry;
    size_t count;
    xr_scene_entity *first; /* NULL after its deletion, until the next search */
} namesakes;

const char *xr_scene_kind_name(xr_scene_kind kind)
{
    static const char *const names[] = {"scene",   "vertex", "plane",     "line",
                                        "element", "object", "animation", "script"};
    return names[kind];
}

void xr_scene_release(xr_scene_entity *entity)
{
    if (--entity->references > 0)
        return;
    xr_scene_drop_text(&entity->entry.name);
    xr_heap_free(entity);
}

xr_scene_entity *xr_scene_find_point(xr_scene_entity *object, xr_text name)
{
    xr_scene_entity *point = xr_scene_find(object, XR_SCENE_VERTEX, name);
    if (!point)
        point = xr_scene_find(object, XR_SCENE_ELEMENT, name);
    return point || !xr_scene_same_name(xr_scene_name(object), name) ? point : object;
}

bool xr_scene_note_element(xr_scene *scene, xr_scene_entity *element, xr_error *error)
{
    namesakes *const all = xr_scene_find_or_insert(&scene->host->heap, &scene->element_names, 0,
                                                   xr_scene_name(element), sizeof *all, error);
    if (all &&
        (all->count++ == 0 || (all->first && element->home->serial < all->first->home->serial)))
        all->first = element;
    return all != NULL;
}

void xr_scene_forget_element(xr_scene *scene, const xr_scene_entity *element)
{
    namesakes *const all = xr_scene_look_up(&scene->element_names, 0, xr_scene_name(element));
    if (all && all->first == element)
        all->first = NULL;
    if (all && --all->count == 0)
        xr_scene_discard(&scene->element_names, &all->entry);
}

xr_scene_entity *xr_scene_find_element(xr_scene *scene, xr_text name)
{
    namesakes *const all = xr_scene_look_up(&scene->element_names, 0, name);
    for (const xr_scene_entity *object = xr_scene_first(&scene->root, XR_SCENE_OBJECT);
         all && !all->first && object; object = object->next) {
        all->first = xr_scene_find(object, XR_SCENE_ELEMENT, name);
        scene->host->heap.work += XR_SCENE_LOOK_UP_WORK + name.size;
    }
    return all ? all->first : NULL;
}

xr_scene_entity *xr_scene_next_container(const xr_scene_entity *container,
                                         const xr_scene_entity *top)
{
    if (xr_scene_first(container, XR_SCENE_ELEMENT))
        return xr_scene_first(container, XR_SCENE_ELEMENT);
    while (container != top && !container->next)
        container = container->owner;
    return container == top ? NULL : container->next;
}

/* The rest of this file finds the smallest unused number for a name such as V 3, without trying all
 * the used ones each time. */

enum { MOST_DIGITS = 9 };

/* What is known about one stem. Every unused number up to `taken` is in `freed`, which may also
 * hold numbers that have been used again. */
typedef struct {
    xr_scene_entry entry;
    uint32_t taken;
    uint32_t *freed; /* a binary heap, the smallest first */
    size_t count, capacity;
} numbering;

static void push(numbering *known, uint32_t number)
{
    size_t at = known->count++;
    for (; at > 0 && known->freed[(at - 1) / 2] > number; at = (at - 1) / 2)
        known->freed[at] = known->freed[(at - 1) / 2];
    known->freed[at] = number;
}

static void pop(numbering *known)
{
    uint32_t *const freed = known->freed;
    const uint32_t last = freed[--known->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < known->count; at = child) {
        child += child + 1 < known->count && freed[child + 1] < freed[child];
        if (freed[child] >= last)
            break;
        freed[at] = freed[child];
    }
    freed[at] = last;
}

/* `freed`, which is empty here, grows in advance, because deleting an entity must not fail. */
static bool count_as_taken(xr_heap *heap, numbering *known, xr_error *error)
{
    if (known->taken >= known->capacity) {
        const size_t capacity = 2 * ((size_t)known->taken + 1);
        uint32_t *const freed = xr_heap_alloc(heap, capacity * sizeof *freed, error);
        if (!freed)
            return false;
        xr_heap_free(known->freed);
        known->freed = freed;
        known->capacity = capacity;
    }
    known->taken++;
    return true;
}

bool xr_scene_unused_name(xr_heap *heap, xr_scene_entity *home, xr_scene_kind kind, xr_text stem,
                          xr_scene_text *name, xr_error *error)
{
    numbering *const known =
        xr_scene_find_or_insert(heap, &home->numberings, kind, stem, sizeof *known, error);
    xr_buffer trial = {0};
    bool done = false;
    xr_put(&trial, stem.data, stem.size);
    while (known) {
        trial.size = stem.size;
        xr_put_integer(&trial, known->count > 0 ? known->freed[0] : known->taken + 1);
        const xr_text text = {(const char *)trial.data, trial.size};
        heap->work += XR_SCENE_LOOK_UP_WORK + text.size;
        if (!xr_scene_find(home, kind, text)) {
            done = xr_scene_append(heap, name, text, error);
            break;
        }
        if (known->count > 0)
            pop(known);
        else if (!count_as_taken(heap, known, error))
            break;
    }
    xr_buffer_free(&trial);
    return done;
}

/* A stem may end in digits, so `a12` is number 2 of `a1` as well as number 12 of `a`. */
void xr_scene_remove_name(xr_scene_entity *entity)
{
    xr_scene_remove(&entity->home->names, &entity->entry);
    xr_text stem = xr_scene_name(entity);
    uint32_t number = 0;
    for (uint32_t digits = 0, unit = 1; digits < MOST_DIGITS && stem.size > 0;
         digits++, unit *= 10) {
        const uint32_t digit = (uint32_t)(uint8_t)stem.data[--stem.size] - '0';
        if (digit > 9)
            return;
        number += digit * unit;
        numbering *const known =
            digit > 0 ? xr_scene_look_up(&entity->home->numberings, entity->kind, stem) : NULL;
        if (!known || number > known->taken)
            continue;
        if (known->count < known->capacity) {
            push(known, number);
        } else { /* `freed` is full of duplicates, so start counting from 1 again */
            known->taken = 0;
            known->count = 0;
        }
    }
}

static void free_numbering(void *known)
{
    xr_heap_free(((numbering *)known)->freed);
}

void xr_scene_clear_names(xr_scene_entity *home)
{
    xr_scene_clear_index(&home->names, NULL);
    xr_scene_clear_index(&home->numberings, free_numbering);
}
