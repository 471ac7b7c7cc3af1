# shellcheck shell=sh disable=SC2016
# Items that other records refer to by number, when an edit moves, adds or deletes some.

# swapped FIXTURE FIRST SECOND: its records with these two neighbouring items the other way round.
swapped() {
    awk -v first="$2/" -v second="$3/" 'index($1 "/", first) == 1 { held = held $0 "\n"; next }
        index($1 "/", second) != 1 { printf "%s", held; held = "" } 1' "$FIXTURES/$1.txt"
}

# The chest without motions, and with a third bone, which has no vertices, before the lid.
three_bones() {
    awk '$1 ~ /^(params|partitions|motions)/ || $2 == "dumped_index" { next }
        $3 == "skeleton_anim" { $3 = "skeleton_rigid" } $2 == "vertex" { $17 *= 2 }
        $1 == "bones/lid" { lid = lid $0 "\n"; next }
        lid { hasp = lid; gsub(/lid/, "hasp", hasp); printf "%s%s", hasp, lid; lid = "" } 1' \
        "$FIXTURES/chest.ogf.txt" | xr-pack -o three.ogf
}

# owners FILE: the name of each vertex's bone.
owners() {
    xr-dump -k vertex,name "$1" | awk '$2 == "vertex" { bone[n++] = $17 } $1 ~ /^bones/ { name[m++] = $3 }
        END { for (i = 0; i < n; i++) print name[bone[i]] }' | uniq -c | xargs
}
OWNERS='24 body 36 lid 24 body 24 lid'

test_vertices_and_effects_follow_a_moved_bone() {
    equal "$OWNERS" "$(owners "$FIXTURES/chest.ogf.txt")"
    xr-set -m open flags=fx "$FIXTURES/chest.ogf.txt" | xr-set -m open bone_or_part=1 | xr-dump |
        sed '/^bones\tlayout/i\
children\tcompression\tlzhuf' >effect.txt
    FIXTURES=. swapped effect bones/body bones/lid >records
    exits 0 '109 bone numbers follow it' xr-pack -o out.ogf records
    equal 'lid body' "$(values out.ogf name bones)"
    equal "$OWNERS" "$(owners out.ogf)"
    equal 0 "$(values out.ogf bone_or_part motions/open)"
}

test_an_unused_bone_can_be_deleted_or_added() {
    three_bones
    edited three.ogf grep -v ^bones/hasp >two.ogf
    equal "$OWNERS" "$(owners two.ogf)"
    for order in 'copy lid' 'lid copy'; do
        edited two.ogf awk -v order="$order" '$1 == "bones/lid" { lid = lid $0 "\n"; next }
            lid { copy = lid; gsub(/lid/, "copy", copy); printf "%s", order ~ /^lid/ ? lid copy : copy lid
                  lid = "" } 1' >copied.ogf
        equal "body $order" "$(values copied.ogf name bones)"
        equal "$OWNERS" "$(owners copied.ogf)"
    done
}

test_a_bone_with_vertices_cannot_be_deleted() {
    three_bones
    edited three.ogf awk '$2 == "vertex" && $1 ~ /1/ && $17 { $17 = 1 } 1' >used.ogf
    xr-dump used.ogf | grep -v ^bones/hasp >records
    exits 1 'bone 1 was deleted but is still used, and that number now means bones/lid' xr-pack -o out.ogf records
    absent out.ogf
    xr-pack --force -o out.ogf records
}

test_an_edit_that_renumbers_is_left_alone() {
    swapped chest.ogf bones/body bones/lid >moved
    awk '$2 == "vertex" { $17 = 1 - $17 } 1' moved >records
    exits 0 '' xr-pack -o out.ogf records
    equal '' "$(cat stderr)"
    equal "$OWNERS" "$(owners out.ogf)"
    awk '$2 == "vertex" && !n++ { $17 = 1 } 1' moved >records
    exits 1 'not clear which order they mean' xr-pack -o unclear.ogf records
    grep -v dumped_index records | xr-pack -o unclear.ogf
}

test_a_bone_can_be_renamed() {
    fixture chest.ogf
    equal '24 body 36 top 24 body 24 top' "$(edited chest.ogf sed s/lid/top/g | owners -)"
}

test_an_effect_of_a_source_model_follows_the_sdk_order() {
    three_bones
    xr-set -m open flags=fx "$FIXTURES/chest.omf.txt" | xr-set -m open bone_or_part=2 | xr-omf2skls >effect.skls
    xr-ogf2object three.ogf | xr-join -o chest.object - effect.skls
    equal 1 "$(edited chest.object grep -v ^bones/hasp | values - bone_or_part motions/open)"
    equal 1 "$(xr-sub name hasp padlock chest.object | values - bone_or_part motions/open)"
}

test_motions_follow_a_moved_partition() {
    awk '$3 == "lid" { print "partitions/top name top"; top = 1 } $1 == "partitions/default" && top { $1 = "partitions/top" }
        $1 == "motions/open" && $2 == "bone_or_part" { $3 = 1 } 1' "$FIXTURES/chest.omf.txt" | xr-dump >parts.txt
    FIXTURES=. swapped parts partitions/default partitions/top >records
    equal '65535 0' "$(values records bone_or_part)"
}

test_vmrefs_follow_a_moved_vmap() {
    xr-object2ogf -o wanted.ogf "$FIXTURES/flag.object.txt"
    swapped flag.object meshes/cloth/vmaps/post meshes/cloth/vmaps/flag | xr-object2ogf | cmp - wanted.ogf
    grep -v /vmaps/post "$FIXTURES/flag.object.txt" >records
    exits 1 'vmap 1 was deleted' xr-pack records
}

test_slots_follow_a_moved_grass_model() {
    fixture yard.details
    edited yard.details awk '$1 == "models/0" && $2 != "dumped_index" && $2 != "columns" { new = new $0 "\n" }
        $1 == "models/0" { old = old $0 "\n"; next }
        old { gsub(/models.0/, "models/new", new); printf "%s%s", new, old; old = "" } 1' >two.details
    equal "$(xr-dump -k slot yard.details | awk '{ for (i = 7; i <= 10; i++) $i += $i == 0; $1 = $1 } 1')" \
        "$(xr-dump -k slot two.details | awk '{ $1 = $1 } 1')"
    if [ "$(values yard.details slot)" = "$(values two.details slot)" ]; then fail 'no slot changed'; fi
}

test_a_level_follows_its_shaders_and_visuals() {
    xr-pack -o level "$FIXTURES/grove.txt"
    xr-pack -o level.geom "$FIXTURES/grove.geom.txt"
    xr-level2obj level | grep ^usemtl | sort >wanted
    swapped grove shaders/1 shaders/2 | xr-pack -o level
    xr-level2obj level | grep ^usemtl | sort | cmp - wanted
    swapped grove.geom vertex_buffers/0 vertex_buffers/1 >records
    exits 0 'the numbers in the level must change too' xr-pack records
}
