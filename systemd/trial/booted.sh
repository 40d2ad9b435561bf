#!/bin/bash
# The life of the service under a running systemd, ending with its own request to switch off.
# shellcheck source=systemd/trial/common.sh
source "$(dirname "$0")/common.sh"

give_up() {
    journalctl --unit dice-companion --lines 40 --no-pager
    echo "FAILED: the trial ended early"
    systemctl --no-block poweroff
}
trap give_up EXIT

property() { systemctl show --value --property "$1" dice-companion; }

# restarts_after PID: within two minutes, another process has said that it is ready
restarts_after() {
    for _ in {1..120}; do
        if [[ $(property MainPID) != "$1" && $(property ActiveState) == active ]]; then return; fi
        sleep 1
    done
    false
}

page_answers() { python3 -c 'import socket; socket.create_connection(("127.0.0.2", 8030))'; }

expect "it is ready after a boot with no camera, panel or pins" systemctl is-active dice-companion
expect "it runs as its own user" test "$(stat -c %U "/proc/$(property MainPID)")" = dice-companion
expect "the phone page is served beyond 127.0.0.1" page_answers
expect "the doctor asks the running game" prints 'asking the running game' companion doctor
expect "and times the reader" prints 'reads six dice' companion doctor

pid=$(property MainPID)
sleep 40
expect "its heartbeat satisfies the watchdog" test "$(property MainPID)" = "$pid"
kill -STOP "$pid"
expect "a hang is restarted" restarts_after "$pid"
pid=$(property MainPID)
kill -KILL "$pid"
expect "a crash is restarted" restarts_after "$pid"
systemctl stop dice-companion
expect "it stops cleanly" test "$(property Result) $(property ExecMainStatus)" = "success 0"

cd /
printf 'roll 6 6 6 6 5 5\nkeep all\n' |
    as_service "$BIN/companion" play thirty --players Ann,Bo --data "$DATA" --script - >/dev/null
sed -i 's/^coach = false/coach = true/' "$DATA/settings.toml"
expect "the owner reads the history without sudo" prints Ann runuser -u nobody -- companion history
systemctl start dice-companion
expect "and does so beside the running game" prints Ann runuser -u nobody -- companion history

pid=$(property MainPID)
expect "an upgrade that cannot fetch fails" not env PIP_FIND_LINKS=/nowhere "$INSTALL" upgrade
expect "and leaves the game running" test "$(property MainPID)" = "$pid" -a -x "$BIN/companion"
sed -i 's/^version = .*/version = "99.0"/' /src/pyproject.toml
expect "it upgrades" "$INSTALL" upgrade
expect "the new version is in use" prints '^99\.0$' companion --version
expect "and has been started" restarts_after "$pid"
expect "the old version is gone" test "$(echo /opt/dice-companion/*)" = "/opt/dice-companion/b /opt/dice-companion/current"
expect "the settings are kept" grep '^coach = true' "$DATA/settings.toml"
expect "the game is kept" prints Ann companion history

expect "it uninstalls while running" "$INSTALL" uninstall
expect "and is stopped" not page_answers
expect "it installs again" "$INSTALL"
expect "and finds the old game" prints Ann companion history

echo "asking for a shutdown"
# As the menu does: with the service's user, environment and read-only view of the files.
pid=$(property MainPID)
mapfile -d '' environment <"/proc/$pid/environ"
trap 'trap - EXIT; exit 0' TERM
nsenter --target "$pid" --mount setpriv --reuid dice-companion --regid dice-companion --clear-groups --no-new-privs \
    env "${environment[@]}" "$BIN/python" -c 'from companion.devices.power import shut_down; shut_down()'
sleep 60
