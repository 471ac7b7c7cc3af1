/* Makes the level's lights and glows. A glow is the halo that is drawn around a lamp. The game does
 * not load a level without a sun, nor with static lighting one without a glow. */
#include "level.h"

#include "formats/edit.h"

/* The records of a light in their order, with the values of a white sun. */
static const char *const plain_light[][2] = {
    {"controller", "sun"},   {"light_type", "directional"},
    {"color", "1 1 1 1"},    {"specular", "0 0 0 0"},
    {"ambient", "0 0 0 0"},  {"position", "0 0 0"},
    {"direction", "0 -1 0"}, {"range", "0"},
    {"cone_falloff", "0"},   {"attenuation", "1 0 0"},
    {"inner_cone", "0"},     {"cone", "0"},
};

/* `recorded` may be NULL. */
static xr_node *add_light(level *work, xr_node *lights, size_t number, const xr_node *recorded)
{
    xr_node *const light =
        xr_add_branch(&work->records, lights, xr_sprintf(work->arena, "%zu", number));
    for (size_t i = 0; i < XR_COUNT(plain_light); i++) {
        const char *const own = xr_get_string(recorded, plain_light[i][0]);
        xr_add_string(&work->records, light, plain_light[i][0], XR_WORDS,
                      own[0] ? own : plain_light[i][1]);
    }
    return light;
}

static void set_floats(level *work, xr_node *light, const char *key, const float *values,
                       size_t count)
{
    xr_node *const holder = XR_NEW(work->arena, xr_node, 1);
    xr_copy_values(xr_record(light, key),
                   xr_add_floats(&work->records, holder, key, values, count));
}

static void set_vector(level *work, xr_node *light, const char *key, xr_vec3 value)
{
    set_floats(work, light, key, (const float[]){value.x, value.y, value.z}, 3);
}

/* Takes the kind, colour and range of a light that was made in a 3D program. */
static void take_gltf_light(level *work, const xr_gltf_node *node, xr_node *light)
{
    enum { USUAL_RANGE = 10 };
    const xr_gltf *const gltf = work->gltf;
    const char *const extension = "KHR_lights_punctual";
    const xr_json *const all =
        xr_json_get(xr_json_get(xr_json_get(gltf->root, "extensions"), extension), "lights");
    const xr_json *const index =
        xr_json_get(xr_json_get(xr_json_get(node->json, "extensions"), extension), "light");
    const xr_json *const json = xr_json_at(all, xr_gltf_count(gltf, index, 0));
    const xr_json *const range = xr_json_get(json, "range");
    float colour[] = {1, 1, 1, 1};
    xr_gltf_floats(gltf, xr_json_get(json, "color"), colour, 3);
    set_floats(work, light, "color", colour, 4);
    if (strcmp(xr_json_text(json, "type"), "directional") == 0)
        return;
    const bool has_range = range && range->kind == XR_JSON_NUMBER && range->number > 0 &&
                           range->number <= XR_WORLD_REACH;
    xr_set_words(xr_record(light, "controller"), "static");
    xr_set_words(xr_record(light, "light_type"), "point");
    set_floats(work, light, "range", &(float){has_range ? (float)range->number : USUAL_RANGE}, 1);
    xr_add_warning(work->warnings, 1,
                   "new lamps light only what moves, since just the sky and the sun are baked");
}

/* Apply Transform in Blender leaves an empty at the origin and unturned, and so loses its place.
 * `recorded` is its position or direction as it was exported, and `lost` what it would then be. */
static xr_vec3 unless_lost(level *work, xr_vec3 own, xr_vec3 lost, xr_vec3 recorded)
{
    const bool is_lost = xr_is_near(own, lost, 1e-6F) && !xr_is_near(recorded, lost, 1e-4F);
    xr_add_warning(work->warnings, is_lost,
                   "lights or glows have lost their place or direction, as by Apply Transform, and "
                   "get back the exported one");
    return is_lost ? recorded : own;
}

static xr_vec3 position_of(level *work, const xr_gltf_node *node, const xr_node *recorded)
{
    return unless_lost(work, node->world.origin, (xr_vec3){0}, xr_get_vec3(recorded, "position"));
}

static bool is_of_type(const xr_node *light, const char *type)
{
    return strcmp(xr_get_string(light, "light_type"), type) == 0;
}

/* Returns whether the light has another direction than it was exported with. */
static bool place_light(level *work, const xr_gltf_node *node, const xr_node *recorded,
                        xr_node *light)
{
    if (!is_of_type(light, "directional"))
        set_vector(work, light, "position", position_of(work, node, recorded));
    if (is_of_type(light, "point"))
        return false;
    const xr_vec3 before = xr_unit(xr_get_vec3(light, "direction"), (xr_vec3){0});
    const xr_vec3 own = xr_unit(node->world.axes[2], XR_USUAL_SUN);
    const xr_vec3 facing = recorded ? unless_lost(work, own, XR_UNMOVED.axes[2], before) : own;
    if (xr_is_near(facing, before, 1e-4F))
        return !recorded;
    set_vector(work, light, "direction", facing);
    return true;
}

/* Returns NULL for a light that was made in a 3D program. */
static const xr_node *exported_light(const level *work, const xr_gltf_node *node)
{
    const xr_node *const records = records_of(work, node);
    return xr_record(records, "light_type") ? records : NULL;
}

/* The game takes the last sun, so new lights come after those that were exported. */
static node_list lights_in_order(const level *work)
{
    node_list sorted = {0};
    for (size_t i = 0; i < work->lights.count; i++)
        if (exported_light(work, work->lights.items[i]))
            XR_APPEND(work->arena, sorted, work->lights.items[i]);
    for (size_t i = 0; i < work->lights.count; i++)
        if (!exported_light(work, work->lights.items[i]))
            XR_APPEND(work->arena, sorted, work->lights.items[i]);
    return sorted;
}

xr_vec3 add_lights(level *work)
{
    xr_node *const lights = xr_add_branch(&work->records, work->records.root, "lights");
    const node_list nodes = lights_in_order(work);
    xr_vec3 sun = {0};
    bool has_sun_turned = true;
    for (size_t i = 0; i < nodes.count; i++) {
        const xr_node *const recorded = exported_light(work, nodes.items[i]);
        xr_node *const light = add_light(work, lights, i, recorded);
        if (!recorded)
            take_gltf_light(work, nodes.items[i], light);
        const bool has_turned = place_light(work, nodes.items[i], recorded, light);
        if (is_of_type(light, "directional")) {
            sun = xr_get_vec3(light, "direction");
            has_sun_turned = has_turned;
        }
    }
    if (has_sun_turned)
        say_that_sun_has_turned(work);
    if (xr_is_within(sun, 0))
        set_vector(work, add_light(work, lights, nodes.count, NULL), "direction",
                   sun = XR_USUAL_SUN);
    if (sun.y >= 0)
        xr_say(work->job, "the sun shines upward or level, so the ground gets none; turn it down");
    return sun;
}

typedef struct {
    xr_vec3 position;
    float radius;
    uint32_t entry;
} glow;

static uint32_t entry_of_glow(level *work, const xr_node *records)
{
    return entry_number(work, xr_string_or(records, "shader", "effects\\glow"),
                        xr_string_or(records, "texture", "glow\\glow_white"), NULL);
}

void add_glows(level *work)
{
    const float usual_radius = 0.5F;
    LIST(glow) glows = {0};
    for (size_t i = 0; i < work->glows.count; i++) {
        const xr_gltf_node *const node = work->glows.items[i];
        const xr_node *const records = records_of(work, node);
        const float radius =
            xr_record(records, "radius") ? xr_get_float(records, "radius") : usual_radius;
        XR_APPEND(work->arena, glows,
                  (glow){position_of(work, node, records), radius * xr_mean_scale(&node->world),
                         entry_of_glow(work, records)});
    }
    if (glows.count == 0) /* one that nobody will see */
        XR_APPEND(work->arena, glows,
                  (glow){{work->box.low.x, work->box.low.y - 100, work->box.low.z},
                         0.01F,
                         entry_of_glow(work, NULL)});
    xr_add_table(&work->records, xr_add_branch(&work->records, work->records.root, "glows"), "glow",
                 "f32 x y z radius u32 shader_id", glows.items, glows.count);
}
