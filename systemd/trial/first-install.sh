#!/bin/bash
# The first install, with the network but before any boot.
# shellcheck source=systemd/trial/common.sh
source "$(dirname "$0")/common.sh"

expect "a computer that is no Pi is refused" prints 'not a Raspberry Pi' "$INSTALL"
/src/systemd/trial/stand-ins.sh
expect "a user without sudo is refused" prints 'with sudo' runuser -u nobody -- "$INSTALL"

expect "it installs" "$INSTALL"
expect "apt's numpy is the one in use" prints '^/usr/lib/python3/' "$BIN/python" -c 'import numpy; print(numpy.__file__)'
expect "picamera2 imports beside OpenCV" "$BIN/python" -c 'import cv2, picamera2'
expect "pip brought no RPi.GPIO" not prints "^RPi" "$BIN/pip" list --local
expect "both buses are on" prints '^2$' grep -cE '^dtparam=(i2c_arm|spi)=on$' /boot/firmware/config.txt
expect "it starts at boot" systemctl is-enabled dice-companion
expect "systemd accepts the units" systemd-analyze verify --recursive-errors=no /etc/systemd/system/dice-companion*
expect "the owner's copy has no build litter" not prints . find /src -name build -o -name '*.egg-info'
"$BIN/pip" list 2>/dev/null | grep -iE '^(numpy|opencv|pillow|luma|gpiozero)'

# The booted root has no network, so its upgrades take the same wheels from here.
mapfile -t wheels < <("$BIN/pip" freeze --local | grep -F '==')
expect "wheels are kept for the upgrade" "$BIN/pip" download --no-deps --dest /srv/wheels "${wheels[@]}" 'setuptools>=77'

cat >/etc/systemd/system/trial.service <<'END'
[Unit]
After=dice-companion.service
[Service]
ExecStart=/src/systemd/trial/booted.sh
Environment=PIP_NO_INDEX=1 PIP_FIND_LINKS=/srv/wheels
StandardOutput=append:/var/log/trial.log
[Install]
WantedBy=multi-user.target
END
systemctl --quiet enable trial
