# shellcheck shell=sh
# Dumping and packing the real files of each format.
needs_corpus
# shellcheck disable=SC2034 # for run.sh
RUNS=5

dumps() {
    xr-dump "$1"
}

has_compressed_chunk() {
    xr-dump -k compression "$1"
}

# format PATTERN DUMP_TARGET PACK_TARGET [MEGABYTES [FILTER]]: links to their folder repeat the files
# until there are that many megabytes, or 500 copies of each.
format() {
    rm -rf files links
    gather files 1 "$1" "${5:-dumps}"
    mkdir links
    for copy in $(seq "$(cat files/* | wc -c | awk -v wanted="${4:-8}" '{ n = int(wanted * 1e6 / $1) + 1; print (n > 500 ? 500 : n) }')"); do
        ln -s ../files "links/$copy"
    done
    against_xxd "${5:+compressed }${1#\*}" "$2" "$3" 'links/*/*'
}

format '*.ogf' 6 8
format '*.object' 6 5
format '*.geom' 6 5
for pattern in '*.omf' '*.skls' '*.anm' '*.part' '*.details' '*.cform' '*.gct' '*.ogg' '*.dds'; do
    format "$pattern" 4 5
done
for pattern in level '*.spawn' particles.xr shaders.xr gamemtl.xr '*.ltx'; do
    format "$pattern" 4 5 3
done
format '*.thm' 0.2 0.6 1 has_compressed_chunk
