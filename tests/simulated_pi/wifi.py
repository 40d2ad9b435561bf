"""The Pi's own Wi-Fi, on real NetworkManager and simulated radios. The phone only scans the panel."""

import re

import cv2
import numpy as np

from companion.table.actions import Press
from tests.simulated_pi.machine import Pi
from tests.simulated_pi.twin import BUTTON, MILLISECONDS, NO_CAMERA, twin_of

NEIGHBOURS = "/src/tests/simulated_pi/guest/neighbours.sh"


def scan(pi, pattern):
    def look():
        code = np.pad(np.asarray(pi.picture().convert("L"))[:, :64], 8, constant_values=255)
        return re.fullmatch(pattern, cv2.QRCodeDetector().detectAndDecode(code.repeat(4, 0).repeat(4, 1))[0])

    return pi.wait_for(f"a QR code like {pattern}", look, pause=2).groups()


def connection(pi):
    return pi.run("nmcli --get-values STATE,CONNECTION device | sed -n 's/^connected://p'")


def wifi(work):
    with Pi(work, "wifi", wifi=True).with_new_card() as pi:
        pi.run(f"{NEIGHBOURS} radios")
        pi.use_settings(NO_CAMERA)
        name, password = scan(pi, "WIFI:T:WPA;S:(.+);P:(.+);;")
        pi.picture().save(pi.folder / "wifi.png")
        pi.run(f"{NEIGHBOURS} phone {name} {password}")
        pi.press(BUTTON, MILLISECONDS[Press.TAP])
        page, code = scan(pi, r"(http://10\.42\.0\.1:8030)/#(\w+)")
        phone = "ip netns exec phone curl -fsS --cookie /run/pass --cookie-jar /run/pass"
        pi.run(f"""{phone} --json '{{"code": "{code}"}}' {page}/api/pair""")
        assert "Thirty" in pi.run(f"{phone} {page}/api/setup")

        process = pi.run("cat /proc/$(systemctl show -P MainPID dice-companion)/status")
        assert re.search(r"CapEff:\s+0+\n", process) and not re.search(r"Uid:\s+0\s", process)
        pi.run(f"! runuser -u nobody -- grep -rsq {password} /run/dice-companion* /etc/NetworkManager")

        # A known network comes in reach, and the phone keeps its connection.
        pi.run(f"{NEIGHBOURS} router")
        security = "wifi-sec.key-mgmt wpa-psk wifi-sec.psk 'open sesame'"
        pi.run(f"nmcli connection add type wifi con-name Home ssid Home {security}")
        look_often = "for _ in 1 2 3; do systemctl start dice-companion-hotspot; done"
        pi.run(f"{look_often}; {phone} {page}/api/setup")

        pi.run("systemctl restart dice-companion")
        with twin_of(pi, wifi=(name, password)) as twin:
            twin.wait_until_shown()
            twin.press(Press.HOLD)
            twin.pick("Close own Wi-Fi")
        pi.press(BUTTON, MILLISECONDS[Press.HOLD])
        pi.wait_for("the home network", lambda: connection(pi) == "Home", pause=3)
        pi.run(f"{look_often}; systemctl restart dice-companion")
        assert connection(pi) == "Home"

        with twin_of(pi) as twin:
            twin.wait_until_shown()
            twin.pick("Open own Wi-Fi")
        pi.press(BUTTON, MILLISECONDS[Press.HOLD])
        assert scan(pi, "WIFI:T:WPA;S:(.+);P:(.+);;") == (name, password)
        assert connection(pi) == "dice-companion"
