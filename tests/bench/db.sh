# shellcheck shell=sh
# Extracting stored entries. No two files are equal, so that the archive shares none.
needs_corpus

for copy in 1 2; do
    mkdir -p "asset/$copy"
    find "$XR_CORPUS/xray" -type f | sort | while IFS= read -r file; do
        number=$((${number:-0} + 1))
        { cat "$file" && echo "$copy $number"; } >"asset/$copy/$number"
    done
done
for folder in $(seq 40); do
    mkdir -p "small/$folder"
    seq "${folder}00000" "${folder}59999" | (cd "small/$folder" && split -l 500)
done

for tree in asset small; do
    xr-db -c "$tree.db" "$tree"
    tar cf "$tree.tar" -C "$tree" .
    CLOCK=wall within "xr-db -x of $tree files, against tar x" 1.5 "xr-db -x -C out $tree.db" \
        "tar xf $tree.tar -C out" "rm -rf out && mkdir out"
done

xr-db -c --compress packed.db asset
allowed=$(xr-db -t packed.db | awk '$2 > most { most = $2 } END { print most / 1048576 + 4 }')
peak "memory of xr-db -x, compressed, from a pipe" "$allowed" "cat packed.db | xr-db -x -C out"
