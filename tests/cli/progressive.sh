# shellcheck shell=sh disable=SC2016
# The levels of detail and the order of triangles that xr-object2ogf gives a mesh.

# progressive: the .object on standard input, with that flag.
progressive() {
    xr-set object_flags=progressive
}

# sound FILE [STEP]: its windows, or each STEPth, are as the engine needs them and have no cracks.
sound() {
    equal '' "$(xr-dump "$1" | awk -v step="${2-}" -f "$TESTS_DIR/cli/windows.awk")"
}

# coarsest FILE: x, y, z, u and v of each corner of its last window.
coarsest() {
    xr-dump "$1" | awk -v show=last -f "$TESTS_DIR/cli/windows.awk"
}

# sizes FILE: the triangles of its first and its last window.
sizes() {
    xr-dump -k window "$1" | awk '$2 == "window" { if (!n++) first = $4; last = $4 } END { print first, last }'
}

# faces FILE: its triangles at full detail in their order, each as the positions of its corners.
faces() {
    xr-ogf2obj "$1" 2>/dev/null | awk '$1 == "v" { at[++n] = $2 "," $3 "," $4 }
        $1 == "f" { print at[$2 + 0], at[$3 + 0], at[$4 + 0] }'
}

# misses FILE: the misses in a cache of 16 vertices, for every 100 triangles.
misses() {
    xr-dump -k triangle "$1" | awk '$2 == "triangle" { count++
        for (i = 3; i <= 5; i++) if (!($i in at) || missed - at[$i] >= 16) at[$i] = ++missed }
        END { print int(100 * missed / count) }'
}

# sheet HEIGHT: an .object of 12 by 12 squares, at a height that awk works out from x and z. Its
# texture has a seam at x = 6, past which u is greater by 10.
sheet() {
    awk 'function corner(x, z, right) { return 13 * z + x + 1 "/" 2 * (13 * z + x) + right + 1 }
        BEGIN { print "s 1"
            for (z = 0; z <= 12; z++) for (x = 0; x <= 12; x++)
                print "v", x, '"$1"', z "\nvt", x / 16, z / 16 "\nvt", 10 + x / 16, z / 16
            for (z = 0; z < 12; z++) for (x = 0; x < 12; x++)
                print "f", corner(x, z, x >= 6), corner(x, z + 1, x >= 6),
                    corner(x + 1, z + 1, x >= 6), corner(x + 1, z, x >= 6) }' |
        xr-obj2object 2>/dev/null | progressive
}

test_a_progressive_object_gets_sliding_windows() {
    for kind in 0:progressive 3:skinned_progressive; do
        grid-model 14 "${kind%:*}" | progressive >grid.object
        xr-object2ogf -o grid.ogf grid.object
        xr-dump -k type grid.ogf >types
        has types "$TAB${kind#*:}"
        sound grid.ogf
        equal '338 1' "$(sizes grid.ogf | awk '{ print $1, $2 < $1 / 2 }')"
        xr-object2ogf --keep-order -o plain.ogf grid.object
        equal "$(faces plain.ogf | sort)" "$(faces grid.ogf | sort)"
        xr-lint grid.ogf >report || :
        lacks report window
        xr-ogf2object grid.ogf 2>/dev/null | xr-object2ogf -o again.ogf
        equal '338 1' "$(sizes again.ogf | awk '{ print $1, $2 < $1 / 2 }')"
    done
}

test_no_triangle_crosses_a_seam_which_itself_gets_coarser() {
    sheet 0 | xr-object2ogf -o flat.ogf 2>/dev/null
    sound flat.ogf
    coarsest flat.ogf >corners
    equal 0 "$(awk '{ right += $4 > 5 } NR % 3 == 0 { crossed += right % 3; right = 0 }
        END { print crossed }' corners)"
    equal 0 "$(awk '{ x = $1 < 0 ? -$1 : $1; strayed += $4 > 5 ? x < 6 : x > 6 } END { print strayed }' corners)"
    [ "$(awk '$1 * $1 == 36 { print $3 }' corners | sort -u | wc -l)" -lt 13 ] || fail 'the seam kept every point'
}

test_a_peak_outlasts_the_plain_around_it() {
    sheet '(x == 3 && z == 5) * 4' | xr-object2ogf -o peak.ogf 2>/dev/null
    sound peak.ogf
    equal 4 "$(coarsest peak.ogf | cut -d ' ' -f 2 | sort -n | tail -n 1)"
}

test_two_sided_faces_stay_two_sided() {
    sheet 'sin(x / 2)' | xr-dump | awk '$2 == "surface_flags" { $3 = "two_sided" } 1' |
        xr-object2ogf -o both.ogf 2>/dev/null
    sound both.ogf 5
    equal '576 1' "$(sizes both.ogf | awk '{ print $1, $2 < $1 / 2 }')"
}

test_the_edge_of_a_flipped_face_is_a_border() {
    grid-model 14 | progressive | xr-dump |
        awk '$2 == "triangle" && ++n % 37 == 0 { $0 = $1 " triangle " $4 " " $3 " " $5 " " $7 " " $6 " " $8 } 1' |
        xr-object2ogf -o flipped.ogf 2>/dev/null
    sound flipped.ogf 10
}

# Each of the 10 rows of the grid has its own bone, and a vertex may move only within its row.
test_a_vertex_does_not_move_to_another_bone() {
    grid-model 10 10 | progressive | xr-object2ogf -o rows.ogf
    equal 0 "$(coarsest rows.ogf | awk 'NR % 3 == 1 || $3 < low { low = $3 } NR % 3 == 1 || $3 > high { high = $3 }
        NR % 3 == 0 { spans += high - low > 0.9 } END { print spans }')"
    equal '162 1' "$(sizes rows.ogf | awk '{ print $1, $2 < $1 }')"
}

test_a_mesh_that_cannot_get_coarser_has_one_window() {
    grid-model 2 | progressive | xr-object2ogf -o square.ogf
    equal '0 2 4' "$(values square.ogf window)"
}

test_a_window_holds_at_most_65535_triangles() {
    grid-model 183 | progressive | xr-object2ogf -o large.ogf
    equal '65535 713' "$(xr-dump -k window large.ogf | awk '$2 == "window" && !seen[$1]++ { print $4 }' | xargs)"
}

test_levels_of_detail_can_be_skipped_and_the_order_kept() {
    grid-model 30 | progressive >grid.object
    xr-object2ogf --no-progressive -o ordered.ogf grid.object
    xr-object2ogf --keep-order -o kept.ogf grid.object
    equal 'normal normal' "$(values ordered.ogf type) $(values kept.ogf type)"
    equal "$(faces grid.object)" "$(faces kept.ogf)"
    equal "$(faces kept.ogf | sort)" "$(faces ordered.ogf | sort)"
    # Row by row, the 29 strips load 60 vertices each for their 58 triangles. The least is 53.
    equal 103 "$(misses kept.ogf)"
    [ "$(misses ordered.ogf)" -le 60 ] || fail "$(misses ordered.ogf) misses for 100 triangles"
    xr-dump -k triangle ordered.ogf |
        awk '$2 == "triangle" { for (i = 3; i <= 5; i++) if ($i > n + 0) exit 1; else n += $i == n }'
}

test_any_number_of_threads_gives_the_same_bytes() {
    mkdir sources
    for side in 11 12 13 14; do grid-model $side 2 | progressive >sources/$side.object; done
    xr-object2ogf -j 1 -C one sources
    xr-object2ogf -j 4 -C four sources
    diff -r one four
}

test_a_real_character_keeps_its_levels_of_detail() {
    needs_corpus
    source=$(find "$XR_CORPUS/xray" -name zombi_4.ogf | head -n 1)
    xr-ogf2object "$source" 2>/dev/null | xr-object2ogf -o zombie.ogf 2>/dev/null
    sound zombie.ogf 40
    equal '1806 1' "$(sizes zombie.ogf | awk '{ print $1, $2 <= 966 }')"
}
