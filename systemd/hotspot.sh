#!/bin/bash
# Opens and closes the Pi's own Wi-Fi. It runs as root, twice a minute and whenever the game leaves a request.
# A request is an empty file whose name says all, so nothing that the game writes is ever read here.
set -euo pipefail
export LC_ALL=C
umask 027

readonly PROFILE=dice-companion
readonly PROFILE_FILE=${PROFILE_FOLDER:-/etc/NetworkManager/system-connections}/$PROFILE.nmconnection
readonly REQUESTS=${REQUEST_FOLDER:-/run/dice-companion}
readonly STATE=$RUNTIME_DIRECTORY
# Looks that find no network before it opens. NetworkManager needs a while to join a known one.
readonly LOOKS_ALONE=2
# Looks that find no phone before it closes, to see whether a known network has come back.
readonly LOOKS_UNUSED=20

# random ALPHABET LENGTH
random() { head -c 4096 /dev/urandom | tr -dc "$1" | cut -c "-$2"; }

make_profile() {
    # The password has no letters that look like others. The Pi's radio needs plain WPA2, without PMF.
    # Left to choose, NetworkManager may take channel 13, on which many countries allow no network to open.
    install -m 600 /dev/stdin "$PROFILE_FILE" <<EOF
[connection]
id=$PROFILE
uuid=$(cat /proc/sys/kernel/random/uuid)
type=wifi
autoconnect=false

[wifi]
mode=ap
band=bg
channel=6
ssid=Dice-$(random 2-9 4)

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
pmf=1
psk=$(random a-hjkmnp-z2-9 10)

[ipv4]
method=shared

[ipv6]
method=disabled
EOF
    sync "$PROFILE_FILE"
    nmcli connection load "$PROFILE_FILE"
}

look() {
    devices=$(nmcli --terse --fields TYPE,STATE,CONNECTION,DEVICE device) || devices=""
    radio=$(sed -n "s/^wifi:connected:$PROFILE://p" <<<"$devices")
}

# count NAME: one more look of this kind, in a row
count() {
    echo >>"$STATE/$1"
    wc -l <"$STATE/$1"
}

open_hotspot() {
    if [[ -z $devices ]]; then
        problem="NetworkManager is not running"
    elif ! grep -q '^wifi:' <<<"$devices"; then
        problem="this Pi has no Wi-Fi"
    elif ! grep -qE '^wifi:(dis)?connect' <<<"$devices"; then
        problem="Wi-Fi is off: set its country with raspi-config"
    else
        [[ -s $PROFILE_FILE ]] || make_profile
        nmcli --wait 60 connection up id $PROFILE || problem="NetworkManager could not start it"
    fi
}

close_hotspot() { nmcli connection down id $PROFILE || problem="NetworkManager could not stop it"; }

tend() {
    if [[ -n $radio ]]; then
        rm -f "$STATE/alone"
        if [[ -e $STATE/asked || -n $(iw dev "$radio" station dump) ]]; then
            rm -f "$STATE/unused"
        elif (($(count unused) >= LOOKS_UNUSED)); then
            close_hotspot
        fi
    elif grep -qE '^(wifi:connect|ethernet:connected)' <<<"$devices"; then
        rm -f "$STATE"/{alone,unused,asked}
    else
        rm -f "$STATE"/{unused,asked}
        if (($(count alone) >= LOOKS_ALONE)); then open_hotspot; fi
    fi
}

# For the game to read, in three lines: a problem, the name and the password. Each may be empty.
report() {
    look
    {
        echo "$problem"
        [[ -z $radio ]] || nmcli --show-secrets --escape no \
            --get-values 802-11-wireless.ssid,802-11-wireless-security.psk connection show id $PROFILE
    } >"$STATE/next"
    mv "$STATE/next" "$STATE/status"
}

problem=""
request=""
for name in open close; do [[ ! -e $REQUESTS/hotspot-$name ]] || request=$name; done
# The game waits until its request is gone. One that stayed would also start this again and again.
trap '[[ -z $request ]] || rm -rf "$REQUESTS/hotspot-$request"' EXIT
look
case $request in
open)
    touch "$STATE/asked"
    [[ -n $radio ]] || open_hotspot
    ;;
close) [[ -z $radio ]] || close_hotspot ;;
*) [[ ! -e $REQUESTS/hotspot-wanted ]] || tend ;;
esac
report
