#!/bin/sh
# Runs the tests of cli/ with programs that were built for another system.
# Usage: foreign.sh BUILD LAUNCHER [NAME...]
# LAUNCHER starts such a program here, as wine does, or is empty. The file of tests/skipped that has the
# name of the BUILD folder lists the tests that cannot apply, each with its reason.
set -eu
tests=$(cd "$(dirname "$0")" && pwd) build=$(cd "$1" && pwd) launcher=$2
shift 2

# Wine fails to start now and then if the addresses of a process are random.
[ "$launcher" != wine ] || prefix='setarch -R'

# The tests call each tool by its plain name. Wine reads arguments and file names by the locale.
mkdir -p "$build/launchers"
for program in "$build"/bin/*; do
    script=$build/launchers/$(basename "$program" .exe)
    printf '#!/bin/sh\nLC_ALL=C.UTF-8 exec %s "%s" "$@"\n' "${prefix-} $launcher" "$program" >"$script"
    chmod +x "$script"
done

if [ "$launcher" = wine ]; then
    export WINEPREFIX="$build/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= DISPLAY=''
    # Wine's services start once and here, since they would keep a test's pipes open.
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k' EXIT
    LC_ALL=C.UTF-8 wineserver -p
    LC_ALL=C.UTF-8 wineboot </dev/null >"$build/wineboot.log" 2>&1
fi

XR_TESTED_SYSTEM=$(basename "$build")
PATH=$build/launchers:$PATH
export XR_TESTED_SYSTEM PATH
sh "$tests/run.sh" "$@"
