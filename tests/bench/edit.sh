# shellcheck shell=sh
# The tools that edit models, against taking the same files through text.
needs_corpus
for kind in ogf omf object; do
    gather "$kind" 1 "*.$kind"
    through_text="xr-dump -j 1 $kind | xr-pack -C text"
    fresh='rm -rf out text'
    within "xr-transform of .$kind, against xr-dump | xr-pack" 2 \
        "xr-transform -j 1 --scale 1.2 --mirror x --rotate 10,20,30 -C out $kind 2>/dev/null" \
        "$through_text" "$fresh"
    [ "$kind" = omf ] || within "xr-fit of .$kind, against xr-dump | xr-pack" 2 \
        "xr-fit -j 1 -C out $kind" "$through_text" "$fresh"
done
