# shellcheck shell=sh
# `make threads` runs this under ThreadSanitizer.

test_threads_change_no_output() {
    sh "$TESTS_DIR/samples.sh" .
    for i in $(seq 12); do
        cp -R gamedata/meshes/props "gamedata/meshes/copy$i"
        cp -R gamedata/textures/prop "gamedata/textures/copy$i"
        cp flag.object "gamedata/meshes/copy$i"
        xr-set motion_ref=props/chest -o "gamedata/meshes/copy$i/shared.ogf" chest.ogf 2>/dev/null
    done
    xr-ogf2gltf -C glb gamedata/meshes 2>/dev/null
    xr-split-dds -C split gamedata/textures
    while read -r command; do
        for jobs in 1 4; do
            rm -rf out
            mkdir out
            # shellcheck disable=SC2086 # the command is several words
            $command -j $jobs >out/stdout 2>out/stderr </dev/null || [ $? = 1 ] || fail "$command: $(cat out/stderr)"
            mv out $jobs
        done
        [ "$(find 1 -type f -size +0 ! -name stderr | wc -l)" -gt 0 ] || fail "$command wrote nothing"
        diff -r 1 4
        rm -r 1 4
    done <<'END'
xr-dump gamedata
xr-info --motions gamedata/meshes
xr-sub -C out mass 5 6 gamedata
xr-skl2txt gamedata
xr-ogf2gltf -C out gamedata
xr-ogf2obj --textures -C out gamedata
xr-ogf2object -C out gamedata
xr-object2ogf -C out gamedata
xr-render --size 16 -C out gamedata
xr-gltf2object -C out glb
xr-gltf2level --max-edge 0.05 -C out glb/gamedata/meshes/props/chest.glb
xr-dds2png -C out gamedata
xr-merge-dds -C out split
xr-deps gamedata
xr-deps --unused gamedata
xr-lint -G gamedata gamedata
END
}

# same_on_threads COMMAND...: its output, messages, status and the folder `out` are as on one thread.
same_on_threads() {
    for jobs in 1 3; do
        mkdir out
        "$@" -j $jobs >out/stdout 2>out/stderr </dev/null || echo "$?" >out/status
        mv out $jobs
    done
    diff -r 1 3 >differences || fail "$*: $(head -n 10 differences)"
    rm -rf 3 result
    mv 1 result
}

# The files have 2 MiB or more: of wide rows, rows of two sizes, a grid, and raw bytes.
test_one_large_file_is_printed_by_all_threads() {
    grid-model 190 2 | xr-object2ogf -o large.ogf
    awk '$2 != "key" { print } $2 == "behaviour" { for (i = 0; i < 25000; i++)
            print $1, "key", i, i, i % 7 < 3 ? "step" : "linear 1 2 3 4 5 6 7" }' \
        "$FIXTURES/camera.anm.txt" | xr-pack -o large.anm
    awk '$2 ~ /^size_[xz]$/ { $3 = 370 } $2 == "slot" { for (; i < 370 * 370; i++) { $5 = i % 4096; print }; next } 1' \
        "$FIXTURES/yard.details.txt" | xr-pack -o large.details
    seq 400000 >large.bin
    for file in large.*; do
        [ "$(wc -c <"$file")" -ge 2097152 ] || fail "$file is too small to be shared out"
        same_on_threads xr-dump "$file"
        absent result/status
    done
    xr-pack result/stdout | cmp - large.ogf
}

# stream COUNT: the records of that many models. Some are bad, some draw a warning, one lacks its end,
# and two have one name.
stream() {
    awk -v count="$1" '!/^#/ { lines[n++] = $0 } END {
        for (i = 0; i < count; i++) for (j = 0; j < n; j++) {
            line = lines[j]
            if (i % 17 == 5) sub(/\tspeed\t1/, "\tspeed\tfast", line)
            if (i % 19 == 7) sub(/^motions\/open/, "motions/shut", line)
            if (i == 40) sub(/chest_wood/, "oak", line)
            if (i != 30 || j < n - 1) print (i == 40 ? 2 : i) ".ogf:" line
        } }' "$FIXTURES/chest.ogf.txt"
}

test_the_files_of_a_stream_are_packed_by_all_threads() {
    stream 90 >records
    same_on_threads xr-pack -C out records
    has result/stderr "73.ogf: line $(grep -n '^73.*fast' records | sed 's/:.*//; q'):"
    has result/stderr "labelled \`shut\`"
    absent result/30.ogf
    fixture chest.ogf
    cmp chest.ogf result/88.ogf
    sed 's/$/\r/' records >crlf
    same_on_threads xr-pack -C out crlf
    cmp chest.ogf result/88.ogf
    { head -n 15000 records && head -c 2000000 /dev/zero | tr '\0' x && tail -n +15001 records; } >long
    same_on_threads xr-pack -C out long
    has result/stderr 'line 15001: longer than the limit'
}

# Each thread reads a part of such a stream, up to the first part that draws a message.
test_a_stream_that_lies_in_a_file_is_packed_in_parts() {
    fixture chest.ogf
    for i in $(seq 400); do cp chest.ogf "early$i.ogf"; done
    seq 300000 >early.bin
    xr-dump early* >sound
    [ "$(wc -c <sound)" -gt 8000000 ] || fail "the stream is too short to be cut into parts"
    same_on_threads xr-pack -C out sound
    for file in early*; do cmp "$file" "result/$file"; done
    { cat sound && stream 30 && sed 's/^early/late/' sound; } >records
    same_on_threads xr-pack -C out records
    has result/stderr "22.ogf: line $(grep -n '^22.*fast' records | sed 's/:.*//; q'):"
    cmp early.bin result/late.bin
    xr-pack -j 3 -n -C out <records >names 2>messages || :
    # shellcheck disable=SC2002 # a pipe takes another way
    cat records | xr-pack -j 3 -n -C out 2>&1 >piped_names | cmp - messages
    cmp names piped_names
    { cat sound && head -c 2000000 /dev/zero | tr '\0' x && cat records; } >long
    same_on_threads xr-pack -C out long
    has result/stderr "line $(($(wc -l <sound) + 1)): longer than the limit"
}

# xr-pack waits at the full pipe, far from the end of its records, while they are cut off.
test_a_stream_that_shrinks_while_it_is_read_is_an_error() {
    folder=$(letters 200)
    for jobs in 1 3; do
        awk -v folder="$folder" 'BEGIN { for (i = 0; i < 80000; i++)
            printf "%s/%d:.\tformat\traw\t1\n%s/%d:.\tend\n", folder, i, folder, i }' >records
        { xr-pack -j $jobs -n -C out records 2>err || echo $? >"status$jobs"; } |
            { read -r _ && : >records && cat >list; }
        has err 'it shrank while it was being read'
        equal 1 "$(cat "status$jobs")"
    done
}

test_the_limit_of_a_line_is_the_same_wherever_it_lies() {
    { stream 20 && printf '#%s\n' "$(letters 1048575)" && stream 20 | sed 's/^/later/'; } >records
    same_on_threads xr-pack -C out records
    lacks result/stderr 'longer than the limit'
    sed 's/^#/##/' records >long
    same_on_threads xr-pack -C out long
    has result/stderr 'longer than the limit'
}

test_a_file_too_large_to_be_set_apart_is_packed_in_its_turn() {
    head -c 5000000 /dev/zero >zeros.bin
    { stream 20 && xr-dump -H zeros.bin && stream 30 | sed 's/^/later/'; } >records
    same_on_threads xr-pack -C out records
    cmp zeros.bin result/zeros.bin
    has result/stderr "later22.ogf: line $(grep -n 'later22.*fast' records | sed 's/:.*//; q'):"
}

test_files_that_have_come_are_written_while_the_pipe_waits() {
    {
        stream 60
        for try in $(seq 300); do
            if [ -f out/45.ogf ]; then
                echo "$try" >seen
                break
            fi
            sleep 0.1
        done
    } | exits 1 '' xr-pack -j 3 -C out
    [ -f seen ] || fail "out/45.ogf was not written before the pipe ended"
}
