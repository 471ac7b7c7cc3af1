# shellcheck shell=sh
# What only the Windows programs do. `make test-windows` runs these under wine, whose drive Z: is /.

needs_windows() {
    [ "${XR_TESTED_SYSTEM-}" = windows ] || skip 'it is for make test-windows'
    fixture chest.ogf
    HERE=Z:$(pwd | tr / '\134')
    PROGRAMS=$(dirname "$(command -v xr-dump)")/../bin
}

# What `|` does in Windows PowerShell 5.
through_powershell() {
    { tr '\200-\377' '[?*]' && echo; } | tr '\r' '\n' | sed 's/$/\r/'
}

# hold_open FILE: has another program keep it open, as the game would, until let_go.
hold_open() {
    mkfifo keys
    cp "$PROGRAMS/xr-dump.exe" .
    wine cmd /c "xr-dump -f raw -o NUL 2>>$1" <keys &
    exec 3>keys
    head -c 1000000 /dev/zero >&3 # more than a pipe holds, so the reader has started
}

let_go() {
    exec 3>&-
    wait
}

test_the_programs_need_only_the_libraries_of_windows() {
    needs_windows
    x86_64-w64-mingw32-objdump -p "$PROGRAMS"/*.exe | sed -n 's/.*DLL Name: //p' | sort -u >needed
    has needed KERNEL32.dll
    equal '' "$(grep -vix -e kernel32.dll -e user32.dll -e msvcrt.dll needed)"
}

test_cmd_passes_every_byte() {
    needs_windows
    hex 0a 0d 0a 1a 00 ff >bytes.bin
    cp "$PROGRAMS/xr-dump.exe" "$PROGRAMS/xr-pack.exe" .
    wine cmd /c 'xr-dump <bytes.bin | xr-pack >copy.bin'
    cmp bytes.bin copy.bin
}

test_paths_have_drives_backslashes_and_any_letters() {
    needs_windows
    mkdir 'Мой мод 模'
    cp chest.ogf 'Мой мод 模/пёс.ogf'
    for path in "$HERE"'\Мой мод 模\пёс.ogf' "\\\\?\\$HERE"'\Мой мод 模/пёс.ogf' '.\МОЙ МОД 模\ПЁС.OGF'; do
        xr-dump "$path" | xr-pack -o "$HERE"'\Мой мод 模\копия.ogf'
        cmp chest.ogf 'Мой мод 模/копия.ogf'
        rm 'Мой мод 模/копия.ogf'
    done
    exits 1 'нет.ogf: No such file' xr-dump нет.ogf
    exits 0 '' xr-dump -o NUL chest.ogf
    absent NUL
}

test_a_share_is_a_path() {
    needs_windows
    mkdir -p "$WINEPREFIX/dosdevices/unc/server"
    ln -sfn "$PWD" "$WINEPREFIX/dosdevices/unc/server/share"
    xr-ogf2obj -C '\\server\share\out\new' '\\server\share\chest.ogf'
    has out/new/chest.obj 'v '
}

test_a_path_may_be_longer_than_260_letters() {
    needs_windows
    long=$(printf '%0100d/' 1 2 3 4)
    xr-dump -H chest.ogf | xr-pack -C "$long"
    cmp chest.ogf "$long/chest.ogf"
    xr-set -i -p children/0/material texture=far "$long"
    equal far "$(values "$long/chest.ogf" texture children/0)"
}

test_a_drive_survives_in_front_of_the_records() {
    needs_windows
    xr-dump -H "$HERE"'\chest.ogf' >records
    has records "Z%3A$PWD/chest.ogf:."
    awk '$2 == "texture" { $3 = "one" } 1' records | xr-pack -i
    equal one "$(values chest.ogf texture children/0)"
    xr-dump -H chest.ogf | HERE=$HERE awk '$2 == "texture" { $3 = "two" } { print ENVIRON["HERE"] "\\" $0 }' >typed
    xr-pack -i typed
    equal two "$(values chest.ogf texture children/0)"
    xr-pack -C out typed
    cmp chest.ogf "out$PWD/chest.ogf"
}

test_wildcards_are_expanded_in_paths_only() {
    needs_windows
    mkdir a b
    for copy in b/2.ogf a/2.OGF a/1.ogf a/3.ogf_old; do cp chest.ogf $copy; done
    equal 'a/1.ogf a/2.OGF b/2.ogf' "$(xr-info '?\*.ogf' | cut -f 1 | xargs)"
    exits 1 '*.omf' xr-info '*.omf'
    xr-set -i -p children/0/material 'texture=a\*' '*.ogf'
    xr-sub -i texture 'a\*' 'b\c' 'ch*.ogf'
    equal 'b\c' "$(values chest.ogf texture children/0)"
    xr-db -c one.db0 '*.ogf' a
    equal a/1.ogf "$(xr-db -t '*.db?' 'a\1*' | cut -f 1)"
}

test_xr_gamedata_is_split_at_semicolons() {
    needs_windows
    xr-set -i -p children/0/material texture=wall chest.ogf
    mkdir -p first/textures second/textures
    : >second/textures/wall.dds
    XR_GAMEDATA="$HERE\\first;$HERE\\second" xr-deps chest.ogf >found
    has found "Z:$PWD/second/textures/wall.dds"
    XR_GAMEDATA="\"$HERE\\first\";\"$HERE\\second\"" xr-deps chest.ogf | cmp - found
}

test_a_name_that_windows_would_change_is_refused() {
    needs_windows
    mkdir out
    for name in con nul aux.ogf 'nul/a.ogf' COM1.txt a%3Ab x. 'x%20' 'x./a.ogf' 'a?b' '"a"'; do
        xr-dump chest.ogf | sed "s|^|$name:|" >records
        exits 1 'Windows forbids that name' xr-pack -C out records
    done
    equal '' "$(ls -A out)"
    mkdir source
    for name in con x. good; do echo $name >source/$name; done
    "$XR_NATIVE/xr-db" -c names.db source
    exits 1 'Windows forbids that name' xr-db -x -C out names.db
    has stderr con
    has stderr x.
    equal good "$(ls -A out)"
}

test_a_file_that_is_held_open_is_named_and_kept() {
    needs_windows
    cp chest.ogf before.ogf
    hold_open chest.ogf
    exits 1 'close the game' xr-set -i -p children/0/material texture=new chest.ogf
    let_go
    cmp before.ogf chest.ogf
    equal '' "$(find . -name '.xr-*')"
}

test_volumes_stay_as_they_are_if_one_is_held_open() {
    needs_windows
    mkdir mod out
    for name in a b; do seq 100000 | sed "1s/^/$name/" >mod/$name; done
    xr-db -c --split 1 out/v.db mod
    cp -R out before
    echo more | tee -a mod/a >>mod/b
    hold_open 'out\v.db1'
    exits 1 'close the game' xr-db -c --split 1 out/v.db mod
    lacks stderr 'back to'
    let_go
    diff -r before out
}

test_a_killed_tool_leaves_the_old_file_and_no_other() {
    needs_windows
    mkdir out
    echo old >out/target
    mkfifo input
    xr-dump -j 1 -o out/target chest.ogf - <input &
    exec 3>input
    head -c 1000000 /dev/zero >&3
    equal 1 "$(find out -name '.xr-*' | grep -c .)"
    kill -KILL $!
    wait
    # Wine closes the files of a killed program a moment later.
    # shellcheck disable=SC2016 # for the inner shell
    timeout 60 sh -c 'until [ "$(ls -A out)" = target ]; do sleep 0.1; done'
    equal old "$(cat out/target)"
}

test_a_name_does_not_replace_the_file_that_has_it_as_a_short_name() {
    needs_windows
    mkdir out
    cp chest.ogf out/a_long_name.ogf
    short=A_LO~EQ5.OGF # as wine shortens it
    xr-set mass=1 out/$short | xr-dump | sed "s|^|$short:|" >records
    exits 1 'its short name' xr-pack -C out records
    cmp chest.ogf out/a_long_name.ogf
}

test_an_archive_that_cmd_gives_as_standard_input_is_not_overwritten() {
    needs_windows
    mkdir source
    echo junk >source/a.db
    xr-db -c a.db -C source a.db
    before=$(cksum a.db)
    cp "$PROGRAMS/xr-db.exe" .
    exits 1 'this command reads' wine cmd /c 'xr-db -x - <a.db'
    equal "$before" "$(cksum a.db)"
}

test_a_drive_is_not_taken_for_an_archive_or_a_web_address() {
    needs_windows
    mkdir -p game/meshes game/textures model
    cp chest.ogf game/meshes
    xr-db -c meshes.db -C game meshes
    xr-dump "$HERE"'\meshes.db:meshes\chest.ogf' | xr-pack | cmp - chest.ogf
    xr-dump -H "$HERE"'\meshes.db:meshes' | xr-pack -C "$HERE"'\loose'
    cmp chest.ogf loose/meshes/chest.ogf
    xr-mv "$HERE"'\game\meshes\chest.ogf' "$HERE"'\game\meshes\box.ogf'
    cmp chest.ogf game/meshes/box.ogf
    xr-render --no-textures --size 8x8 -o wood.png chest.ogf
    printf 'newmtl m\nmap_Kd %s\\wood.png\n' "$HERE" >model/a.mtl
    printf 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n' >model/a.obj
    xr-gltf2dds --pictures "$HERE" -C "$HERE"'\game\textures' "$HERE"'\model\a.obj'
    equal 8 "$(values game/textures/wood.dds width)"
}

test_what_powershell_5_has_damaged_is_refused() {
    needs_windows
    xr-set -o russian.ogf -p children/0/material texture=стена chest.ogf
    xr-dump russian.ogf | through_powershell | exits 1 'Windows PowerShell 5' xr-pack -o out.ogf
    through_powershell <chest.ogf | exits 1 'Windows PowerShell 5' xr-ogf2object -o out.ogf
    xr-dump chest.ogf | iconv -f CP866 -t UTF-16 >redirected.txt
    exits 1 'Windows PowerShell 5' xr-pack -o out.ogf redirected.txt
    iconv -f CP866 -t UTF-16 chest.ogf >redirected.ogf
    exits 1 'Windows PowerShell 5' xr-dump redirected.ogf
    absent out.ogf
    # Records in plain ASCII lose nothing there.
    fixture blade.dm
    xr-dump blade.dm | through_powershell | xr-pack | cmp - blade.dm
}

test_the_console_shows_letters_and_colours() {
    needs_windows
    script -qc 'xr-dump нет.ogf; xr-render --size 8x8 chest.ogf' /dev/null >screen
    has screen 'нет.ogf'
    grep -q -e ▀ -e ▄ screen || fail 'no picture was drawn'
}
