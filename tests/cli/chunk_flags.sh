# shellcheck shell=sh
# Which chunks the game unpacks, which it needs and which it never reads. Each chunk of the spelled
# files is changed in turn, and the answers are stated here as tables.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"

# A row is a regular expression for formats, and the names of chunks. `item` is any numbered chunk.
COMPRESSIBLE='. item
ogf|level windows children lods lod fast_path vertex_splits userdata ik ik_a ik_b
ogf|omf motion_keys old_motion_keys params old_params
object body meshes bones
level shaders visuals lights glows sectors strings texture_lists collision light_keys light_layers
level fvf_buffers vertex_buffers index_buffers window_sets
geom vertex_buffers index_buffers window_sets
details models slots
part models groups old_groups
hom|som faces
thm pixels
selection|part|group options objects body attached cellar/members
selection|part group glow scene_object light detail_object ai_map wallmark'

# A file's first fault is the one reported, so chunks whose loss shows in another way are left out.
MANDATORY='ogf|level header
object version object_flags name mesh_flags box_min vertices faces vmrefs surface_faces bind_offset
object|bones name game_material shape_type joint_type
level shaders visuals sectors visual strings texture_lists
geom vertex_buffers index_buffers
thm version texture_format
selection|part|group class body name'

# Leaves a copy of the spelled file for each chunk in the folder `copies`, with 128 added to one
# byte of its id, and lists in `wanted` the copies whose chunk is in the table.
# change_each_chunk NAME BYTE TABLE
change_each_chunk() {
    spelled "$1" file
    format=$(awk '{ print $3; exit }' 0.records)
    rm -rf copies
    mkdir copies
    : >wanted
    xr-chunks file | TABLE=$3 awk -F '\t' -v format="$format" -v byte="$2" '
        BEGIN {
            getline escapes <"0.bytes"
            for (i = split(ENVIRON["TABLE"], rows, "\n"); i > 0; i--)
                for (j = split(rows[i], word, " "); j > 1; j--)
                    if (format ~ word[1]) listed[word[j]]
        }
        $1 ~ /^motions\// || $1 == "pixels" || $1 ~ /^sectors.*(glows|lights)$/ { next }
        {
            last = split($1, step, "/")
            name = step[last]
            if (step[last - 1] ~ /^(children|lods?|meshes|bones|objects|attached|members|models|groups|old_groups|visuals|sectors)$/)
                name = "item"
            # No item is needed, and a bone without its name has the copy of that.
            if (byte == 2 && (name == "item" || format " " $1 == "object bones/base/name")) next
            copy = sprintf("%03d-%s", NR, name)
            if (name in listed || (step[last - 1] "/" name) in listed) print copy >"wanted"
            at = 4 * ($3 + byte)
            print copy, substr(escapes, 1, at) "\\200" substr(escapes, at + 5)
        }' | while read -r copy escapes; do
        # shellcheck disable=SC2059 # the format is the data
        printf "$escapes" >"copies/$copy"
    done
}

# But for line_ends, in which a chunk has the top bit of its id set already.
spelled_files_with_chunks() {
    cd "$SPELLED" || return
    grep -l 'chunk ' ogf/* object/* level/* editor/* | sed '/line_ends/d; s/\.txt$//'
}

# The top bit of an id means nothing on a chunk that the game reads in place.
test_only_chunks_that_the_game_opens_are_unpacked() {
    for name in $(spelled_files_with_chunks); do
        change_each_chunk "$name" 3 "$COMPRESSIBLE"
        xr-dump -H -f "$format" -k compression copies/* >records 2>/dev/null || [ $? = 1 ]
        (cd copies && printf '%s\n' *) |
            awk 'FILENAME == "records" { if (/flag_only/ && split($0, part, /[\/:]/)) plain[part[2]]; next }
                !($0 in plain)' records - | diff wanted - || fail "$name: other chunks are unpacked (>)"
    done
}

test_only_chunks_that_the_game_needs_are_missed() {
    for name in $(spelled_files_with_chunks); do
        change_each_chunk "$name" 2 "$MANDATORY"
        # Without its header, version 3 is read as version 4, and fails in some other way.
        case $name in
        ogf/v3_* | level/level_? | level/level_1[012]) rm copies/*-header && sed /-header/d wanted >fewer && mv fewer wanted ;;
        esac
        xr-dump -f "$format" copies/* >/dev/null 2>stderr || [ $? = 1 ]
        sed -n 's|.*copies/\([0-9]*-\([^:]*\)\):.*(\2) is missing.*|\1|p' stderr | diff wanted - ||
            fail "$name: other chunks are missed (>)"
    done
}

# Each of these chunks gets one byte, which is too little for its layout.
test_damage_counts_only_in_chunks_that_the_game_reads() {
    while read -r name wanted paths; do
        spelled "$name" file
        for path in $paths; do
            id=$(xr-chunks file | awk -v path="$path" '$1 == path { print $2 }')
            awk -F '\t' -v path="$path" -v id="$id" '$2 ~ /^(chunk_order|dumped_index)$/ { next }
                index($1 "/", path "/") != 1 { print; next }
                !done++ { print id, "raw", "01" }' 0.records >records
            has records "$id raw"
            xr-pack --force records >damaged
            exits "$wanted" '' xr-dump -f "$(awk '{ print $3; exit }' records)" damaged
        done
    done <<'END'
ogf/static 0 description
ogf/v3_ik_c 0 description
object/object 0 description
object/object_0 0 library_version object_motions
level/geom 0 header
ogf/skinned 1 motion_refs
object/object 1 transform
level/geom 1 window_sets
END
}
