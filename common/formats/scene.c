/* The format of AbTim scenes, which are text. Each command of a scene becomes one record. */
#include "formats/scene.h"

#include "base/path.h"
#include "formats/format.h"

enum { SNIFFED = 4096, MOST_JUNK = 16 };

static void layout(xr_io *io)
{
    if (io->decoding)
        xr_scene_decode(io);
    else
        xr_scene_encode(io);
}

/* Scenes are .txt files like any other, so only their first command tells. */
static bool recognise(xr_bytes bytes)
{
    if (bytes.size == 0 || memchr(bytes.data, '\0', xr_min(bytes.size, SNIFFED)))
        return false;
    xr_scene_tokens tokens =
        xr_scene_tokens_of(xr_skip_bom((xr_text){(const char *)bytes.data, bytes.size}));
    xr_scene_token token;
    size_t junk = 0, remarks = 0;
    do {
        xr_scene_next_token(&tokens, &token);
        junk += token.letter == XR_SCENE_JUNK;
        remarks += token.letter == XR_SCENE_REMARK;
    } while (junk < MOST_JUNK &&
             (token.letter == XR_SCENE_JUNK || token.letter == XR_SCENE_REMARK ||
              token.letter == XR_SCENE_COMMENT));
    if (token.letter == XR_SCENE_END)
        return remarks > 0 && junk == 0;
    return xr_scene_kind_of(token.letter) >= XR_SCENE_OBJECT;
}

bool xr_is_scene_file(const char *path)
{
    if (xr_word_index(".txt,.scene", xr_text_of(xr_extension(path))) < 0)
        return false;
    xr_input input = {0};
    xr_error error = {0};
    xr_bytes bytes = {0};
    /* One that cannot be read is taken, so that this gets said. */
    const bool taken = !xr_input_open(&input, path, &error) ||
                       !xr_input_all(&input, &bytes, &error) || recognise(bytes);
    xr_input_free(&input);
    return taken;
}

static int64_t count_items(const xr_node *root, xr_scene_kind kind)
{
    int64_t count = 0;
    XR_DESCENDANTS(node, root)
    count += node->kind == XR_WORDS && strcmp(node->key, "name") == 0 &&
             strcmp(node->parent->parent->key, xr_scene_groups[kind]) == 0;
    return count;
}

static void summarise(const xr_node *root, xr_summary *summary)
{
    summary->vertices = count_items(root, XR_SCENE_VERTEX);
    summary->triangles = 2 * count_items(root, XR_SCENE_PLANE);
    summary->motions = count_items(root, XR_SCENE_ANIMATION);
}

XR_FORMAT(scene, "", recognise, .layout = layout, .kind = XR_KIND_ABTIM_SCENE,
          .summarise = summarise);
