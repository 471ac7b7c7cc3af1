/* gltf-model FILE [FPS]: prints all that the glTF reader makes of a file, in X-Ray's axes, before
 * a tool welds, sorts or compresses any of it. Warnings and errors go to standard error.
 *   bone NAME PARENT       bind POSE_IN_PARENT POSE_IN_MODEL
 *   mesh NAME              index A B C...
 *   position X Y Z         normal X Y Z         uv U V         link BONE WEIGHT...
 *   motion NAME            timing FPS FIRST_FRAME FRAMES       poseBONE POSE
 * A pose is a position and a quaternion whose w is not negative. An FPS of `keys` keeps the rate
 * of the keys. */
#include "base/input.h"
#include "exchange/gltf_read.h"

#include <stdlib.h>

static xr_arena arena;

static bool read_file(void *context, const char *name, xr_bytes *bytes, xr_error *error)
{
    (void)context;
    return xr_read_file(&arena, name, bytes, error);
}

static void print_vector(const char *before, xr_vec3 v)
{
    printf("%s %.7g %.7g %.7g", before, (double)v.x + 0, (double)v.y + 0, (double)v.z + 0);
}

static void print_pose(const char *before, xr_vec3 position, xr_quat q)
{
    print_vector(before, position);
    print_vector("", xr_scale((xr_vec3){q.x, q.y, q.z}, q.w < 0 ? -1 : 1));
    printf(" %.7g", fabs((double)q.w));
}

static void print_mesh(const xr_mesh *mesh)
{
    printf("\nmesh %s\nindex", mesh->name);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        printf(" %u", mesh->indices[i]);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        print_vector("\nposition", mesh->vertices[i].position);
        print_vector("\nnormal", mesh->vertices[i].normal);
        printf("\nuv %.7g %.7g\nlink", (double)mesh->vertices[i].u, (double)mesh->vertices[i].v);
        for (size_t link = 0; mesh->links && link < XR_MOST_LINKS; link++)
            if (mesh->links[i].weights[link] != 0)
                printf(" %u %g", mesh->links[i].bones[link], (double)mesh->links[i].weights[link]);
    }
}

static void print_motion(const xr_motion *motion)
{
    printf("\nmotion %s\ntiming %g %jd %zu", motion->name, (double)motion->fps,
           (intmax_t)motion->first_frame, motion->frame_count);
    for (size_t i = 0; i < motion->track_count; i++)
        for (size_t frame = 0; frame < motion->frame_count; frame++) {
            printf("\npose%zu", i);
            print_pose("", motion->tracks[i].positions[frame], motion->tracks[i].rotations[frame]);
        }
}

int main(int argc, char **argv)
{
    xr_error error = {0};
    xr_warnings warnings = {0};
    xr_import import = {.arena = &arena, .warnings = &warnings, .error = &error, .read = read_file};
    const char *const fps = argc > 2 ? argv[2] : "0";
    const xr_gltf_choices choices = {.fps = strtof(fps, NULL), .keeps_key_rate = fps[0] == 'k'};
    xr_gltf gltf;
    xr_gltf_asset asset;
    if (argc < 2 || !xr_read_file(&arena, argv[1], &import.bytes, &error) ||
        !xr_open_gltf(&gltf, &import) || !xr_read_gltf_model(&gltf, &choices, &asset)) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    for (size_t i = 0; i < asset.model.bone_count; i++) {
        const xr_bone *const bone = &asset.model.bones[i];
        printf("\nbone %s %d", bone->name, bone->parent);
        print_pose("\nbind", bone->local.position, bone->local.rotation);
        print_pose("", bone->world.position, bone->world.rotation);
    }
    for (const xr_mesh *mesh = asset.model.meshes; mesh; mesh = mesh->next)
        print_mesh(mesh);
    for (size_t i = 0; i < asset.motions.count; i++)
        print_motion(&asset.motions.items[i]);
    putchar('\n');
    for (size_t i = 0; i < warnings.count; i++)
        fprintf(stderr, "%s: %zu\n", warnings.kinds[i].what, warnings.kinds[i].count);
    xr_arena_free(&arena);
    return 0;
}
