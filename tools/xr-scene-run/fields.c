/* The members of an item: its fields, then its descendants, then its properties. */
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

/* As an index: all of a vector, or the item's own colour. */
enum { WHOLE = 4 };
/* What turning a point once adds to the heap's `work`. */
enum { TURN_WORK = 128 };

/* The last two are properties of the game, which only have a default. */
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
    uint32_t kinds, index;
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

bool name_fields(machine *vm)
{
    for (size_t i = 0; i < XR_COUNT(fields); i++) {
        symbol *const name = predefined(vm, fields[i].name);
        if (!name)
            return false;
        name->field = &fields[i];
    }
    return true;
}

static const field *field_of(const item *owner, const segment *name)
{
    const field *const found = name->symbol->field;
    return found && (found->kinds >> owner->kind & 1) ? found : NULL;
}

static value triple(const double numbers[3])
{
    return (value){
        .type = XR_SCENE_VECTOR, .length = 3, .vector = {numbers[0], numbers[1], numbers[2]}};
}

static uint32_t *colour_of(item *owner, const field *which)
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

static value field_value(item *owner, const field *which)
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
        return number_value(owner->mode);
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

static bool read_world(machine *vm, const item *owner, value *out)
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

bool read_member(machine *vm, item *owner, const segment *name, value *out)
{
    const field *const which = field_of(owner, name);
    if (which && which->means == WORLD)
        return read_world(vm, owner, out);
    if (which && which->means < ZERO) {
        *out = field_value(owner, which);
        return true;
    }
    item *const part = descendant(vm, owner, name->spelling);
    const value *const property = xr_scene_get_property(owner, name->spelling);
    if (part)
        *out = reference_to(part);
    else if (property)
        *out = xr_scene_hold(property);
    else
        *out = which ? field_value(owner, which) : empty_text();
    return true;
}

static bool write_numbers(machine *vm, double numbers[3], const field *which, const value *assigned)
{
    double number = 0;
    if (which->index != WHOLE) {
        if (!need_number(vm, assigned, &number))
            return false;
        numbers[which->index] = number;
        return true;
    }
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
        *colour = xr_scene_wrap(packed);
        return true;
    }
    *colour = assigned->length == 3 ? 0xff000000 : 0;
    for (size_t i = 0; i < assigned->length; i++)
        *colour |= (xr_scene_wrap(assigned->vector[i]) & 0xff) << 8 * i;
    return true;
}

static bool write_mode(machine *vm, item *owner, const value *assigned)
{
    double mode = 0;
    if (!need_number(vm, assigned, &mode))
        return false;
    if (mode < 1 || mode >= 4)
        return xr_fail(&vm->error, "the colour mode is 1, 2 or 3, not %.15g", mode);
    owner->mode = (uint8_t)mode;
    return true;
}

static bool write_corner(machine *vm, item *shape, size_t corner, const value *assigned)
{
    xr_scene_digits digits;
    const xr_text name = spell(vm, assigned, &digits);
    item *const point = assigned->type == XR_SCENE_REFERENCE
                            ? target_of(assigned)
                            : xr_scene_find_point(shape->home, name);
    if (!point || xr_scene_corner_count(point) > 0 || xr_scene_object_of(point) != shape->home)
        return xr_fail(&vm->error,
                       "`%.*s` is no vertex or element of the object `%.*s`; a line or plane joins "
                       "points of its own object",
                       XR_SHOW(name), XR_SHOW(xr_scene_name(shape->home)));
    xr_scene_tie_corner(shape, corner, point);
    return true;
}

static bool write_name(machine *vm, item *owner, const value *assigned)
{
    xr_scene_digits digits;
    return xr_scene_rename(vm->scene, owner, xr_scene_trim(spell(vm, assigned, &digits)),
                           &vm->error);
}

static bool write_field(machine *vm, item *owner, const field *which, const value *assigned)
{
    switch (which->means) {
    case NAME:
        return write_name(vm, owner, assigned);
    case TEXT:
        return write_text(vm, owner, assigned);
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
        return write_mode(vm, owner, assigned);
    case CORNER:
        return write_corner(vm, owner, which->index, assigned);
    default:
        return xr_fail(&vm->error, "%s is read-only", which->name);
    }
}

bool write_text(machine *vm, item *stored, const value *assigned)
{
    xr_scene_digits digits;
    xr_scene_text lines = {0};
    if (!xr_scene_append_lines(&vm->host.heap, &lines, spell(vm, assigned, &digits), false,
                               &vm->error))
        return false;
    xr_scene_set_text(stored, lines);
    xr_scene_drop_text(&lines);
    return true;
}

bool write_member(machine *vm, item *owner, const segment *name, const value *assigned)
{
    const field *const which = field_of(owner, name);
    if (which && which->means < ZERO)
        return write_field(vm, owner, which, assigned);
    if (owner->kind > XR_SCENE_OBJECT)
        return xr_fail(&vm->error, "animations and scripts have only NAM, TIP and TXT");
    const item *const part = descendant(vm, owner, name->spelling);
    if (part)
        return xr_fail(&vm->error, "cannot assign to the %s `%.*s` itself; name one of its fields",
                       xr_scene_kind_name(part->kind), XR_SHOW(name->spelling));
    return xr_scene_set_property(&vm->host.heap, owner, name->spelling, assigned, &vm->error);
}
