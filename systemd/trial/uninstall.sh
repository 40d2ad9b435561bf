#!/bin/bash
# Removal leaves the saved games, and nothing else.
# shellcheck source=systemd/trial/common.sh
source "$(dirname "$0")/common.sh"

before=$(data_checksums)
expect "it uninstalls" "$INSTALL" uninstall
expect "and does so twice" "$INSTALL" uninstall
expect "saved games and settings are untouched" test -n "$before" -a "$(data_checksums)" = "$before"
expect "the program is gone" not prints . find /opt /usr/local/bin /etc/systemd -name '*companion*'
