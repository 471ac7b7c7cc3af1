/* The table of all formats, and finding out which of them a file has. */
#ifndef XR_FORMATS_FORMAT_TABLE_H
#define XR_FORMATS_FORMAT_TABLE_H

#include "formats/format.h"

/* Recognisers are tried in this order, so the stricter ones come first. `chunks` and `raw` are for
 * files that no recogniser accepts, and stay last. */
#define XR_EACH_FORMAT(X)                                                                          \
    X(dds)                                                                                         \
    X(details)                                                                                     \
    X(cform)                                                                                       \
    X(level)                                                                                       \
    X(geom)                                                                                        \
    X(ogg)                                                                                         \
    X(shaders)                                                                                     \
    X(particles)                                                                                   \
    X(lanims)                                                                                      \
    X(senvironment)                                                                                \
    X(ppe)                                                                                         \
    X(gamemtl)                                                                                     \
    X(ogf)                                                                                         \
    X(selection)                                                                                   \
    X(skls)                                                                                        \
    X(object)                                                                                      \
    X(anm)                                                                                         \
    X(skl)                                                                                         \
    X(thm)                                                                                         \
    X(part)                                                                                        \
    X(group)                                                                                       \
    X(bones)                                                                                       \
    X(err)                                                                                         \
    X(hom)                                                                                         \
    X(som)                                                                                         \
    X(omf)                                                                                         \
    X(all_spawn)                                                                                   \
    X(level_spawn)                                                                                 \
    X(ai)                                                                                          \
    X(gct)                                                                                         \
    X(graph)                                                                                       \
    X(game)                                                                                        \
    X(lights)                                                                                      \
    X(wallmarks)                                                                                   \
    X(snd_static)                                                                                  \
    X(snd_env)                                                                                     \
    X(ps_static)                                                                                   \
    X(env_mod)                                                                                     \
    X(fog_vol)                                                                                     \
    X(dm)                                                                                          \
    X(shaders_xrlc)                                                                                \
    X(seq)                                                                                         \
    X(scene)                                                                                       \
    X(ltx)                                                                                         \
    X(chunks)                                                                                      \
    X(raw)

#define XR_DECLARE_FORMAT(name)                                                                    \
    extern const xr_signature xr_##name##_signature;                                               \
    extern const xr_format xr_##name##_format;
XR_EACH_FORMAT(XR_DECLARE_FORMAT)

/* Recognises a file by its contents. The path, which may be NULL, decides between formats that both
 * fit, and gives the format of a file that is too damaged to be recognised. */
const xr_signature *xr_identify(xr_bytes bytes, const char *path);
/* Returns NULL if no format has that name. */
const xr_signature *xr_signature_named(xr_text name);
/* Whether the path has the extension of any format. */
bool xr_has_known_extension(const char *path);

/* Some formats, such as those that a tool reads; the first NULL ends them. A tool that lists its
 * formats one by one links only their code. The two functions after this link the code of all. */
typedef struct {
    const xr_format *items[64];
} xr_formats;

xr_formats xr_all_formats(void);
xr_formats xr_formats_of_kinds(uint32_t kinds);
/* A pointer to such a list, for an argument: XR_FORMATS(&xr_ogf_format, &xr_omf_format). */
#define XR_FORMATS(...) (&(const xr_formats){{__VA_ARGS__}})
#define XR_FORMATS_WITH_MOTIONS                                                                    \
    &xr_skl_format, &xr_skls_format, &xr_anm_format, &xr_omf_format, &xr_ogf_format,               \
        &xr_object_format

/* Returns NULL if the format with this signature is not among them. */
const xr_format *xr_find_format(const xr_formats *formats, const xr_signature *signature);
/* Fails with an error of the kind XR_WRONG_FORMAT, which says what was found and what is wanted. */
bool xr_fail_on_format(xr_error *error, const xr_signature *found, const xr_formats *wanted);
/* Like xr_identify, but returns the format. If that is not among `wanted`, it fails in that way and
 * returns NULL. */
const xr_format *xr_recognise(xr_bytes bytes, const char *path, const xr_formats *wanted,
                              xr_error *error);

#endif
