#!/bin/bash
# Installs, upgrades or removes Dice Companion on Raspberry Pi OS. Safe to run again at any time.
set -euo pipefail
umask 022

readonly NAME=dice-companion
readonly PROGRAM=/opt/$NAME
readonly DATA=/var/lib/$NAME
readonly COMMAND=/usr/local/bin/companion
readonly UNIT_FOLDER=/etc/systemd/system
readonly UNITS=("$NAME.service" "$NAME"-shutdown.{path,service} "$NAME"-hotspot.{path,timer,service})
readonly DEVICE_GROUPS=(video gpio spi i2c)
readonly PACKAGES=(python3-venv python3-numpy python3-picamera2 python3-gpiozero python3-lgpio python3-spidev
    raspi-config sudo dnsmasq-base iw fonts-noto-core fonts-wqy-zenhei libfribidi0)
# The libraries that only apt can bring work with the system's own Python alone.
readonly PYTHON=/usr/bin/python3
SOURCE=$(dirname "$(dirname "$(readlink -f "$0")")")
readonly SOURCE

usage() {
    cat <<END
Usage: sudo $0 [install | upgrade | uninstall]

  install, upgrade   Install this copy of Dice Companion, start it, and start it at every boot.
  uninstall          Stop it and remove the program.

Saved games and settings, in $DATA, are always kept.
END
}

say() { printf '==> %s\n' "$*"; }

fail() {
    printf 'install.sh: %s\n' "$*" >&2
    exit 1
}

systemd_is_running() { [[ -d /run/systemd/system ]]; }

check_system() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $release == bookworm || $release == trixie ]] ||
        fail "this needs Raspberry Pi OS Bookworm or Trixie, not ${release:-this system}"
    [[ -f /boot/firmware/config.txt ]] ||
        fail "this is not a Raspberry Pi (there is no /boot/firmware/config.txt): use pip install instead"
    [[ $(getconf LONG_BIT) == 64 ]] || fail "this needs the 64-bit Raspberry Pi OS"
    [[ -f $SOURCE/pyproject.toml ]] || fail "run this script from a whole copy of the repository"
}

install_packages() {
    local package missing=()
    for package in "${PACKAGES[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends \
        "${missing[@]}"
}

make_user() {
    local group
    id "$NAME" &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin "$NAME"
    for group in "${DEVICE_GROUPS[@]}"; do
        # A unit that names a missing group does not start.
        groupadd --system --force "$group"
        usermod --append --groups "$group" "$NAME"
    done
}

constraints() {
    # apt's picamera2 is compiled against apt's numpy, and any other breaks its import.
    "$PYTHON" -I -c 'import numpy; print(f"numpy=={numpy.__version__}")'
    # Later wheels insist on numpy 2.
    echo 'opencv-python-headless<4.12'
    # Earlier ones bring RPi.GPIO, which fails on a Pi 5.
    echo 'luma.core>=2.5.1'
}

# Builds beside the version in use, so that a failure or a power cut leaves that one working.
build() {
    local release=$1 work=$1/work
    rm -rf "$release"
    mkdir -p "$work/source"
    # pip builds in place, and would leave root's files in the owner's copy.
    cp -r "$SOURCE"/{pyproject.toml,README.md,LICENSE,NOTICE,companion} "$work/source"
    cp -r "$SOURCE"/{docs,hardware,systemd/hotspot.sh} "$release"
    constraints >"$work/constraints.txt"
    "$PYTHON" -I -m venv --system-site-packages "$release"
    # /tmp may be in memory, of which a Zero 2 W has too little.
    TMPDIR=$work "$release/bin/python" -I -m pip install --no-cache-dir --prefer-binary \
        --constraint "$work/constraints.txt" "$work/source[pi]" ||
        fail "pip failed, so any earlier version stays in use: check the network and the free space"
    rm -rf "$work"
    chmod -R a+rX "$release"
    check_build "$release" || fail "the new version does not load, so any earlier version stays in use"
}

check_build() {
    (cd / && runuser -u "$NAME" -- "$1/bin/python" -I -c '
import companion.cli.live, gpiozero, luma.oled.device, picamera2
from companion.vision.reader import Reader
Reader()')
}

install_program() {
    local new=a old=b
    # A virtual environment cannot be moved, so two folders take turns.
    [[ $(readlink "$PROGRAM/current") != a ]] || { new=b old=a; }
    say "Building in $PROGRAM/$new"
    build "$PROGRAM/$new"
    sync --file-system "$PROGRAM"
    stop_service
    ln -sfn "$new" "$PROGRAM/next"
    mv -T "$PROGRAM/next" "$PROGRAM/current"
    rm -rf "${PROGRAM:?}/$old"
    install -m 755 "$SOURCE/systemd/companion" "$COMMAND"
}

switch_on_buses() {
    say "Switching on I2C and SPI"
    # To raspi-config, 0 means on.
    raspi-config nonint do_i2c 0
    raspi-config nonint do_spi 0
}

place_settings() {
    install -d -o "$NAME" -g "$NAME" "$DATA"
    [[ ! -e $DATA/settings.toml ]] || return 0
    # On the appliance the phone page is for phones, not for the Pi itself.
    sed 's/^address = "127.0.0.1:/address = "0.0.0.0:/' "$SOURCE/companion/settings/settings.toml" |
        install -m 644 -o "$NAME" -g "$NAME" /dev/stdin "$DATA/settings.toml"
}

stop_service() {
    if systemd_is_running && [[ -e $UNIT_FOLDER/$NAME.service ]]; then systemctl stop "$NAME"; fi
}

start_service() {
    local unit
    for unit in "${UNITS[@]}"; do install -m 644 "$SOURCE/systemd/$unit" "$UNIT_FOLDER"; done
    systemctl --quiet enable "$NAME"
    sync --file-system "$UNIT_FOLDER"
    if systemd_is_running; then
        systemctl daemon-reload
        systemctl restart "$NAME" || fail "it is installed, but does not start: run 'companion doctor'"
    fi
}

install_all() {
    check_system
    install_packages
    make_user
    switch_on_buses
    place_settings
    install_program
    start_service
    say "Installed. Aim the camera as hardware/camera.md says, then run: companion doctor"
    say "The settings are in $DATA/settings.toml"
}

uninstall_all() {
    stop_service
    [[ ! -e $UNIT_FOLDER/$NAME.service ]] || systemctl --quiet disable "$NAME"
    rm -f "${UNITS[@]/#/$UNIT_FOLDER/}"
    # Another program may have taken the name since.
    if grep -qs "$PROGRAM/" "$COMMAND"; then rm "$COMMAND"; fi
    rm -rf "$PROGRAM"
    # NetworkManager is not told: someone may be logged in through that Wi-Fi.
    rm -f "/etc/NetworkManager/system-connections/$NAME.nmconnection"
    if systemd_is_running; then systemctl daemon-reload; fi
    say "Removed. Saved games and settings are still in $DATA, and the user $NAME still owns them."
}

case "$*" in
'' | install | upgrade) action=install_all ;;
uninstall) action=uninstall_all ;;
-h | --help) usage && exit ;;
*) fail "'$*' is not install, upgrade or uninstall" ;;
esac
((EUID == 0)) || fail "run this with sudo"
exec 9>"/run/$NAME-install.lock"
flock --nonblock 9 || fail "another copy of this script is running"
"$action"
