/* A format is one kind of file that xr can turn into records and back. Each is described by one use
 * of XR_FORMAT at the end of its own .c file, which says how to recognise it, gives its layout, and
 * lists what else xr can do with it. One more line, in format_table.h, makes it known to the tools.
 */
#ifndef XR_FORMATS_FORMAT_H
#define XR_FORMATS_FORMAT_H

#include "formats/check.h"
#include "formats/numbered_list.h"
#include "formats/reference.h"
#include "record/layout.h"

/* What the records of a format describe. Formats of one kind have the same records, so the
 * converters and xr-lint choose their code by the kind, and never by a format's name. */
enum {
    XR_KIND_COMPILED_MODEL = 1 << 0,
    XR_KIND_SOURCE_MODEL = 1 << 1,
    XR_KIND_DETAIL_MODEL = 1 << 2,
    XR_KIND_COMPILED_MOTIONS = 1 << 3,
    XR_KIND_SOURCE_MOTIONS = 1 << 4,
    XR_KIND_CAMERA_PATH = 1 << 5,
    XR_KIND_BONE_SETTINGS = 1 << 6,
    XR_KIND_LEVEL = 1 << 7,
    XR_KIND_LEVEL_GEOMETRY = 1 << 8,
    XR_KIND_GRASS = 1 << 9,
    XR_KIND_COLLISION = 1 << 10,
    XR_KIND_OCCLUDERS = 1 << 11,
    XR_KIND_FAULTY_GEOMETRY = 1 << 12, /* what the level compiler could not use */
    XR_KIND_EDITOR_SCENE = 1 << 13,
    XR_KIND_TEXTURE = 1 << 14,
    XR_KIND_TEXTURE_SETTINGS = 1 << 15,
    XR_KIND_ABTIM_SCENE = 1 << 16, /* of the AbTim editor, which is not part of X-Ray */
    XR_KIND_CONFIG = 1 << 24,
    XR_KIND_NAVIGATION = 1 << 27, /* one of the files that must come from one build of the AI */
    XR_KIND_LIBRARY = 1 << 28,
    XR_KIND_SOUND = 1 << 29,

    /* The kinds that can be exported or drawn as a single model, and as a part of a level. Grass is
       both: it has models, and says where they grow. */
    XR_MODEL_KINDS =
        XR_KIND_COMPILED_MODEL | XR_KIND_SOURCE_MODEL | XR_KIND_DETAIL_MODEL | XR_KIND_GRASS,
    XR_WORLD_KINDS = XR_KIND_LEVEL | XR_KIND_GRASS | XR_KIND_COLLISION | XR_KIND_OCCLUDERS |
                     XR_KIND_FAULTY_GEOMETRY | XR_KIND_EDITOR_SCENE,
};

enum { XR_NOT_APPLICABLE = -1 };

/* The numbers in a row of xr-info. Each is XR_NOT_APPLICABLE until the format sets it. */
typedef struct {
    int64_t version, meshes, vertices, triangles, bones, motions;
} xr_summary;

/* How to tell that a file has some format. It stands apart from the xr_format, so that a tool
 * can name a file that it does not read without linking that file's layout. */
typedef struct {
    const char *name;
    const char *extensions; /* comma-separated; one that starts with no dot is a file name */
    bool (*recognise)(xr_bytes bytes); /* NULL only for `chunks` and `raw`, which fit any file */
} xr_signature;

typedef struct {
    const char *name;
    const xr_signature *signature;
    xr_layout *layout;

    /* The rest is optional. Each function is given the records of a decoded file. */
    uint32_t kind;
    /* Reports records that contradict each other. xr-pack refuses these, and xr-lint lists them. */
    void (*check)(xr_checker *checker, const xr_node *root);
    /* A stricter `check` for xr-dump, which lists in `damaged` records the rules that a file breaks
     * already. Only .object has one, since older dumps of it named harmless faults too. */
    void (*check_for_dump)(xr_checker *checker, const xr_node *root);
    void (*summarise)(const xr_node *root, xr_summary *summary);
    /* Visits the other files that this one needs, for xr-deps and xr-lint. */
    void (*list_references)(const xr_reference_visitor *visitor, const xr_node *root);
    /* Visits the lists whose items other records refer to by number. */
    void (*list_numbered)(const xr_list_visitor *visitor, const xr_node *root);
} xr_format;

/* Defines xr_NAME_format. After the recogniser come `.layout = ...` and any optional members. */
#define XR_FORMAT(name_, extensions, recogniser, ...)                                              \
    const xr_signature xr_##name_##_signature = {#name_, extensions, recogniser};                  \
    const xr_format xr_##name_##_format = {#name_, &xr_##name_##_signature, __VA_ARGS__}

/* Whether the file name ends in one of the comma-separated extensions, in any letter case. */
bool xr_has_extension(const char *path, const char *extensions);

/* The same in two steps, for asking about many formats. */
typedef struct {
    xr_text whole, extension;
} xr_file_name;

xr_file_name xr_file_name_of(const char *path);
bool xr_name_has_extension(const xr_file_name *name, const char *extensions);

/* The `summarise` of a format that has nothing to count: it gives the `version` record. */
void xr_summarise_version(const xr_node *root, xr_summary *summary);

/* For recognisers. Returns as much as there is of the payload of a top-level chunk. Its `data` is
 * NULL if there is no such chunk. */
xr_bytes xr_top_chunk(xr_bytes bytes, uint32_t id);
/* Returns the id of the first chunk, or UINT32_MAX if the bytes are too few for a chunk header. */
uint32_t xr_first_chunk_id(xr_bytes bytes);

#endif
