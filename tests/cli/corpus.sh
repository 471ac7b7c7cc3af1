# shellcheck shell=sh
# Real files against the values of independent readers.

# facts FORMATS: the rows of FACTS.tsv for them, with whole paths.
facts() {
    awk -F '\t' -v OFS='\t' -v root="$XR_CORPUS" -v formats="^($1)\$" \
        '$1 ~ /^xray/ && $2 ~ formats { $1 = root "/" $1; print }' "$XR_CORPUS/FACTS.tsv"
}

test_every_file_packs_back() {
    needs_corpus
    facts '.*' | while IFS=$TAB read -r file format _; do
        if [ "$format" = damaged ]; then
            exits 1 'at byte' xr-dump "$file"
        else
            exits 0 '' xr-dump "$file"
        fi
        xr-pack stdout | cmp - "$file"
    done
}

test_hardly_anything_is_raw() {
    needs_corpus
    facts '[^d].*|dm|details' | cut -f 1 | tr '\n' '\0' >files
    # A command line of Windows holds 32,767 letters.
    xargs -0 -s 30000 xr-info <files >info
    xargs -0 -s 30000 xr-dump -H -k format,raw <files | awk '
        FILENAME == "info" { size[$2] += $4; next }
        $2 == "format" { format = $3; next }
        $1 !~ /[:\/](pixels|packet|respawn)$/ {
            raw[format] += length($3) / 2 }
        END { for (format in size) if (raw[format] >= size[format] / 1000) { print format; exit 1 }
              exit !raw["ogf"] }' info -
}

test_formats_and_counts_agree() {
    needs_corpus
    facts '[^d].*|dm|details' | while IFS=$TAB read -r file rest; do
        printf '%s\t%s\n' "$(xr-info - <"$file" | cut -f 2,5-)" "$rest"
    done | awk -F '\t' '{ sub(/build_/, "", $7)
        for (i = 1; i <= 6; i++)
            if ($(i + 6) != "-" && $i != $(i + 6) && !($1 == "level" && $i == "-")) { print; bad = 1 } }
        END { exit bad || NR < 100 }'
    facts level | while IFS=$TAB read -r file _ _ _ triangles _; do
        [ "$triangles" = - ] || equal "$triangles" "$(xr-info "$file" | cut -f 7)"
    done
}

names() {
    tr '|' '\n' | sed 's/%20/ /g; s/%2F/\//g' | grep -v '^-\{0,1\}$' | sort -u
}

test_names_agree() {
    needs_corpus
    facts 'ogf|object|dm|details' | cut -f 1,17,18 | while IFS=$TAB read -r file textures refs; do
        equal "$(printf '%s\n' "$textures" | names)" \
            "$(xr-dump -k texture "$file" | cut -s -f 3 | names)"
        equal "$(printf '%s\n' "$refs" | names)" \
            "$(xr-dump -k motion_ref "$file" | cut -s -f 3 | names)"
    done
}

test_scene_objects_agree() {
    needs_corpus
    facts 'selection|part|group' | cut -f 1,8,18 | while IFS=$TAB read -r file count refs; do
        xr-dump -k class,reference "$file" >found || :
        equal "$file $count" "$file $(grep -v /attached/ found | grep -c "${TAB}class")"
        equal "$(printf '%s\n' "$refs" | names)" \
            "$(grep "objects/.*${TAB}reference" found | cut -f 3 | names | head -n 5)"
    done
}

test_exported_meshes_agree() {
    needs_corpus
    facts 'ogf|object|dm' | awk -F '\t' '$5 > 0' | cut -f 1,5,9-16 | while IFS=$TAB read -r file rest; do
        xr-ogf2obj "$file" 2>/dev/null | awk -v file="$file" -v facts="$rest" -f "$TESTS_DIR/cli/obj_facts.awk"
    done
}

test_poses_agree() {
    needs_corpus
    sed 1d "$XR_CORPUS/POSES.tsv" | cut -f 1 | sort -u | while IFS= read -r file; do
        xr-skl2txt "$XR_CORPUS/$file" | FILE=$file awk -F '\t' '
            NR == FNR { if ($1 == ENVIRON["FILE"]) { left += !(($2, $3, $4) in wanted); wanted[$2, $3, $4] = $0 }
                        next }
            { gsub(/%20/, " "); if (ENVIRON["FILE"] ~ /[.](skl|anm)$/) $1 = "-" }
            ($1, $2, $3) in wanted {
                split(wanted[$1, $2, $3], pose, "\t")
                delete wanted[$1, $2, $3]
                left--
                sign = $8 * pose[8] + $9 * pose[9] + $10 * pose[10] + $11 * pose[11] < 0 ? -1 : 1
                for (i = 5; i <= 11; i++)
                    if (($i * (i < 8 ? 1 : sign) - pose[i]) ^ 2 > 1e-9 * (1 + $i ^ 2)) { print ENVIRON["FILE"], $0, pose[i]; bad = 1 } }
            END { if (left) print ENVIRON["FILE"], left, "poses are missing"
                  exit bad || left }' "$XR_CORPUS/POSES.tsv" -
    done
}
