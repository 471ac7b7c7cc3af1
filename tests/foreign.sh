#!/bin/sh
# Runs the tests of cli/ with programs that were built for another system.
# Usage: foreign.sh BUILD LAUNCHER [NAME...]
# LAUNCHER starts such a program here, as wine does, or is empty. The file of tests/skipped that has
# the name of the BUILD folder lists the tests and steps that cannot apply, each with its reason.
set -eu
tests=$(cd "$(dirname "$0")" && pwd) build=$(cd "$1" && pwd) launcher=$2
shift 2
DEBIAN_WINE=/usr/lib/wine/wine64

# Debian's wine fails once in some thousand starts, when Linux happens to put its heap at an address
# that Windows needs. That cannot happen under setarch -R, which a container may refuse, nor if
# ld.so starts wine, which is also faster, but leaves it unable to open a console.
write_launcher() {
    echo '#!/bin/sh'
    # Wine reads arguments and names by the locale, and Windows has no signal for a file's size.
    [ "$launcher" != wine ] || echo "export LC_ALL=C.UTF-8; trap '' XFSZ"
    if [ "$launcher" = wine ] && [ -x $DEBIAN_WINE ]; then
        echo '[ -t 0 ] || [ -t 1 ] || [ -t 2 ] ||'
        echo "    WINELOADERNOEXEC=1 exec /lib64/ld-linux-x86-64.so.2 $DEBIAN_WINE \"$1\" \"\$@\""
    fi
    echo "exec $launcher \"$1\" \"\$@\""
}

# Wine's services start once and here, since they would keep a test's pipes open.
start_wine() {
    if setarch -R true 2>/dev/null; then fixed_addresses='setarch -R'; fi
    export WINEPREFIX="$build/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= DISPLAY=''
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k' EXIT
    LC_ALL=C.UTF-8 wineserver -p
    LC_ALL=C.UTF-8 $fixed_addresses wineboot </dev/null >"$build/wineboot.log" 2>&1
}

# The tests call each tool by its plain name.
mkdir -p "$build/launchers"
for program in "$build"/bin/*; do
    script=$build/launchers/$(basename "$program" .exe)
    write_launcher "$program" >"$script"
    chmod +x "$script"
done

fixed_addresses=
[ "$launcher" != wine ] || start_wine

# A launcher takes much address space for itself, so `ulimit -v` cannot limit the program's memory.
case $launcher in
wine) export XR_LIMIT_MEMORY='ulimit -d 262144' ;;
qemu-*) export XR_LIMIT_MEMORY='export QEMU_RESERVED_VA=256M' ;;
esac

XR_TESTED_SYSTEM=$(basename "$build")
PATH=$build/launchers:$PATH
export XR_TESTED_SYSTEM PATH
$fixed_addresses sh "$tests/run.sh" "$@"
