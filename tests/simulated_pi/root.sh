# shellcheck shell=bash
# Makes and enters the Debian roots of the simulated Pi. Each finished stage is kept, and is not made again.
set -euo pipefail

SOURCE=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
WORK=${SIMULATED_PI_FOLDER:-/var/tmp/dice-companion-simulated-pi}
SUITE=bookworm
export SOURCE WORK SUITE

say() { printf '==> %s\n' "$*"; }

# need PROGRAM:PACKAGE...
need() {
    local pair missing=()
    ((EUID == 0)) || { echo "Run this as root." >&2 && exit 1; }
    for pair in "$@"; do command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}"); done
    ((${#missing[@]} == 0)) || { echo "This needs the packages ${missing[*]}." >&2 && exit 1; }
}

# stage NAME KEY COMMAND...: runs the command, unless it has already passed in $ROOT with this key
stage() {
    local stamp=$ROOT.$1
    [[ ! -e $stamp || $(cat "$stamp") != "$2" ]] || return 0
    rm -f "$stamp"
    say "$1"
    "${@:3}"
    echo "$2" >"$stamp"
}

# fingerprint PATH...: of the contents of these files and folders of the repository
fingerprint() {
    (cd "$SOURCE" && find "$@" -name __pycache__ -prune -o -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
}

# unpack ARCHITECTURE: the first half of debootstrap, which runs none of the root's programs
unpack() {
    local mirror
    # shellcheck disable=SC2016  # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf --one-file-system "$ROOT" "$ROOT".*
    mkdir -p "$ROOT"
    debootstrap --foreign --arch="$1" --variant=minbase "$SUITE" "$ROOT" ${mirror:+"$mirror"}
    mkdir -p "$ROOT"/etc/dpkg/dpkg.cfg.d
    printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/'{doc,man,locale}'/*' >"$ROOT/etc/dpkg/dpkg.cfg.d/quick"
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$ROOT/usr/sbin/policy-rc.d"
    touch "$ROOT/etc/dice-companion-trial"
}

# inside COMMAND...: in $ROOT, with this computer's package sources. Its mounts and processes end with it.
inside() {
    cp -L --remove-destination /etc/resolv.conf /etc/hosts "$ROOT/etc"
    cp -L /etc/ssl/certs/ca-certificates.crt "$ROOT/etc/host-ca.crt"
    local index
    index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
    # shellcheck disable=SC2016  # the inner shell expands them
    unshare --mount --pid --fork --kill-child sh -ec '
        mount -t proc proc "$0/proc"
        mount -t tmpfs tmpfs "$0/dev"
        for node in null zero full random urandom; do touch "$0/dev/$node"; mount --bind /dev/$node "$0/dev/$node"; done
        ln -s /proc/self/fd "$0/dev/fd"
        ln -s fd/0 "$0/dev/stdin"; ln -s fd/1 "$0/dev/stdout"; ln -s fd/2 "$0/dev/stderr"
        exec chroot "$0" "$@"' "$ROOT" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PIP_CERT=/etc/host-ca.crt PIP_DEFAULT_TIMEOUT=180 ${index:+"PIP_INDEX_URL=$index"} \
        ${QEMU_CPU:+"QEMU_CPU=$QEMU_CPU"} ${http_proxy:+"http_proxy=$http_proxy"} \
        ${https_proxy:+"https_proxy=$https_proxy"} "$@"
}

add_packages() {
    inside apt-get update --quiet
    inside apt-get install --quiet --yes --no-install-recommends "$@"
}

copy_source() {
    rm -rf "$ROOT/src"
    mkdir "$ROOT/src"
    git -C "$SOURCE" ls-files -z --cached --others --exclude-standard |
        tar -C "$SOURCE" --null --files-from=- --ignore-failed-read -c | tar -C "$ROOT/src" -x
}
