# shellcheck shell=sh disable=SC2016
# Names in rows and listings stay text, whatever they hold.

test_no_name_starts_a_formula() {
    printf 'motion bone time x\n' >rows
    printf '%s\n' '%3D1+1 %40b 0 0' '%2Bx %2Db 0 0' '%22q %2D 0 0' 'a-b c=d 0 0' >>rows
    xr-txt2skl -o a.skls rows
    equal '=1+1 +x "q a-b' "$(values a.skls name)"
    equal '%3D1+1 %40b %2Bx %2Db %22q %2D a-b c=d ' "$(xr-skl2txt a.skls | cut -f 1,2 | tr '\t\n' '  ')"
    equal '%3D1+1 %2Bx %22q a-b ' "$(xr-info --motions a.skls | cut -f 2 | tr '\n' ' ')"
    xr-skl2txt a.skls | xr-txt2skl | cmp - a.skls
}

test_the_name_of_a_file_is_one_cell() {
    fixture chest.ogf
    name=$(printf '=a\302\233ж.ogf') cell=%3Da%C2%9Bж.ogf
    if system_has odd_names; then
        name=$(printf '=a\tb\n\033\302\233ж.ogf') cell=%3Da%09b%0A%1B%C2%9Bж.ogf
    fi
    cp chest.ogf "$name"
    equal "$cell" "$(xr-info "$name" | cut -f 1)"
    equal "$cell" "$(xr-chunks -H "$name" | cut -d : -f 1 | uniq)"
    equal - "$(xr-info - <chest.ogf | cut -f 1)"
    equal - "$(xr-chunks -H - <chest.ogf | cut -d : -f 1 | uniq)"
}

test_names_in_obj_and_mtl_start_no_statement() {
    fixture chest.ogf
    edited chest.ogf awk -v OFS='\t' '$2 ~ /^(texture|shader)$/ { $3 = "-a%0Av%209%20#b/" } 1' >odd.ogf
    name='a f 1 2 3 #x'
    if system_has odd_names; then name=$(printf 'a\nf 1 2 3 #x'); fi
    xr-ogf2obj -o "$name.obj" odd.ogf 2>/dev/null
    equal 'f g mtllib usemtl v vn vt' "$(cut -d ' ' -f 1 "$name.obj" | sort -u | xargs)"
    equal '# Kd map_Kd newmtl' "$(cut -d ' ' -f 1 "$name.mtl" | sort -u | xargs)"
    equal "$(xr-ogf2obj chest.ogf 2>/dev/null | grep -c '^[fv] ')" "$(grep -c '^[fv] ' "$name.obj")"
}

test_a_scripts_name_does_not_drive_the_terminal() {
    exits 1 'gone%1B[2J' xr-scene-run --empty --file "$(printf 'gone\033[2J')"
}
