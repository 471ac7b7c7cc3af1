/* An AbTim scene in memory is a tree of named entities, which xr-scene(5) calls items. The root
 * owns objects, animations and scripts. An object owns lines, planes, vertices and elements, and an
 * element owns further vertices and elements. This header has the tree and the ways to search it;
 * edit.h changes it. */
#ifndef XR_SCENE_ENTITY_H
#define XR_SCENE_ENTITY_H

#include "scene/index.h"

#define XR_SCENE_MEMORY ((size_t)512 << 20)

/* The memory, limits and warnings that all scenes of one job share. It must outlive them. */
typedef struct {
    xr_heap heap;
    const double *limits; /* see edit.h; if NULL, only the heap's limit applies */
    void (*warn)(void *context, const char *message); /* reports skipped text; may be NULL */
    void *context;
    size_t warnings;
    uint64_t serial; /* the serial number that the next entity gets */
} xr_scene_host;

#define XR_SCENE_HOST ((xr_scene_host){.heap.limit = XR_SCENE_MEMORY})

/* Scripts see these numbers in the field TIP. */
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

/* The letter of the command that creates each kind in a scene file. */
#define XR_SCENE_LETTERS " VPLEOKS"

/* The colour modes say where a plane takes its colours from. */
enum { XR_SCENE_VERTEX_COLOURS = 1, XR_SCENE_ONE_COLOUR, XR_SCENE_CORNER_COLOURS };

typedef struct xr_scene_entity xr_scene_entity;
typedef struct xr_scene_property xr_scene_property;

typedef struct {
    xr_scene_entity *first, *last;
    size_t count;
} xr_scene_list;

/* Attaches an end of a line, or a corner of a plane, to a point. All attachments of one point form
 * a list, so that deleting the point can delete their lines and planes. */
typedef struct xr_scene_attachment xr_scene_attachment;
struct xr_scene_attachment {
    xr_scene_entity *point, *shape;
    xr_scene_attachment *next, **link;
};

struct xr_scene_entity {
    xr_scene_entry entry; /* in the `names` of its home */
    xr_scene_kind kind;
    uint32_t colour;
    uint8_t colour_mode;
    bool route, deleted; /* `route` makes it part of the paths that characters walk */
    uint32_t depth;
    size_t references;             /* a deleted entity keeps its name while a value refers to it */
    uint64_t serial;               /* the order of creation */
    xr_scene_entity *owner, *home; /* `home` is its object, or else the root */
    xr_scene_entity *previous, *next;
    double position[3];
    xr_scene_attachment *attachments;
    xr_scene_index properties;
    xr_scene_property *oldest, *newest;
    union {
        struct {             /* the root, objects, elements and vertices */
            double world[3]; /* valid only during xr_scene_visit */
            double angles[3];
            xr_scene_list lists[4];
            xr_scene_index names, numberings;
        };
        struct { /* lines and planes */
            xr_scene_attachment corners[4];
            uint32_t corner_colours[4];
        };
        struct { /* animations and scripts */
            xr_scene_text text, file;
            size_t line, column;
            bool from_file;
        };
    };
};

typedef struct {
    xr_scene_host *host;
    xr_scene_entity root;
    xr_scene_text remark;
    size_t counts[XR_SCENE_KINDS];
    xr_scene_index element_names; /* the elements of all objects, by name */
    bool had_comments;            /* in its text; they are not kept */
} xr_scene;

static inline xr_text xr_scene_name(const xr_scene_entity *entity)
{
    return xr_scene_view(entity->entry.name);
}

static inline bool xr_scene_is_container(const xr_scene_entity *entity)
{
    return entity->kind == XR_SCENE_OBJECT || entity->kind == XR_SCENE_ELEMENT;
}

/* Returns the entity whose `names` hold the children of `parent`. */
static inline xr_scene_entity *xr_scene_home_under(xr_scene_entity *parent)
{
    return parent->kind == XR_SCENE_ELEMENT ? parent->home : parent;
}

static inline size_t xr_scene_corner_count(const xr_scene_entity *entity)
{
    return entity->kind == XR_SCENE_PLANE ? 4 : entity->kind == XR_SCENE_LINE ? 2 : 0;
}

/* Returns an index into `lists`. The root's three kinds of children use the same slots as an
 * object's four. */
static inline size_t xr_scene_list_of(xr_scene_kind kind)
{
    return ((size_t)kind - 1) % 4;
}

static inline xr_scene_list xr_scene_children(const xr_scene_entity *owner, xr_scene_kind kind)
{
    return owner->lists[xr_scene_list_of(kind)];
}

static inline xr_scene_entity *xr_scene_first(const xr_scene_entity *owner, xr_scene_kind kind)
{
    return xr_scene_children(owner, kind).first;
}

const char *xr_scene_kind_name(xr_scene_kind kind);
/* Drops one reference to an entity, and frees it if that was the last. */
void xr_scene_release(xr_scene_entity *entity);

/* One search of an index adds this much to the heap's `work`. */
enum { XR_SCENE_LOOK_UP_WORK = 64 };

/* This and the next two functions return NULL if nothing has the name. */
static inline xr_scene_entity *xr_scene_find(const xr_scene_entity *home, xr_scene_kind kind,
                                             xr_text name)
{
    return xr_scene_look_up(&home->names, kind, name);
}

/* Finds what a corner can be attached to: a vertex, an element or the object itself. */
xr_scene_entity *xr_scene_find_point(xr_scene_entity *object, xr_text name);
/* Finds an element in the first object that has one of this name. */
xr_scene_entity *xr_scene_find_element(xr_scene *scene, xr_text name);
/* Walks the elements under `top` in the order of a file. Start at `top`; NULL is the end. */
xr_scene_entity *xr_scene_next_container(const xr_scene_entity *container,
                                         const xr_scene_entity *top);
/* These add an element to the scene's `element_names`, and remove it from there. */
bool xr_scene_note_element(xr_scene *scene, xr_scene_entity *element, xr_error *error);
void xr_scene_forget_element(xr_scene *scene, const xr_scene_entity *element);

/* Makes a name that no entity of this kind has in `home`. The caller drops `name`. */
bool xr_scene_unused_name(xr_heap *heap, xr_scene_entity *home, xr_scene_kind kind, xr_text stem,
                          xr_scene_text *name, xr_error *error);
/* Takes an entity out of the `names` of its home, so that its number can be used again. */
void xr_scene_remove_name(xr_scene_entity *entity);
void xr_scene_clear_names(xr_scene_entity *home);

#endif
