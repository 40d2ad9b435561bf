#!/bin/bash
# A phone and a home router in the guest. Each has a simulated radio in a network namespace of its own.
set -euo pipefail
[[ -e /etc/dice-companion-trial ]] || { echo "This runs only inside the simulated Pi." >&2 && exit 2; }

# supplicant WHO RADIO SETTING...
supplicant() {
    printf '%s\n' 'network={' "${@:3}" '}' >"/run/$1.conf"
    ip netns exec "$1" wpa_supplicant -B -i "$2" -c "/run/$1.conf"
}

case $1 in
radios)
    modprobe mac80211_hwsim radios=3
    for pair in router:1 phone:2; do
        ip netns add "${pair%:*}"
        iw phy "phy${pair#*:}" set netns name "${pair%:*}"
    done
    ;;
router)
    supplicant router wlan1 mode=2 frequency=2437 'ssid="Home"' key_mgmt=WPA-PSK proto=RSN 'psk="open sesame"'
    ip -n router address add 192.168.7.1/24 dev wlan1
    ip netns exec router dnsmasq --port=0 --dhcp-range=192.168.7.10,192.168.7.20 --leasefile-ro
    ;;
phone)
    supplicant phone wlan2 "ssid=\"$2\"" "psk=\"$3\""
    # shellcheck disable=SC2016  # udhcpc sets them
    printf '%s\n' '#!/bin/sh' '[ "$1" != bound ] || ip address add "$ip/$mask" dev wlan2' |
        install /dev/stdin /usr/local/bin/take-address
    ip netns exec phone busybox udhcpc -i wlan2 -q -n -t 40 -s /usr/local/bin/take-address
    ;;
esac
