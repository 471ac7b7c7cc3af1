#!/bin/sh
# Installs what the tests need, Check and pkg-config, unless it is there.
set -e
pkg-config --exists check 2>/dev/null && exit

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

has() {
    command -v "$1" >/dev/null
}

if has apt-get; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq check pkg-config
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
