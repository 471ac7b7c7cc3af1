/* Reads materials of glTF and MTL, and compares all that is known of each with a short text. */
#include "exchange/gltf_read.h"
#include "exchange/obj_read.h"
#include "unit.h"

static xr_arena arena;
static xr_warnings warnings;
static xr_error error;

/* Lists the texture, and what differs from a white, opaque and dull material. A map is given as
 * KIND=PICTURE:CHANNEL*FACTOR, and each thing that is left out by its first word after a `-`. */
static const char *described(const xr_material *material)
{
    static const char *const kinds[] = {"colour", "opacity", "shadow", "normals",
                                        "bump",   "rough",   "metal"};
    const float *const colour = material->colour;
    xr_buffer out = {0};
    xr_putf(&out, "%s%s", material->texture, material->is_texture_given ? "!" : "");
    if (xr_is_tinted(material))
        xr_putf(&out, " %s %g %g %g", material->is_colour_srgb ? "srgb" : "linear",
                (double)colour[0], (double)colour[1], (double)colour[2]);
    for (size_t kind = 0; kind < XR_MAP_KINDS; kind++) {
        const xr_material_map map = material->maps[kind];
        if (map.picture)
            xr_putf(&out, " %s=%s%s:%d*%g", kinds[kind], map.picture->label,
                    map.picture->problem ? "?" : "", map.channel, (double)map.factor);
        else if (map.factor != (kind == XR_MAP_METAL ? 0.0F : 1.0F))
            xr_putf(&out, " %s*%g", kinds[kind], (double)map.factor);
    }
    xr_puts(&out, material->is_glossiness ? " gloss" : "");
    xr_puts(&out, material->transparency == XR_BLENDED ? " blend" : "");
    if (material->transparency == XR_ALPHA_TESTED)
        xr_putf(&out, " mask %g", (double)material->cutoff);
    for (size_t i = 0; i < material->left_out.count; i++) {
        const char *const what = material->left_out.items[i];
        xr_putf(&out, " -%.*s", (int)strcspn(what, " "), what);
    }
    return xr_keep_string(&arena, &out);
}

static xr_import import_of(const char *text)
{
    warnings.count = 0;
    return (xr_import){{(const uint8_t *)text, strlen(text)}, &arena, &warnings, .error = &error};
}

static const char *library;

static bool read_library(void *context, const char *name, xr_bytes *bytes, xr_error *cause)
{
    (void)context, (void)name, (void)cause;
    *bytes = (xr_bytes){(const uint8_t *)library, strlen(library)};
    return true;
}

static const xr_material *from_mtl(const char *first_line, const char *statements)
{
    xr_import import = import_of("mtllib d/a.mtl\nusemtl m\nv 0 0 0\nf 1 1 1\nusemtl M\nf 1 1 1");
    import.read = read_library;
    library = xr_sprintf(&arena, "%s\nnewmtl m\n%s", first_line, statements);
    xr_materials materials = {0};
    ck_assert_msg(xr_read_obj(&import, &(xr_model){0}, &materials), "%s", error.text);
    ck_assert_uint_eq(materials.count, 1);
    return materials.items[0];
}

START_TEST(each_statement_of_an_mtl)
{
    static const char *const cases[][2] = {
        {"", "m"},
        {"Kd 0.25 0 7", "m srgb 0.25 0 1"},
        {"Kd 0.25", "m srgb 0.25 0.25 0.25"},
        {"Kd 1 0.5 -1\nKa 1 1 1\nillum 3", "m srgb 1 0.5 1"},
        {"Kd 1 1 0.5\nKe 0 0 0 1", "m srgb 1 1 0.5"},
        {"d 0.25\nTr 0.5", "m opacity*0.25 blend"},
        {"Tr 0.25", "m opacity*0.75 blend"},
        {"d 0\nTr 0.5", "m"},
        {"Tr 1", "m"},
        {"d 1.5", "m"},
        {"d 0.75\nd 0.5 0.625", "m opacity*0.5 blend"},
        {"Ns 62.5", "m rough*0.75"},
        {"Ns 1000\nPm 0.25", "m rough*0 metal*0.25"},
        {"Ns 250\nPr 0", "m rough*0"},
        {"Pr 0.25\nPm 1e9", "m rough*0.25"},
        {"Ke 0.5 0 0", "m -emissive"},
        {"Ke 0 0.5 0", "m -emissive"},
        {"Ke 0 0 0.5", "m -emissive"},
        {"map_Ke a\ndisp a\nmap_Ks a\nmap_Ka a\nrefl a", "m -emissive -disp -map_Ks -refl"},
        {"Kd 0.5 0.5 0.5\nmap_Kd a.DDS", "a! colour=d/a.DDS:0*1 opacity=d/a.DDS:3*1"},
        {"Kd 0.5 0.5 0\nmap_Kd /a", "a colour=/a:0*1 opacity=/a:3*1 -Kd"},
        {"Kd 0 0.5 0.5\nmap_Kd c:/a", "a colour=c:/a:0*1 opacity=c:/a:3*1 -Kd"},
        {"map_Kd -s 2 a\nmap_d A", "a colour=d/a:0*1 opacity=d/a:3*1 mask 0.5"},
        {"map_d -imfchan g b\nd 0.5", "m opacity=d/b:1*0.5 blend"},
        {"map_ao -imfchan b -bm 2 a\nmap_Pr -imfchan m b\nmap_Pm -imfchan g -imfchan r c\nPm 0.5",
         "m shadow=d/a:2*1 rough=d/b:3*1 metal=d/c:0*1"},
        {"norm -bm 2 3 a\nbump b -bm 0.5", "m normals=d/3 a:0*2 bump=d/b:0*0.5"},
        {"map_Kn -bm a\nmap_bump -imfchan l b", "m normals=d/a:0*1 bump=d/b:0*1"},
        {"map_Ns a\nPr 0.5", "m rough=d/a:0*1 gloss"},
        {"map_Pr b\nmap_Ns a", "m rough=d/b:0*1"},
        {"map_Ns a\nmap_Pr b", "m rough=d/b:0*1"},
        {"map_ao -s 2 1 a\nnorm -s 1 2 a\nbump -o 1 0 a\nmap_Pm -o 0 1 a\nmap_Pr -s 1 1 5 a",
         "m rough=d/a:0*1 -map_ao -norm -bump -map_Pm"},
        {"map_Kd .\nnorm a/\nbump \"\"", "m"},
        {"newmtl m\nKd 0 0 0", "m srgb 0 0 0"},
        {"# shader models/model_aref\nd 0.5", "m! opacity*0.5 mask 0.5"}};
    for (size_t i = 0; i < XR_COUNT(cases); i++)
        ck_assert_str_eq(described(from_mtl("# Blendex", cases[i][0])), cases[i][1]);
    ck_assert_str_eq(from_mtl("", "d 0.5")->shader, "def_shaders\\def_trans");
}
END_TEST

START_TEST(blender_means_other_things_by_an_mtl)
{
    static const char *const cases[][2] = {{"Kd 0.5 0 1", "m linear 0.5 0 1"},
                                           {"Ka 0.25 1 1\nillum 3", "m metal*0.25"},
                                           {"Ka 0.25\nillum 6", "m metal*0.25"},
                                           {"Ka 0.25\nillum 2", "m"},
                                           {"illum 3", "m"},
                                           {"Ka 0.25\nillum 3\nPm 0", "m"},
                                           {"map_Ns a\nrefl b", "m rough=d/a:0*1 metal=d/b:0*1"},
                                           {"map_refl b\nKa 0.5\nillum 3", "m metal=d/b:0*1"}};
    for (size_t i = 0; i < XR_COUNT(cases); i++)
        ck_assert_str_eq(described(from_mtl("# Blender", cases[i][0])), cases[i][1]);
}
END_TEST

/* In `members`, a ' stands for a ". */
static const xr_material *from_gltf(const char *members)
{
    char *const text = xr_sprintf(
        &arena,
        "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'materials':[{'name':'m',%s}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
        "'accessors':[{'type':'VEC3','componentType':5126,'count':3}],"
        "'images':[{'uri':'a.png'},{'uri':'b.png'},{'uri':'data:;base64,QQ==','name':'n'},{},"
        "{'uri':'DATA:;base64,QQ==','name':'Image_4'}],"
        "'samplers':[{'wrapS':33071},{'wrapT':33648},{'wrapS':10497,'wrapT':10497}],"
        "'textures':[{'source':0},{'source':1,'sampler':2},{'source':2},{'source':3},{},"
        "{'source':0,'sampler':0},{'source':0,'sampler':1},{'source':4},"
        "{'extensions':{'MSFT_texture_dds':{'source':1}}},"
        "{'extensions':{'KHR_texture_basisu':{'source':1}}}]}",
        members);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    const xr_import import = import_of(text);
    xr_gltf gltf;
    xr_gltf_asset asset;
    ck_assert_msg(xr_open_gltf(&gltf, &import) &&
                      xr_read_gltf_model(&gltf, &(xr_gltf_choices){0}, &asset),
                  "%s", error.text);
    return asset.materials.items[0];
}

#define PBR(members) "'pbrMetallicRoughness':{" members "}"
#define COLOUR(index) PBR("'metallicFactor':0,'baseColorTexture':{'index':" index "}")
#define MOVED(members) "{'index':1,'extensions':{'KHR_texture_transform':{" members "}}}"

START_TEST(each_member_of_a_gltf_material)
{
    static const char *const cases[][2] = {
        {"'emissiveFactor':[0,0,0]", "m metal*1"},
        {"'emissiveFactor':[0.5,0,0]", "m metal*1 -emissive"},
        {"'emissiveTexture':{},'extensions':{'A':{},'B':{}}", "m metal*1 -emissive -A -B"},
        {PBR("'baseColorFactor':[0.25,-1,2,0.5,9],'roughnessFactor':0.75,'metallicFactor':0.125"),
         "m linear 0.25 0 1 opacity*0.5 rough*0.75 metal*0.125"},
        {PBR("'baseColorFactor':['x',0.5],'roughnessFactor':1e9"), "m linear 1 0.5 1 metal*1"},
        {"'alphaMode':'MASK'", "m metal*1 mask 0.5"},
        {"'alphaMode':'MASK','alphaCutoff':0.25", "m metal*1 mask 0.25"},
        {"'alphaMode':'BLEND'", "m metal*1 blend"},
        {"'occlusionTexture':{'index':8},'normalTexture':{'index':9}," PBR(
             "'metallicRoughnessTexture':{'index':0}"),
         "m shadow=b.png:0*1 normals=b.png:0*1 rough=a.png:1*1 metal=a.png:2*1"},
        {"'occlusionTexture':{'index':3,'strength':0.5},'normalTexture':{'index':4,'scale':2}",
         "m shadow=image 3?:0*0.5 normals=normalTexture?:0*2 metal*1"},
        {COLOUR("1"), "b colour=b.png:0*1 opacity=b.png:3*1"},
        {COLOUR("2"), "n colour=image 2 (n):0*1 opacity=image 2 (n):3*1"},
        {COLOUR("7"), "m colour=image 4 (Image_4):0*1 opacity=image 4 (Image_4):3*1"},
        {COLOUR("5"), "a colour=a.png:0*1 opacity=a.png:3*1 -clamping"},
        {COLOUR("6"), "a colour=a.png:0*1 opacity=a.png:3*1 -clamping"},
        {"'normalTexture':" MOVED("'offset':[0,0.0002]") ",'occlusionTexture':" MOVED(
             "'offset':[0,0.00005]"),
         "m shadow=b.png:0*1 metal*1 -normalTexture"},
        {"'normalTexture':" MOVED("'scale':[2,1]"), "m metal*1 -normalTexture"},
        {PBR("'metallicRoughnessTexture':{'index':0,'texCoord':1}"), "m -metallicRoughnessTexture"},
        {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{}}", "m gloss -the"},
        {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},"
         "'diffuseFactor':[1,1,0.5,0.25],'glossinessFactor':0.75,"
         "'specularGlossinessTexture':{'index':1}}}",
         "a linear 1 1 0.5 colour=a.png:0*1 opacity=a.png:3*0.25 rough=b.png:3*0.75 gloss -the"},
        {COLOUR("0") ",'extras':{'xr':'material\\ttexture\\tx\\\\A.tga'}",
         "x\\A.tga! colour=a.png:0*1 opacity=a.png:3*1"},
        {COLOUR("0") ",'extras':{'xr':'material\\ttexture\\tx\\\\ab'}",
         "a colour=a.png:0*1 opacity=a.png:3*1"},
        {"'extras':{'texture':'x/y'}", "x\\y! metal*1"}};
    for (size_t i = 0; i < XR_COUNT(cases); i++)
        ck_assert_str_eq(described(from_gltf(cases[i][0])), cases[i][1]);
}
END_TEST

static xr_material named(const char *texture)
{
    xr_material material = xr_plain_material("");
    material.texture = texture;
    return material;
}

static const char *name_alone(xr_material material)
{
    const xr_import import = import_of("");
    xr_name_textures(&import, (xr_materials){&(xr_material *){&material}, 1});
    return material.texture;
}

/* Users' files are named after these texts. The checksums of them are by Python's zlib.crc32. */
START_TEST(checksums_in_names_stay_as_they_are)
{
    xr_material material = named("");
    material.colour[0] = 0.123456F;
    material.colour[1] = 0.5F;
    material.colour[2] = 0.25F;
    material.is_colour_srgb = material.is_glossiness = true;
    material.transparency = XR_BLENDED;
    material.maps[XR_MAP_COLOUR].picture = &(xr_picture_file){.path = "D\\A.png"};
    material.maps[XR_MAP_OPACITY] =
        (xr_material_map){&(xr_picture_file){.bytes = {(const uint8_t *)"123456789", 9}}, 3, 0.75F};
    const xr_material_keys keys = xr_keys_of_material(&arena, &material);
    ck_assert_str_eq(keys.colour, "d/a.png 0.1235 0.5 0.25 1\n");
    ck_assert_str_eq(keys.alpha, "9:cbf43926 3 0.75\n-1\n");
    ck_assert_str_eq(keys.rest, "glossiness\n 0 1\n 0 1\n 0 1\n 0 1\n 0 0\n");
    ck_assert_str_eq(name_alone(material), "material_bac328b7");
    material = named("");
    material.transparency = XR_ALPHA_TESTED;
    ck_assert_str_eq(name_alone(material), "material_c645ac5e");
    ck_assert_str_eq(name_alone(named("\x1f <>:\"|?*,\\\xe0")), "_ ________\\\xe0");
    ck_assert_uint_eq(warnings.count, 1);
}
END_TEST

START_TEST(only_a_light_grey_stands_for_an_existing_texture)
{
    static const float colours[][3] = {
        {0.5F, 0.5F, 0.5F}, {0.49F, 0.49F, 0.49F}, {0.6F, 1, 1}, {1, 0.6F, 1}, {1, 1, 0.6F}};
    for (size_t i = 0; i < XR_COUNT(colours); i++) {
        xr_material material = {.is_texture_given = true};
        memcpy(material.colour, colours[i], sizeof material.colour);
        ck_assert_int_eq(xr_only_names_texture(&material), i == 0);
    }
}
END_TEST

/* All want the name `t`. The untinted picture gets it, and the first with alpha makes its file. */
START_TEST(materials_share_a_texture_if_their_colours_and_alpha_agree)
{
    xr_picture_file picture = {.path = "t.png"};
    xr_material all[6], *list[XR_COUNT(all)];
    for (size_t i = 0; i < XR_COUNT(all); i++) {
        all[i] = named("t");
        all[i].maps[XR_MAP_COLOUR].picture = &picture;
        list[i] = &all[i];
    }
    all[0].colour[2] = 0;
    all[2].transparency = all[3].transparency = XR_ALPHA_TESTED;
    all[4].transparency = XR_BLENDED;
    const xr_import import = import_of("");
    xr_name_textures(&import, (xr_materials){list, XR_COUNT(list)});
    static const size_t owners[] = {0, 2, 2, 2, 4, 2};
    for (size_t i = 0; i < XR_COUNT(all); i++) {
        ck_assert_ptr_eq(all[i].owner, &all[owners[i]]);
        ck_assert_int_eq(strcmp(all[i].texture, "t") == 0, owners[i] == 2);
    }
    ck_assert_uint_eq(warnings.kinds[0].count, 2);
}
END_TEST

SUITE("material", each_statement_of_an_mtl, blender_means_other_things_by_an_mtl,
      each_member_of_a_gltf_material, checksums_in_names_stay_as_they_are,
      only_a_light_grey_stands_for_an_existing_texture,
      materials_share_a_texture_if_their_colours_and_alpha_agree)
