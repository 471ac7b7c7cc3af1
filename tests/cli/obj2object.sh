# shellcheck shell=sh

# Triangles, area, volume and box, in X-Ray's axes.
facts() {
    xr-obj2object "$1" 2>/dev/null | xr-ogf2obj 2>/dev/null | awk -f "$TESTS_DIR/cli/obj_facts.awk"
}

normals() {
    xr-obj2object "$1" 2>/dev/null | xr-ogf2obj | grep '^vn' | sort -u | wc -l | tr -d ' '
}

corner() {
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'v 0 0 1' "$@" 'f 1 3 2' 'f 1 2 4' 'f 1 4 3' 'f 2 3 4'
}

test_axes_and_winding() {
    corner >a.obj
    near '4 2.366025 0.1666667 0 0 -1 1 1 0' "$(facts a.obj)"
}

test_a_model_comes_back() {
    fixture chest.ogf
    xr-ogf2obj -o chest.obj chest.ogf 2>/dev/null
    near "$(awk -f "$TESTS_DIR/cli/obj_facts.awk" chest.obj)" "$(facts chest.obj)"
    xr-obj2object chest.obj | xr-object2ogf >back.ogf
    equal "$(values chest.ogf texture,shader)" "$(values back.ogf texture,shader)"
    equal "$(grep '^vt' chest.obj | sort -u)" "$(xr-ogf2obj back.ogf | grep '^vt' | sort -u)"
}

test_concave_polygons_from_any_corner() {
    for order in '1 2 3 4 5 6 7 8' '2 3 4 5 6 7 8 1' '4 5 6 7 8 1 2 3' '8 7 6 5 4 3 2 1'; do
        printf 'v %s 0\n' '0 0' '3 0' '3 3' '2 3' '2 1' '1 1' '1 3' '0 3' >u.obj
        echo "f $order" >>u.obj
        near '6 7' "$(facts u.obj | cut -d ' ' -f 1,2)"
    done
}

test_a_polygon_with_a_hole_and_straight_corners() {
    printf 'v 0 %s\n' '0 0' '4 0' '4 4' '0 4' '1 1' '1 3' '3 3' '3 1' '2 0' >a.obj
    echo 'f 1 9 2 3 4 1 5 6 7 8 5' >>a.obj
    near '9 12' "$(facts a.obj | cut -d ' ' -f 1,2)"
}

test_spellings_give_one_result() {
    corner >a.obj
    xr-obj2object <a.obj >plain.object
    printf '\357\273\277# C:\\\r\nv 0 0 0\r\n\r\nV\t1,0 0 0 # x\r\nv 0 +1 \\\r\n 0\rv 0 0 1.%060de0 1\n' 0 >b.obj
    printf 'f -4 -2 -3\nf 1// 2// \\\n4//\nf 1 4 3#\nf 2 3 4' >>b.obj
    xr-obj2object <b.obj | cmp - plain.object
}

test_smoothing_groups() {
    corner 's off' >flat.obj
    corner 's 1' >smooth.obj
    xr-obj2object flat.obj | xr-ogf2obj | grep -qx 'vn 0 -1 0'
    xr-obj2object smooth.obj | xr-ogf2obj >out.obj
    lacks out.obj 'vn 0 -1 0'
    corner 'vn 0 0 2' | sed '/^f/s| [0-9]|&//1|g' >given.obj
    equal 1 "$(normals given.obj)"
}

test_texture_names() {
    corner 'mtllib my set.mtl' 'usemtl m' >a.obj
    while IFS='|' read -r map texture; do
        printf 'newmtl m\r\nmap_Kd %s\r\n' "$map" >'my set.mtl'
        xr-obj2object -o a.object a.obj
        equal "$texture" "$(values a.object texture)"
    done <<'END'
wpn/gun.dds|wpn\gun
-s 1 1 1 -clamp on ../my gun.png|my%20gun
C:\game\Textures\wpn\gun.tga|wpn\gun
/home/user/gun.png|gun
END
}

test_libraries_stay_under_the_folder() {
    mkdir in
    printf 'newmtl prop/m.001\nmap_Kd secret.png\n' >out.mtl
    corner 'mtllib ../out.mtl' 'usemtl prop/m.001' >in/a.obj
    exits 0 'is refused' xr-obj2object -o a.object in/a.obj
    equal 'prop\m' "$(values a.object texture)"
}

test_losses_are_said() {
    corner 'l 1 2' 'v 1 1 1 0.5 0.5 0.5' 'f 1 1 2' >a.obj
    exits 0 'points and lines are left out: 1' xr-obj2object a.obj
    has stderr 'vertex colours are left out: 1'
    has stderr 'degenerate faces are left out: 1'
}

test_faults_name_their_line() {
    for line in 'v 1 2' 'v 1 x 3' 'v nan 0 0' 'f 1 2' 'f 0 1 2' 'f 1 2 5' 'f -5 1 2' 'f 1/1 2 3' \
        'f 1/1/1/1 2 3' 's x' '<html>'; do
        corner "$line" >a.obj
        exits 1 'a.obj: line 5: ' xr-obj2object -o a.object a.obj
        absent a.object
    done
    echo 'v 0 0 0' >a.obj
    exits 1 'there is no face' xr-obj2object a.obj
    printf '\377\376v\0' >a.obj
    exits 1 'UTF-16' xr-obj2object a.obj
}

test_the_limit_on_concave_polygons() {
    awk 'BEGIN { for (i = 0; i < 5000; i++) {
                     r = 10 + i % 2; print "v", r * cos(i / 796), r * sin(i / 796), 0; f = f " " i + 1 }
                 print "f" f }' >a.obj
    exits 1 'line 5001: a concave face of 5000 corners' xr-obj2object a.obj
}
