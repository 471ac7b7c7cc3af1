# shellcheck shell=sh disable=SC2016
# Real motions against the matrices that the engine's own code computes for them.

# engine_files PATTERN
engine_files() {
    needs_corpus
    [ -f "$XR_CORPUS/ENGINE.tsv" ] || skip 'the corpus has no ENGINE.tsv'
    cut -f 1 "$XR_CORPUS/ENGINE.tsv" | uniq | grep -E "[.]($1)\$" >files
}

# agrees FILE: compares `rows`. The engine does not normalise its 16-bit rotations, and their
# errors add up along a chain of bones.
agrees() {
    case $1 in *.ogf) tolerance=1e-3 ;; *) tolerance=1e-5 ;; esac
    FILE=$1 awk -v tolerance="$tolerance" -f "$TESTS_DIR/cli/engine_poses.awk" \
        "$XR_CORPUS/ENGINE.tsv" rows
}

test_rows_of_poses_agree_with_the_engine() {
    engine_files 'ogf|anm|skls?'
    while IFS= read -r file; do
        path=$XR_CORPUS/$file
        xr-dump -k name,parent "$path" |
            awk -F '\t' -v OFS='\t' '$2 == "name" { name = $3 } $2 == "parent" { print $2, name, $3 }' >rows
        reference=$(values "$path" motion_ref | tr '\134' /)
        [ -z "$reference" ] || path=${path%/meshes/*}/meshes/$reference.omf
        xr-skl2txt "$path" >>rows
        agrees "$file"
    done <files
}

# gltf_rows START: the output of glb-text as such rows, in X-Ray's axes, with times from START.
gltf_rows() {
    awk -F '\t' -v OFS='\t' -v start="$1" '{ value[$1] = $1 ~ /^data/ ? substr($0, length($1) + 2) : $2 }
        function bone(node) { return ("cameras/0/type" in value) ? "-" : value["nodes/" node "/name"] }
        function keys(sampler, side, list) { return split(value["data/" value[sampler "/" side]], list, "\t") }
        $1 ~ /^nodes\/[0-9]+\/children\// { split($1, step, "/"); above[$2] = step[2] }
        $1 ~ /^animations.*\/target\/path$/ {
            split($1, step, "/")
            channel = "animations/" step[2] "/channels/" step[4]
            sampler[step[2], value[channel "/target/node"], $2] = "animations/" step[2] "/samplers/" value[channel "/sampler"]
        }
        END {
            for (node in above) print "parent", bone(node), bone(above[node])
            for (key in sampler) {
                split(key, part, SUBSEP)
                if (part[3] != "rotation") continue
                moves = keys(sampler[part[1], part[2], "translation"], "input", move_times)
                turns = keys(sampler[key], "input", turn_times)
                keys(sampler[part[1], part[2], "translation"], "output", t)
                keys(sampler[key], "output", q)
                for (i = 0; i < moves || i < turns; i++) {
                    a = 3 * (i < moves ? i : moves - 1)
                    b = 4 * (i < turns ? i : turns - 1)
                    print value["animations/" part[1] "/name"], bone(part[2]), i,
                        start + (moves > turns ? move_times[i + 1] : turn_times[i + 1]),
                        t[a + 1], t[a + 2], 0 - t[a + 3], 0 - q[b + 1], 0 - q[b + 2], q[b + 3], q[b + 4]
                }
            }
        }' OFMT=%.9g
}

test_gltf_animations_agree_with_the_engine() {
    engine_files 'ogf|anm'
    while IFS= read -r file; do
        path=$XR_CORPUS/$file
        start=$(values "$path" frame_start,fps | awk '{ print $1 / $2 }')
        xr-ogf2gltf --no-textures "$path" | glb-text | gltf_rows "${start:-0}" >rows
        agrees "$file"
    done <files
}
