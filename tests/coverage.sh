#!/bin/sh
# Sums up gcov's counts for common/ and tools/, and fails under 90%. Usage: coverage.sh OBJECTS
find "$1/common" "$1/tools" -name '*.gcno' -exec gcov -n {} + 2>/dev/null | awk '
    /^File / { file = $2 ~ /\.c.$/ ? substr($2, 2) : ""; sub(/\/[^\/]*$/, "", file) }
    /^Lines executed:/ && file {
        split($2, parts, ":")
        run[file] += parts[2] * $4 / 100; all[file] += $4
        run["total"] += parts[2] * $4 / 100; all["total"] += $4
        file = ""
    }
    END {
        for (file in all) printf "%-24s %5.1f%% of %d lines\n", file, 100 * run[file] / all[file], all[file] | "sort"
        close("sort")
        exit !all["total"] || run["total"] < 0.9 * all["total"]
    }'
