#!/bin/bash
# Installs Dice Companion in a guest that poses as a Raspberry Pi 5, and runs trial.py on it.
# Run it as root with `make test-simulated-pi`; any arguments go to trial.py.
# shellcheck source=tests/simulated_pi/root.sh
source "$(dirname "$0")/root.sh"

ROOT=$WORK/amd64
# tiny-initramfs comes first, or the kernel brings a larger one that takes longer to boot.
PACKAGES=(tiny-initramfs linux-image-amd64 linux-headers-amd64 make systemd-sysv udev dbus kmod e2fsprogs
    ca-certificates sudo python3-pip network-manager wpasupplicant iproute2 busybox curl)

prepare() {
    [[ -e $ROOT/srv/stand-ins ]] || inside /src/systemd/trial/stand-ins.sh
    inside /src/tests/simulated_pi/guest/prepare.sh
}

make_card() {
    inside /src/systemd/install.sh
    inside apt-get clean
    rm -rf "$WORK/card.img" "$WORK/trial"
    mkfs.ext4 -q -d "$ROOT" "$WORK/card.img" 5G
}

need debootstrap:debootstrap qemu-system-x86_64:qemu-system-x86 qemu-img:qemu-utils mkfs.ext4:e2fsprogs
stage unpacked "$SUITE" unpack amd64
stage base "$SUITE" inside /debootstrap/debootstrap --second-stage
stage packages "${PACKAGES[*]}" add_packages "${PACKAGES[@]}"
copy_source
guest=$(fingerprint tests/simulated_pi/guest tests/devices/cameras/fake_picamera2.py)
stage board "$guest" prepare
stage card "$guest $(fingerprint companion systemd pyproject.toml)" make_card
cd "$SOURCE"
exec .venv/bin/python -m tests.simulated_pi.trial "$WORK" "$@"
