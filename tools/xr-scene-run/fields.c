/* This reads and assigns what follows a dot in a script. After an entity, a name means one of its
 * built-in fields, or else a part under it, or else a property. */
#include "machine.h"

#include <math.h>

enum {
    PLANE = 1 << XR_SCENE_PLANE,
    SHAPES = PLANE | 1 << XR_SCENE_LINE,
    OBJECT = 1 << XR_SCENE_OBJECT,
    CONTAINERS = OBJECT | 1 << XR_SCENE_ELEMENT,
    PLACED = SHAPES | CONTAINERS | 1 << XR_SCENE_VERTEX,
    STORED = 1 << XR_SCENE_ANIMATION | 1 << XR_SCENE_SCRIPT,
};

/* As a field's `index`, this means the whole vector, or the entity's own colour rather than a
 * corner's. */
enum { WHOLE = 4 };
/* Rotating a point once adds this much to the heap's `work`. */
enum { TURN_WORK = 128 };

/* ZERO and ORIGIN mark ordinary properties that the game uses, which read as 0 or (0 0 0) until
 * they are assigned. */
typedef enum {
    NAME,
    TYPE,
    TEXT,
    POSITION,
    ANGLES,
    WORLD,
    COLOUR,
    ROUTE,
    MODE,
    COUNT,
    CORNER,
    ZERO,
    ORIGIN
} meaning;

struct field {
    const char *name;
    meaning means;
    uint32_t kinds, index; /* `kinds` has a bit for each kind of entity that has the field */
};

static const field fields[] = {
    {"NAM", NAME, PLACED | STORED, 0},
    {"TIP", TYPE, PLACED | STORED, 0},
    {"TXT", TEXT, STORED, 0},
    {"LOC", POSITION, PLACED, WHOLE},
    {"X", POSITION, PLACED, 0},
    {"Y", POSITION, PLACED, 1},
    {"Z", POSITION, PLACED, 2},
    {"REA", WORLD, PLACED, 0},
    {"COL", COLOUR, PLACED, WHOLE},
    {"MAR", ROUTE, PLACED, 0},
    {"MCL", MODE, PLACED, 0},
    {"EUGL", ANGLES, CONTAINERS, WHOLE},
    {"EUGOL", ANGLES, CONTAINERS, WHOLE},
    {"UX", ANGLES, CONTAINERS, 0},
    {"UY", ANGLES, CONTAINERS, 1},
    {"UZ", ANGLES, CONTAINERS, 2},
    {"KOLV", COUNT, CONTAINERS, XR_SCENE_VERTEX},
    {"KOLE", COUNT, CONTAINERS, XR_SCENE_ELEMENT},
    {"KOLL", COUNT, OBJECT, XR_SCENE_LINE},
    {"KOLP", COUNT, OBJECT, XR_SCENE_PLANE},
    {"VER1", CORNER, SHAPES, 0},
    {"VER2", CORNER, SHAPES, 1},
    {"VER3", CORNER, PLANE, 2},
    {"VER4", CORNER, PLANE, 3},
    {"COL1", COLOUR, PLANE, 0},
    {"COL2", COLOUR, PLANE, 1},
    {"COL3", COLOUR, PLANE, 2},
    {"COL4", COLOUR, PLANE, 3},
    {"OPER", ZERO, OBJECT, 0},
    {"OCEL", ORIGIN, OBJECT, 0},
    {"OMOV", ORIGIN, OBJECT, 0},
};

bool register_fields(machine *vm)
{
    for (size_t i = 0; i < XR_COUNT(fields); i++) {
        symbol *const name = predefined(vm, fields[i].name);
        if (!name)
            return false;
        name->field = &fields[i];
    }
    return true;
}

static const field *field_of(const entity *owner, const segment *name)
{
    const field *const found = name->symbol->field;
    return found && (found->kinds >> owner->kind & 1) ? found : NULL;
}

static value triple(const double numbers[3])
{
    return (value){
        .type = XR_SCENE_VECTOR, .length = 3, .vector = {numbers[0], numbers[1], numbers[2]}};
}

static uint32_t *colour_of(entity *owner, const field *which)
{
    return which->index == WHOLE ? &owner->colour : &owner->corner_colours[which->index];
}

static value channels(uint32_t colour)
{
    return (value){
        .type = XR_SCENE_VECTOR,
        .length = 4,
        .vector = {colour & 0xff, colour >> 8 & 0xff, colour >> 16 & 0xff, colour >> 24}};
}

static value field_value(entity *owner, const field *which)
{
    const double *const numbers = which->means == ANGLES ? owner->angles : owner->position;
    switch (which->means) {
    case NAME:
        return text_value(owner->entry.name);
    case TYPE:
        return number_value(owner->kind);
    case TEXT:
        return text_value(owner->text);
    case POSITION:
    case ANGLES:
        return which->index == WHOLE ? triple(numbers) : number_value(numbers[which->index]);
    case COLOUR:
        return channels(*colour_of(owner, which));
    case ROUTE:
        return number_value(-owner->route);
    case MODE:
        return number_value(owner->colour_mode);
    case COUNT:
        return number_value((double)xr_scene_children(owner, which->index).count);
    case CORNER:
        return reference_to(owner->corners[which->index].point);
    case ORIGIN:
        return triple((const double[3]){0});
    default:
        return number_value(0);
    }
}

static bool read_world(machine *vm, const entity *owner, value *out)
{
    double world[3];
    uint64_t turns = owner->depth;
    for (size_t i = 0; i < xr_scene_corner_count(owner); i++)
        turns += owner->corners[i].point->depth;
    xr_scene_world_position(owner, world);
    *out = triple(world);
    if (!isfinite(world[0]) || !isfinite(world[1]) || !isfinite(world[2]))
        return xr_fail(
            &vm->error,
            "the position is too large; make the coordinates of the item and its owners smaller");
    return spend(vm, turns * TURN_WORK);
}

static bool read_member(machine *vm, entity *owner, const segment *name, value *out)
{
    const field *const which = field_of(owner, name);
    if (which && which->means == WORLD)
        return read_world(vm, owner, out);
    if (which && which->means < ZERO) {
        *out = field_value(owner, which);
        return true;
    }
    entity *const part = descendant(vm, owner, name->spelling);
    const value *const property = xr_scene_get_property(owner, name->spelling);
    if (part)
        *out = reference_to(part);
    else if (property)
        *out = xr_scene_copy_value(property);
    else
        *out = which ? field_value(owner, which) : empty_text();
    return true;
}

static bool write_numbers(machine *vm, double numbers[3], const field *which, const value *assigned)
{
    if (which->index != WHOLE)
        return need_number(vm, assigned, &numbers[which->index]);
    if (assigned->type != XR_SCENE_VECTOR || assigned->length != 3)
        return xr_fail(&vm->error, "%s takes three numbers, such as (1, -2, 3)", which->name);
    memcpy(numbers, assigned->vector, 3 * sizeof *numbers);
    return true;
}

static bool write_colour(machine *vm, uint32_t *colour, const value *assigned)
{
    double packed = 0;
    if (assigned->type != XR_SCENE_VECTOR) {
        if (!need_number(vm, assigned, &packed))
            return false;
        *colour = xr_scene_to_u32(packed);
        return true;
    }
    *colour = assigned->length == 3 ? 0xff000000 : 0;
    for (size_t i = 0; i < assigned->length; i++)
        *colour |= (xr_scene_to_u32(assigned->vector[i]) & 0xff) << 8 * i;
    return true;
}

static bool write_corner(machine *vm, entity *shape, size_t corner, const value *assigned)
{
    const xr_text name = as_text(vm, assigned);
    entity *const point = assigned->type == XR_SCENE_REFERENCE
                              ? target_of(assigned)
                              : xr_scene_find_point(shape->home, name);
    if (!point || xr_scene_corner_count(point) > 0 ||
        (point != shape->home && point->home != shape->home))
        return xr_fail(
            &vm->error,
            "`%.*s` is not a vertex or element of the object `%.*s`; a line or plane joins "
            "points of its own object",
            XR_SHOW(name), XR_SHOW(xr_scene_name(shape->home)));
    xr_scene_attach_corner(shape, corner, point);
    return true;
}

static bool write_field(machine *vm, entity *owner, const field *which, const value *assigned)
{
    double mode = 0;
    switch (which->means) {
    case NAME:
        return xr_scene_rename(vm->scene, owner, xr_scene_trim(as_text(vm, assigned)), &vm->error);
    case TEXT:
        return write_text(vm, owner, as_text(vm, assigned));
    case POSITION:
        return write_numbers(vm, owner->position, which, assigned);
    case ANGLES:
        return write_numbers(vm, owner->angles, which, assigned);
    case COLOUR:
        return write_colour(vm, colour_of(owner, which), assigned);
    case ROUTE:
        owner->route = is_true(vm, assigned);
        return true;
    case MODE:
        if (!need_number(vm, assigned, &mode))
            return false;
        if (mode < 1 || mode >= 4)
            return xr_fail(&vm->error, "the colour mode is 1, 2 or 3, not %.15g", mode);
        owner->colour_mode = (uint8_t)mode;
        return true;
    case CORNER:
        return write_corner(vm, owner, which->index, assigned);
    default:
        return xr_fail(&vm->error, "%s is read-only", which->name);
    }
}

bool write_text(machine *vm, entity *stored, xr_text text)
{
    xr_scene_text lines = {0};
    if (!xr_scene_append_lines(&vm->host.heap, &lines, text, false, &vm->error))
        return false;
    xr_scene_set_text(stored, lines);
    xr_scene_drop_text(&lines);
    return true;
}

bool write_member(machine *vm, entity *owner, const segment *name, const value *assigned)
{
    const field *const which = field_of(owner, name);
    if (which && which->means < ZERO)
        return write_field(vm, owner, which, assigned);
    if (owner->kind > XR_SCENE_OBJECT)
        return xr_fail(&vm->error, "animations and scripts have only NAM, TIP and TXT");
    const entity *const part = descendant(vm, owner, name->spelling);
    if (part)
        return xr_fail(&vm->error, "cannot assign to the %s `%.*s` itself; name one of its fields",
                       xr_scene_kind_name(part->kind), XR_SHOW(name->spelling));
    return xr_scene_set_property(&vm->host.heap, owner, name->spelling, assigned, &vm->error);
}

void follow_name(machine *vm, value *start)
{
    if (start->type == XR_SCENE_REFERENCE || start->type == XR_SCENE_VECTOR)
        return;
    entity *const named = entity_named(vm, xr_scene_as_text(start, &vm->digits), XR_SCENE_ROOT);
    if (named) {
        xr_scene_drop_value(start);
        *start = reference_to(named);
    }
}

double *vector_component(value *vector, const segment *name)
{
    if (vector->type != XR_SCENE_VECTOR)
        return NULL;
    const int32_t index = xr_word_index(vector->length == 3 ? "x,y,z" : "r,g,b,a", name->spelling);
    return index >= 0 ? &vector->vector[index] : NULL;
}

bool step_to_member(machine *vm, value *here, const segment *name)
{
    const double *const number = vector_component(here, name);
    value next = number ? number_value(*number) : empty_text();
    const bool done = !target_of(here) || read_member(vm, here->entity, name, &next);
    xr_scene_drop_value(here);
    if (done)
        *here = next;
    return done;
}

bool fail_to_assign(machine *vm, const node *word, const value *end)
{
    const segment *const last = &word->path[word->length - 1];
    const xr_text path = xr_between(word->at, last->spelling.data - 1);
    if (end->type == XR_SCENE_VECTOR)
        return xr_fail(
            &vm->error,
            "the vector `%.*s` has no `%.*s`; its parts are X, Y and Z, or R, G, B and A",
            XR_SHOW(path), XR_SHOW(last->spelling));
    return xr_fail(&vm->error, "cannot assign: `%.*s` %s", XR_SHOW(path),
                   end->type == XR_SCENE_REFERENCE
                       ? "has been deleted; test it against NIL first"
                       : "does not exist, or is neither an item of the scene nor a vector; check "
                         "the spelling, or create it first");
}
