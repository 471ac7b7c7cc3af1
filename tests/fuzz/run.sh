#!/bin/sh
# Runs libFuzzer on each target. Usage: run.sh FUZZER FOLDER SECONDS [TARGET...]
# The inputs that it finds useful stay in FOLDER for the next run, and so does one that fails.
set -e
fuzzer=$1 folder=$2 seconds=$3
shift 3
sh "$(dirname "$0")/seeds.sh" "$folder"
[ $# -gt 0 ] || set -- "$folder"/*/
for target; do
    target=$(basename "$target")
    if ! XR_TARGET=$target "$fuzzer" -max_total_time="$seconds" -max_len=20000 -timeout=10 \
        -close_fd_mask=2 \
        -artifact_prefix="$folder/$target-" "$folder/$target" 2>"$folder/$target.log"; then
        tail -n 40 "$folder/$target.log"
        exit 1
    fi
    echo "$target: $(tail -n 1 "$folder/$target.log")"
done
