/* What a file refers to, and which assets the engine would take for it. */
#ifndef XR_GAME_REFERENCES_H
#define XR_GAME_REFERENCES_H

#include "formats/file.h"
#include "game/places.h"

#define XR_REFERENCE_KINDS                                                                         \
    "texture,bump,detail,normal_map,frame,thm,motions,lod,lod,include,geometry,sound,object"

typedef enum {
    XR_REF_TEXTURE, /* these five are textures */
    XR_REF_BUMP,
    XR_REF_DETAIL,
    XR_REF_NORMAL_MAP,
    XR_REF_FRAME,
    XR_REF_THM,
    XR_REF_MOTIONS,
    XR_REF_LOD,
    XR_REF_SOURCE_LOD, /* of an .object: another one, or else what that is exported as */
    XR_REF_INCLUDE,
    XR_REF_GEOMETRY,
    XR_REF_SOUND,
    XR_REF_OBJECT,
} xr_reference_kind;

typedef enum {
    XR_REQUIRED,
    XR_OPTIONAL, /* loaded if it is there */
    XR_DORMANT,  /* stored in the file, but never loaded */
} xr_need;

typedef struct {
    xr_reference_kind kind;
    xr_need need;
    const char *name;    /* Windows-1251, as stored */
    const xr_node *node; /* the record that it comes from; NULL in a text file */
} xr_reference;

typedef struct {
    xr_arena *arena;
    void (*visit)(void *context, const xr_reference *reference);
    void *context;
} xr_visitor;

/* Whether files of this format can refer to any. */
bool xr_can_refer(const xr_format *format);
/* Those of a decoded file, in its order, and with repeats. */
void xr_each_reference(const xr_file *file, const xr_visitor *visitor);
/* The textures of an animated one, given the text of its .seq. */
void xr_each_frame(xr_text sequence, const xr_visitor *visitor);
/* The #include lines of LTX text that lies in `folder` of the configs, which may be empty. */
void xr_each_include(xr_text ltx, const char *folder, const xr_visitor *visitor);
/* A line of LTX text as the engine takes it: trimmed, and then without its comment. After soc, the
 * line's first pair of quotes protects what would start one. */
xr_text xr_ltx_statement(xr_text line, bool quotes_protect);
/* Whether such a statement is an #include. Its name is empty if it has none in double quotes. */
bool xr_ltx_include(xr_text statement, xr_text *name);

/* Where the references of one file are looked for. All but `game` may be NULL. */
typedef struct {
    xr_places *game, *library;
    xr_places *level;       /* the folder of the level that the file belongs to */
    const char *level_name; /* `levels\NAME`, for the parts of that level that are in `game` */
    bool is_lenient; /* unlike the engine, it takes motions named with .omf or with any wildcard */
} xr_surroundings;

/* The one asset that the engine takes, all that match a wildcard, or none. False after an error. */
bool xr_resolve(const xr_surroundings *around, const xr_reference *reference, xr_arena *arena,
                xr_assets *found, xr_error *error);
bool xr_is_wildcard(const xr_reference *reference);
/* The first of a list of textures, without the extensions that the engine drops. Never NULL. */
const char *xr_texture_stem(xr_arena *arena, const char *name);

/* Reads a file of one of the comma-separated `formats`, all of which must decode. Errors name its
 * path. If it is only damaged, the `problem` of `file` is set, and its tree has the rest. */
bool xr_load_asset(const xr_asset_file *asset, const char *formats, xr_arena *arena, xr_file *file,
                   xr_error *error);

#endif
