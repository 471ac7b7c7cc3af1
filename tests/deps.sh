#!/bin/sh
# Installs what the tests need, Check and pkg-config, unless it is there.
# Usage: deps.sh [windows] [musl] [32bit] [arm]
# Each name adds what `make test-NAME` needs, and works only on Debian for x86-64.
set -e

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

has() {
    command -v "$1" >/dev/null
}

install_with_apt() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Check brings along the C library of its processor. That of a cross compiler lacks Windows-1251.
packages=
for system; do
    case $system in
    windows) more='gcc-mingw-w64-x86-64-win32 wine wine64' ;;
    musl) more=musl-tools ;;
    32bit) more='gcc-i686-linux-gnu libc6-dev-i386-cross check:i386' ;;
    arm) more='gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user check:arm64' ;;
    *) echo "There is no system \`$system\`; choose from windows, musl, 32bit and arm." >&2 && exit 2 ;;
    esac
    case $more in *:*) as_root dpkg --add-architecture "${more##*:}" ;; esac
    packages="$packages $more"
done

if [ -n "$packages" ]; then
    # shellcheck disable=SC2086 # they are several words
    install_with_apt check pkg-config $packages
elif pkg-config --exists check 2>/dev/null; then
    exit
elif has apt-get; then
    install_with_apt check pkg-config
elif has dnf; then
    as_root dnf install -y check-devel pkgconf-pkg-config
elif has pacman; then
    as_root pacman -S --needed --noconfirm check pkgconf
elif has zypper; then
    as_root zypper --non-interactive install check-devel pkg-config
elif has apk; then
    as_root apk add check-dev pkgconf
else
    echo "Install Check (libcheck) and pkg-config with your package manager." >&2
    exit 1
fi
