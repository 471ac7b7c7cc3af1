# shellcheck shell=sh
# For the tests of xr-merge. The three versions are the files base, ours and theirs.

# sides FILE OURS THEIRS: makes the versions with two awk programs for the records of FILE.
sides() {
    cp "$1" base
    edited base awk "$2" >ours 2>/dev/null
    edited base awk "$3" >theirs 2>/dev/null
    if cmp -s base ours || cmp -s base theirs; then fail "a side changes nothing"; fi
}

# combines FILE OURS THEIRS: the merge is what making one edit after the other gives.
combines() {
    sides "$@"
    exits 0 '' xr-merge base ours theirs
    edited ours awk "$3" 2>/dev/null | cmp - stdout
}

# conflicts MESSAGE: and nothing is written, whichever side is ours.
conflicts() {
    rm -f out
    exits 1 conflict: xr-merge -o out base theirs ours
    exits 1 "$1" xr-merge -o out base ours theirs
    absent out
}

# settles OPTION EXPECTED: without giving up the rest of the other side.
settles() {
    exits 0 "settled for ${1#--}" xr-merge "$1" base ours theirs
    lacks stderr 'as that side has it'
    cmp stdout "$2"
}

# These print awk programs. setting PATH KEY VALUE [COLUMN] sets each such record.
setting() {
    echo "\$1 == \"$1\" && \$2 == \"$2\" { \$${4:-3} = \"$3\" } 1;"
}

# deleting PATH
deleting() {
    echo "index(\$1 \"/\", \"$1/\") == 1 { next } 1;"
}

# copying LIST ITEM NAME [STATEMENTS]: appends a copy to the list, with the statements run on it.
copying() {
    echo "held && index(\$1, \"$1/\") != 1 { printf \"%s\", held; held = \"\" } 1;
        index(\$1 \"/\", \"$1/$2/\") == 1 && \$2 != \"dumped_index\" {
            \$1 = \"$1/$3\" substr(\$1, length(\"$1/$2\") + 1)
            if (\$1 == \"$1/$3\" && \$2 == \"name\") \$3 = \"$3\"
            ${4-}
            held = held \$0 ORS }"
}

# moving LIST ITEM: to the end of the list.
moving() {
    echo "index(\$1 \"/\", \"$1/$2/\") == 1 { held = held \$0 ORS; next }
        held && index(\$1, \"$1/\") != 1 { printf \"%s\", held; held = \"\" } 1;"
}

# row PATH KEY NUMBER COLUMN VALUE: sets one cell of a table; NUMBER counts from 1.
row() {
    echo "\$1 == \"$1\" && \$2 == \"$2\" && ++rows == $3 { \$$4 = $5 } 1;"
}

# also FILE PROGRAM: makes one more edit.
also() {
    edited "$1" awk "$2" >also.new 2>/dev/null
    mv also.new "$1"
}
