/* xr-scene2obj writes the planes, lines and lone vertices of an AbTim scene as a Wavefront OBJ
 * file. */
#include "base/print_number.h"
#include "convert/converter.h"
#include "convert/posed_scene.h"
#include "formats/scene.h"

typedef struct {
    xr_buffer *out;
    xr_names known; /* OBJ has a colour for each vertex, so a point gets one for each colour */
    const char *object;
    uint32_t vertices;
    size_t translucent;
} obj_file;

static void put_number(xr_buffer *out, double number)
{
    char *const at = xr_room(out, 1 + XR_SCENE_NUMBER_ROOM);
    *at = ' ';
    xr_filled(out, xr_scene_print_number(at + 1, number));
}

/* Returns a corner's OBJ vertex number, writing the vertex if it is new. Importers drop a face that
 * has the same vertex twice, so each repeat of a point in a face is a separate `copy`. */
static uint32_t vertex_of(obj_file *obj, const xr_scene_corner *corner, size_t copy)
{
    char key[64];
    *xr_print_unsigned(xr_print_unsigned(key, (corner->colour & 0xffffff) + 100000000U),
                       corner->point * 4 + copy) = '\0';
    const xr_named *const known = xr_names_find(&obj->known, key);
    if (known)
        return known->value;
    xr_named *const entry = xr_names_add(&obj->known, xr_copy(obj->known.arena, key, strlen(key)));
    xr_put_byte(obj->out, 'v');
    for (size_t i = 0; i < 3; i++)
        put_number(obj->out, corner->position[i]);
    for (size_t i = 0; i < 3; i++)
        put_number(obj->out, (corner->colour >> 8 * i & 0xff) / 255.0);
    xr_put_byte(obj->out, '\n');
    return entry->value = ++obj->vertices;
}

static void start_object(obj_file *obj, xr_text name)
{
    obj->object = name.data;
    xr_puts(obj->out, "o ");
    for (size_t i = 0; i < name.size; i++)
        xr_put_byte(obj->out, strchr(" #\\", name.data[i]) ? '_' : (uint8_t)name.data[i]);
    xr_put_byte(obj->out, '\n');
}

static void put_shape(void *context, const xr_scene_shape *shape)
{
    obj_file *const obj = context;
    uint32_t vertices[4] = {0};
    bool opaque = true;
    if (shape->object.data != obj->object)
        start_object(obj, shape->object);
    for (size_t i = 0; i < shape->count; i++) {
        size_t copy = 0;
        for (size_t earlier = 0; earlier < i; earlier++)
            copy += shape->corners[earlier].point == shape->corners[i].point;
        vertices[i] = vertex_of(obj, &shape->corners[i], copy);
        opaque &= shape->corners[i].colour >> 24 == 0xff;
    }
    obj->translucent += !opaque;
    xr_put_byte(obj->out, shape->count == 4 ? 'f' : shape->count == 2 ? 'l' : 'p');
    for (size_t i = 0; i < shape->count; i++)
        put_number(obj->out, vertices[i]);
    xr_put_byte(obj->out, '\n');
}

static bool write_obj(xr_job *job, xr_scene *scene)
{
    if (scene->counts[XR_SCENE_OBJECT] == 0)
        return xr_fail(&job->error, "there is no object in it, only frames, scripts or a remark; "
                                    "name a scene that has objects");
    const char *const path = xr_result_path(job, ".obj");
    obj_file obj = {.out = path ? xr_open_result(job, path, false) : NULL,
                    .known.arena = job->arena};
    if (!obj.out || !xr_scene_visit(scene, put_shape, &obj, &job->error) || !xr_close_result(job))
        return false;
    xr_say_count(job, scene->counts[XR_SCENE_ANIMATION],
                 "frames, which OBJ cannot hold, are left out");
    xr_say_count(job, scene->counts[XR_SCENE_SCRIPT],
                 "scripts, which OBJ cannot hold, are left out");
    xr_say_count(job, obj.translucent, "translucent shapes become opaque, since OBJ has no alpha");
    return true;
}

static bool convert(xr_job *job, xr_file *file)
{
    const xr_strings *const poses = job->context;
    xr_scene_host host;
    xr_scene *const scene = xr_load_posed_scene(job, &host, file, *poses);
    const bool done = scene && write_obj(job, scene);
    xr_scene_free(scene);
    return done;
}

static bool is_scene(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_is_scene_file(path);
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-scene2obj",
        .usage =
            "[--pose OBJECT=FRAME]... [-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [FILE|DIR...]",
        .summary = "Convert AbTim scenes to Wavefront OBJ with vertex colours.",
        .example = "xr-scene2obj --pose 'door=open' -o room.obj room.txt",
        .formats = {{&xr_scene_format}},
    };
    xr_strings poses = {0};
    const xr_option table[] = {
        XR_OPTION_POSE(poses),
        XR_OPTIONS_OF_CONVERTER(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_check_poses(&tool, poses);
    /* A file whose very first command is wrong is not recognised, but should get its line number.
     */
    tool.formats.items[1] = &xr_raw_format;
    return xr_run_tool(&tool, &(xr_work){.on_file = convert, .wants = is_scene, .context = &poses});
}
