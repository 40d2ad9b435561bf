#!/bin/bash
# Runs the real installer in a fresh Debian root, then boots that root and tries the real service.
# Needs root, debootstrap, systemd-nspawn (package systemd-container) and the network.
#
#   sudo systemd/test-in-debian.sh [bookworm | trixie] [FOLDER]
#
# FOLDER keeps the bare Debian root from one run to the next. Nothing else is left behind.
set -euo pipefail

suite=${1:-bookworm}
source=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$work"' EXIT
base=${2:-$work/base}
root=$work/root

# Every mount belongs to the container, and goes with it.
container() { systemd-nspawn --quiet --directory="$root" --register=no --keep-unit --console=pipe "$@"; }

[[ -x $base/bin/systemctl ]] ||
    debootstrap --variant=minbase --include=systemd,dbus,ca-certificates,sudo "$suite" "$base"
cp -a "$base" "$root"
touch "$root/etc/dice-companion-trial"
mkdir "$root/src"
git -C "$source" ls-files -z --cached --others --exclude-standard |
    tar -C "$source" --null --files-from=- --ignore-failed-read -c | tar -C "$root/src" -x

# The root trusts what this computer trusts, for networks with a proxy.
container --bind-ro=/etc/hosts --bind-ro=/etc/ssl/certs/ca-certificates.crt:/etc/host-ca.crt \
    --setenv=PIP_CERT=/etc/host-ca.crt /src/systemd/trial/first-install.sh

# With a network of its own, the service opens no port on this computer. The trial ends by switching off.
timeout 1800 systemd-nspawn --quiet --directory="$root" --register=no --keep-unit --console=pipe \
    --private-network --boot </dev/null >"$work/console.log" 2>&1 || cat "$work/console.log"
cat "$root/var/log/trial.log"
grep -qx 'asking for a shutdown' "$root/var/log/trial.log"
if grep -q '^FAILED' "$root/var/log/trial.log"; then exit 1; fi
echo "ok: the service's request switches the machine off"

container /src/systemd/trial/uninstall.sh
echo "All passed on $suite."
