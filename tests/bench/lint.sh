# shellcheck shell=sh
# Checking a tree of every kind of file. xxd is given them all as one, so it starts only once.
needs_corpus

loads() {
    xr-lint --errors "$1"
}

gather tree 4 '*.*' loads
cat tree/* >tree.bytes
faster "xr-lint of a tree, against xxd" 10 "xr-lint -j 1 tree" "xxd tree.bytes"
