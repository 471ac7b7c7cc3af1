# shellcheck shell=sh
# Merging whole trees, on one thread, and converting. Each tree is one folder, the worst case for
# finding a head's parts.
# shellcheck disable=SC2034 # for run.sh
CLOCK=wall RUNS=3

# tree FOLDER COUNT FILE: that many copies, split.
tree() {
    copies whole "$2" "$3"
    (cd whole && xr-split-dds -C "../$1" .)
    rm -r whole
}

xr-pack -o small.dds "$TESTS_DIR/fixtures/chest_wood.dds.txt"
blank 256 9 medium.dds
tree medium 5000 medium.dds
# Results are moved aside, not removed: ext4 is slow to reuse inodes that were just freed.
# shellcheck disable=SC2016 # for the shell that runs it
aside='[ ! -e out ] || mv out "$(mktemp -d spent.XXXXXX)"; sync'
within "merging 5,000 textures of 44 KB, against cp -r" 1 "xr-merge-dds -j 1 -C out medium" \
    "cp -r medium out" "$aside"

tree few 5000 small.dds
tree many 50000 small.dds
within "merging 5,000 textures of 3 KB, against cp -r" 1 "xr-merge-dds -j 1 -C out few" \
    "cp -r few out" "$aside"
within "merging 50,000 textures, against 5,000" 12 "xr-merge-dds -j 1 -C out many" \
    "xr-merge-dds -j 1 -C out few" "$aside"
# With as many new files on both sides, the kernel's caches favour neither.
within "that, against 5,000 ten times" 1.2 "xr-merge-dds -j 1 -C out many" \
    "seq 10 | xargs -I N xr-merge-dds -j 1 -C out/N few" "$aside"

blank 16384 15 huge.dds
peak "memory of splitting a texture of 179 MB" 4 "xr-split-dds huge.dds"
rm huge.dds
xr-split-dds medium.dds
peak "memory of merging a texture of 44 KB" 4 "xr-merge-dds -o one.dds medium.dds.0"
peak "memory of merging a texture of 179 MB" 4 "xr-merge-dds huge.dds.0"

needs_corpus
gather pictures 2 '*.dds'
CLOCK=cpu
xr-dds2png -C png pictures
for picture in png/pictures/*; do png-pixels "$picture" | sed 1d | xxd -r -p; done >pixels
faster "xr-dds2png, against gzip -1 of the pixels" 1 "xr-dds2png -j 1 -C png pictures" "gzip -1 <pixels"
