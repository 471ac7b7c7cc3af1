#include "formats/particle_actions.h"

#include "formats/shared_layouts.h"
#include "record/io.h"

#define ACTION_TYPES                                                                               \
    "avoid,bounce,,copy_vertex,damping,explosion,follow,gravitate,gravity,jet,kill_old,"           \
    "match_velocity,move,orbit_line,orbit_point,random_acceleration,random_displacement,"          \
    "random_velocity,restore,sink,sink_velocity,source,speed_limit,target_color,target_size,"      \
    "target_rotation,target_rotation_rate,target_velocity,target_velocity_rate,vortex,"            \
    "turbulence,scatter"

enum { TIMED_COLOR, PLAIN_COLOR, UNVERSIONED };
enum { TYPE_COUNT = 32, MOST_FIELDS = 12 };

/* A domain is a region, such as a sphere, from which values are drawn or that particles meet. */
typedef enum { END, NUMBER, TIME, INTEGER, VECTOR, SWITCH, DOMAIN } field_type;

typedef struct {
    field_type type;
    const char *key;
} field;

typedef struct {
    uint32_t types; /* a bit for each type of action that has these fields */
    field compiled[MOST_FIELDS], edited[MOST_FIELDS];
} action_form;

// clang-format off
#define TYPE(number) (1U << (number))
#define N(key) {NUMBER, key}
#define V(key) {VECTOR, key}
#define D(key) {DOMAIN, key}
#define ROTATES {SWITCH, "allow_rotate"}
#define FORCE N("magnitude"), N("epsilon"), N("max_radius")
#define EDITED_FORCE N("epsilon"), N("magnitude"), N("max_radius")

/* The editor stores its fields by type, and within a type in the order of its own names for them. */
static const action_form forms[] = {
    {TYPE(0),
     {D("domain"), N("look_ahead"), N("magnitude"), N("epsilon")},
     {N("epsilon"), N("look_ahead"), N("magnitude"), D("domain"), ROTATES}},
    {TYPE(1),
     {D("domain"), N("one_minus_friction"), N("resilience"), N("squared_cutoff")},
     {N("cutoff"), N("friction"), N("resilience"), D("domain"), ROTATES}},
    {TYPE(3), {{SWITCH, "copy_position"}}, {{SWITCH, "copy_position"}}},
    {TYPE(4),
     {V("axis_damping"), N("squared_min_speed"), N("squared_max_speed")},
     {N("max_speed"), N("min_speed"), V("axis_damping")}},
    {TYPE(5),
     {V("center"), N("wave_speed"), N("magnitude"), N("deviation"), N("age"), N("epsilon")},
     {N("age"), N("epsilon"), N("magnitude"), N("deviation"), N("wave_speed"), V("center"), ROTATES}},
    {TYPE(6) | TYPE(7) | TYPE(11), {FORCE}, {EDITED_FORCE}},
    {TYPE(8), {V("direction")}, {V("direction"), ROTATES}},
    {TYPE(9), {V("center"), D("domain"), FORCE}, {EDITED_FORCE, V("center"), D("domain"), ROTATES}},
    {TYPE(10), {N("age_limit"), {SWITCH, "kill_younger"}}, {N("age_limit"), {SWITCH, "kill_younger"}}},
    {TYPE(12), {{END, NULL}}, {{END, NULL}}},
    {TYPE(13) | TYPE(29), {V("center"), V("axis"), FORCE}, {EDITED_FORCE, V("axis"), V("center"), ROTATES}},
    {TYPE(14) | TYPE(31), {V("center"), FORCE}, {EDITED_FORCE, V("center"), ROTATES}},
    {TYPE(15) | TYPE(16) | TYPE(17), {D("domain")}, {D("domain"), ROTATES}},
    {TYPE(18), {N("time_left")}, {N("time_left")}},
    {TYPE(19) | TYPE(20),
     {{SWITCH, "kill_inside"}, D("domain")},
     {D("domain"), ROTATES, {SWITCH, "kill_inside"}}},
    {TYPE(21),
     {D("position"), D("velocity"), D("rotation"), D("size"), D("color"), N("alpha"), N("rate"),
      N("age"), N("age_deviation"), V("parent_velocity"), N("parent_motion")},
     {N("age_deviation"), N("alpha"), N("parent_motion"), N("rate"), N("age"), D("color"),
      D("position"), D("rotation"), D("size"), D("velocity"), ROTATES, {SWITCH, "single_size"}}},
    {TYPE(22), {N("min_speed"), N("max_speed")}, {N("max_speed"), N("min_speed")}},
    {TYPE(XR_TARGET_COLOR),
     {V("target"), N("alpha"), N("approach"), {TIME, "time_from"}, {TIME, "time_to"}},
     {N("alpha"), N("approach"), {TIME, "time_from"}, {TIME, "time_to"}, V("target")}},
    {TYPE(24), {V("target"), V("axis_approach")}, {V("axis_approach"), V("target")}},
    {TYPE(25) | TYPE(26), {V("target"), N("approach")}, {N("approach"), V("target")}},
    {TYPE(27) | TYPE(28), {V("target"), N("approach")}, {N("approach"), V("target"), ROTATES}},
    {TYPE(30),
     {N("frequency"), {INTEGER, "octaves"}, N("magnitude"), N("epsilon"), V("movement")},
     {N("epsilon"), N("frequency"), N("magnitude"), V("movement"), {INTEGER, "octaves"}}},
};
// clang-format on

static void domain(xr_io *io, const char *label, bool is_compiled)
{
    xr_enter(io, label);
    xr_field(io, "domain_type",
             "u32 =point,line,triangle,plane,box,sphere,cylinder,cone,blob,disc,rectangle");
    if (is_compiled) {
        xr_field(io, "point1", XR_VEC3);
        xr_field(io, "point2", XR_VEC3);
        xr_field(io, "axis_u", XR_VEC3);
        xr_field(io, "axis_v", XR_VEC3);
        xr_field(io, "radii", "f32 a b");
        xr_field(io, "squared_radii", "f32 a b");
    } else {
        xr_field(io, "domain_values", "f32 a b c d e f g h i");
    }
    xr_leave(io);
}

static void fields(xr_io *io, const field *list, bool is_compiled, size_t variant)
{
    for (const field *at = list; at < list + MOST_FIELDS && at->type != END; at++) {
        if (at->type == DOMAIN)
            domain(io, at->key, is_compiled);
        else if (at->type == SWITCH)
            xr_field(io, at->key, is_compiled ? "u32" : "u8");
        else if (at->type == VECTOR || at->type == INTEGER)
            xr_field(io, at->key, at->type == VECTOR ? XR_VEC3 : "s32");
        else if (at->type == NUMBER || variant == TIMED_COLOR)
            xr_field(io, at->key, "f32");
    }
}

/* Starts an action, and returns its fields. Actions have no size, so an unknown one is an error. */
static const action_form *start_action(xr_io *io, uint32_t *type)
{
    static const char spec[] = "u32 =" ACTION_TYPES;
    const xr_shape *const shape = xr_io_shape(io, spec);
    *type = (uint32_t)xr_field(io, "action_type", spec);
    for (size_t i = 0; shape && *type < TYPE_COUNT && i < XR_COUNT(forms); i++) {
        if (forms[i].types & TYPE(*type)) {
            xr_label(io, xr_keep_text(io, shape->columns[0].word_list[*type]));
            return &forms[i];
        }
    }
    xr_reject(io, "no released game has an action of type %u", *type);
    return &forms[0];
}

static void compiled_list(xr_io *io, size_t variant)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        uint32_t type = 0;
        const action_form *const form = start_action(io, &type);
        xr_field(io, "action_flags",
                 "u32 |,allow_rotate,,,,,,,,,,,,,,,,,,,,,,,,,,,,single_size,silent,vertex_tracks");
        xr_derived(io, XR_U32, "stored_type", type);
        fields(io, form->compiled, true, variant);
    }
    xr_expect_chunk_end(io);
}

static void edited_list(xr_io *io, size_t variant)
{
    XR_ITEMS (io, xr_counted(io, XR_U32)) {
        uint32_t type = 0;
        const action_form *const form = start_action(io, &type);
        if (variant != UNVERSIONED)
            xr_field(io, "action_version", "u32");
        xr_string(io, "action_name");
        xr_field(io, "editor_flags", "u32 |enabled,drawn");
        fields(io, form->edited, false, variant);
    }
    xr_expect_chunk_end(io);
}

void xr_compiled_actions(xr_io *io)
{
    xr_try_layouts(io, XR_TIMED_COLOR "," XR_PLAIN_COLOR, compiled_list);
}

void xr_editor_actions(xr_io *io)
{
    xr_try_layouts(io, XR_TIMED_COLOR "," XR_PLAIN_COLOR "," XR_UNVERSIONED, edited_list);
}
