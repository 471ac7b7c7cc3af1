# shellcheck shell=sh
# Resolving a system.ltx whose sections are spread over many files. Each section has twenty keys of
# its own, and inherits ten more through a chain of parents as long as the config.

# configs FOLDER FILES: with ten sections in each.
configs() {
    mkdir -p "$1/configs/items"
    awk -v folder="$1/configs" -v files="$2" 'BEGIN {
        root = folder "/system.ltx"
        printf "[item_0]\r\n" >root
        for (k = 0; k < 10; k++) printf "shared_%d\t\t= %d\r\n", k, k >root
        printf "[end]\r\n" >root
        for (f = 0; f < files; f++) {
            printf "#include \"items\\part_%d.ltx\"\r\n", f >root
            part = folder "/items/part_" f ".ltx"
            for (s = 10 * f + 1; s <= 10 * f + 10; s++) {
                printf "\r\n[item_%d]:item_%d\r\n", s, s - 1 >part
                for (k = 0; k < 20; k++)
                    printf "setting_%d\t\t= %d.5, %d\t; what it is for\r\n", k * 7 % 20, s, k >part
            }
            close(part)
        } }'
}

configs small 1000
configs large 10000
faster "xr-ltx of 10,000 sections, against xxd" 1 "xr-ltx small/configs/system.ltx" \
    "cat small/configs/system.ltx small/configs/items/* | xxd"
within "xr-ltx of ten times the sections" 12 "xr-ltx large/configs/system.ltx" \
    "xr-ltx small/configs/system.ltx"
