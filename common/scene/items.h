/* A scene in memory: a tree of named items. */
#ifndef XR_SCENE_ITEMS_H
#define XR_SCENE_ITEMS_H

#include "scene/index.h"
#include "scene/scene.h"

/* Numbered as the field TIP has them. */
typedef enum {
    XR_SCENE_ROOT,
    XR_SCENE_VERTEX,
    XR_SCENE_PLANE,
    XR_SCENE_LINE,
    XR_SCENE_ELEMENT,
    XR_SCENE_OBJECT,
    XR_SCENE_ANIMATION,
    XR_SCENE_SCRIPT,
    XR_SCENE_KINDS
} xr_scene_kind;

/* The command of each kind. */
#define XR_SCENE_LETTERS " VPLEOKS"

enum { XR_SCENE_VERTEX_COLOURS = 1, XR_SCENE_ONE_COLOUR, XR_SCENE_CORNER_COLOURS };

typedef struct xr_scene_item xr_scene_item;
typedef struct xr_scene_property xr_scene_property;

typedef struct {
    xr_scene_item *first, *last;
    size_t count;
} xr_scene_list;

/* An end or corner. Those on one point are chained, to go when the point goes. */
typedef struct xr_scene_tie xr_scene_tie;
struct xr_scene_tie {
    xr_scene_item *point, *shape;
    xr_scene_tie *next, **link;
};

struct xr_scene_item {
    xr_scene_entry entry; /* in the `names` of its home */
    xr_scene_kind kind;
    uint32_t colour;
    uint8_t mode;
    bool route, deleted;
    uint32_t depth;
    size_t holders;              /* a deleted item keeps its name for as long as it is held */
    uint64_t serial;             /* the order of creation */
    xr_scene_item *owner, *home; /* the home is its object, or else the root */
    xr_scene_item *previous, *next;
    double position[3];
    xr_scene_tie *ties;
    xr_scene_index properties;
    xr_scene_property *oldest, *newest;
    union {
        struct {             /* the root, objects, elements and vertices */
            double world[3]; /* only during a visit */
            double angles[3];
            xr_scene_list lists[4];
            xr_scene_index names, numberings;
        };
        struct { /* lines and planes */
            xr_scene_tie corners[4];
            uint32_t corner_colours[4];
        };
        struct { /* animations and scripts */
            xr_scene_text text, file;
            size_t line, column;
            bool from_file;
        };
    };
};

struct xr_scene {
    xr_scene_host *host;
    xr_scene_item root;
    xr_scene_text remark;
    size_t counts[XR_SCENE_KINDS];
    xr_scene_index element_names; /* of all objects */
};

static inline xr_text xr_scene_name(const xr_scene_item *item)
{
    return xr_scene_view(item->entry.name);
}

static inline bool xr_scene_is_container(const xr_scene_item *item)
{
    return item->kind == XR_SCENE_OBJECT || item->kind == XR_SCENE_ELEMENT;
}

static inline size_t xr_scene_corner_count(const xr_scene_item *item)
{
    return item->kind == XR_SCENE_PLANE ? 4 : item->kind == XR_SCENE_LINE ? 2 : 0;
}

static inline xr_scene_item *xr_scene_object_of(xr_scene_item *item)
{
    return item->kind == XR_SCENE_OBJECT ? item : item->home;
}

/* The root's three kinds share their lists with an object's four. */
static inline size_t xr_scene_list_of(xr_scene_kind kind)
{
    return ((size_t)kind - 1) % 4;
}

static inline xr_scene_list xr_scene_children(const xr_scene_item *owner, xr_scene_kind kind)
{
    return owner->lists[xr_scene_list_of(kind)];
}

static inline xr_scene_item *xr_scene_first(const xr_scene_item *owner, xr_scene_kind kind)
{
    return xr_scene_children(owner, kind).first;
}

/* items.c. What returns an item returns NULL after an error. */

const char *xr_scene_kind_name(xr_scene_kind kind);
xr_scene *xr_scene_new(xr_scene_host *host, xr_error *error);
bool xr_scene_check_name(xr_scene_kind kind, xr_text name, xr_error *error);
/* The name must be free. A line or plane goes to the parent's object, tied to the parent. */
xr_scene_item *xr_scene_add(xr_scene *scene, xr_scene_item *parent, xr_scene_kind kind,
                            xr_text name, xr_error *error);
/* The same, named `stem` and the smallest number that is free. */
xr_scene_item *xr_scene_add_numbered(xr_scene *scene, xr_scene_item *parent, xr_scene_kind kind,
                                     xr_text stem, xr_error *error);
bool xr_scene_rename(xr_scene *scene, xr_scene_item *item, xr_text name, xr_error *error);
void xr_scene_tie_corner(xr_scene_item *shape, size_t corner, xr_scene_item *point);
void xr_scene_set_text(xr_scene_item *stored, xr_scene_text text);
/* Also all under it, and the lines and planes that are tied to any of that. */
void xr_scene_delete(xr_scene *scene, xr_scene_item *item);
void xr_scene_release(xr_scene_item *item);
/* Moves all objects, animations or scripts over, numbering names that are taken. */
bool xr_scene_adopt(xr_scene *scene, xr_scene *from, xr_scene_kind kind, xr_error *error);

/* find.c. All return NULL if there is none. */

/* What one look into an index adds to the heap's `work`. */
enum { XR_SCENE_LOOK_UP_WORK = 64 };

static inline xr_scene_item *xr_scene_find(const xr_scene_item *home, xr_scene_kind kind,
                                           xr_text name)
{
    return xr_scene_look_up(&home->names, kind, name);
}

/* What a corner may name: a vertex, an element or the object itself. */
xr_scene_item *xr_scene_find_point(xr_scene_item *object, xr_text name);
/* That of the first object to have one. */
xr_scene_item *xr_scene_find_element(xr_scene *scene, xr_text name);
/* The element that follows a container of `top` in writing order. */
xr_scene_item *xr_scene_next_container(const xr_scene_item *container, const xr_scene_item *top);
/* These keep `element_names` up to date. */
bool xr_scene_note_element(xr_scene *scene, xr_scene_item *element, xr_error *error);
void xr_scene_forget_element(xr_scene *scene, const xr_scene_item *element);

/* numbering.c */

/* `stem` and the smallest number that no item of the kind has in `home`. The caller drops it. */
bool xr_scene_free_name(xr_heap *heap, xr_scene_item *home, xr_scene_kind kind, xr_text stem,
                        xr_scene_text *name, xr_error *error);
/* To be called when an item gives up its name. */
void xr_scene_release_number(const xr_scene_item *item);
void xr_scene_clear_numberings(xr_scene_item *home);

/* geometry.c */

/* Of a line or plane, its middle. */
void xr_scene_world_position(const xr_scene_item *item, double world[3]);

/* read.c and write.c */

xr_scene_place xr_scene_place_of(const xr_scene_item *stored);
bool xr_scene_apply(xr_scene *scene, xr_scene_item *object, const xr_scene_item *frame,
                    xr_error *error);
/* The remark and all items, or `only` one. The text may be as large as the heap. */
bool xr_scene_write(const xr_scene *scene, const xr_scene_item *only, xr_buffer *out,
                    xr_error *error);
/* The frame that gives `object` the pose of `model`. */
void xr_scene_write_frame(const xr_scene_item *object, const xr_scene_item *model, xr_buffer *out);

#endif
