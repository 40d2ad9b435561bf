#!/bin/bash
# Runs the installer in an arm64 Debian root under qemu-user, and reads the fixtures there.
# Run it as root with `make test-arm64`.
# shellcheck source=tests/simulated_pi/root.sh
source "$(dirname "$0")/root.sh"

ROOT=$WORK/arm64
# The processor of a Zero 2 W, the oldest that we name. A wheel that needs a newer one fails on it.
QEMU_CPU=cortex-a53

# A user namespace has its own table of interpreters (from Linux 6.7), so this computer's stays as it is.
in_own_namespace() {
    # shellcheck disable=SC2016  # the inner shell expands them
    unshare --user --mount sh -c 'until grep -q . /proc/self/uid_map; do sleep 0.1; done; exec "$0" --within' "$0" &
    until [[ $(readlink "/proc/$!/ns/user") != "$(readlink /proc/self/ns/user)" ]]; do sleep 0.1; done
    echo '0 0 65536' >"/proc/$!/gid_map"
    echo '0 0 65536' >"/proc/$!/uid_map"
    wait $!
}

install_program() {
    [[ -e $ROOT/srv/stand-ins ]] || inside /src/systemd/trial/stand-ins.sh
    inside /src/systemd/install.sh
}

if [[ ${1-} != --within ]]; then
    need debootstrap:debootstrap qemu-aarch64-static:qemu-user-static
    stage unpacked "$SUITE" unpack arm64
    in_own_namespace
    exit
fi

mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
grep '^:' /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
# Told that it is in a container, debootstrap makes no device nodes, which a user namespace cannot.
stage base "$SUITE" inside container=lxc /debootstrap/debootstrap --second-stage
stage packages 1 add_packages ca-certificates systemd
copy_source
stage program "$(fingerprint companion systemd pyproject.toml)" install_program
inside /opt/dice-companion/current/bin/python -I /src/tests/simulated_pi/read_fixtures.py
