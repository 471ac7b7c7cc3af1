# shellcheck shell=sh
# Editing bones and joining meshes, against the same edit made through text.

# edits LABEL FILE BONE: BONE is one that is not the root.
edits() {
    text="xr-dump $2 | xr-pack"
    within "xr-bone --rename, $1" 2 "xr-bone --rename $3=other $2 2>/dev/null" "$text"
    within "xr-bone --delete, $1" 2 "xr-bone --delete $3 $2 2>/dev/null" "$text"
    within "xr-bone --add, $1" 2 "xr-bone --add other --parent $3 $2 2>/dev/null" "$text"
    case $2 in *.omf) return ;; esac
    within "xr-bone --keep-mesh, $1" 2 "xr-bone --delete $3 --keep-mesh $2 2>/dev/null" "$text"
    within "xr-join --at, $1" 2 "xr-join --at $3 $2 $2 2>/dev/null" "$text; $text"
}

# largest EXTENSION: copies the largest such file of the corpus with 3 to 63 bones, and names one.
largest() {
    find "$XR_CORPUS/xray" -type f -name "*.$1" -exec wc -c {} \; | sort -rn | cut -d ' ' -f 2- |
        while IFS= read -r file; do
            case $1 in omf) xr-dump -k bone "$file" ;; *) xr-dump -k name -p bones "$file" ;; esac >names
            awk 'END { exit NR < 3 || NR > 63 }' names || continue
            cp "$file" "large.$1"
            tail -n 1 names | cut -f 3
            break
        done
}

needs_corpus
for format in ogf object omf; do
    edits "a large .$format" "large.$format" "$(largest "$format")"
done
