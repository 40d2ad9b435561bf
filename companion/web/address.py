"""Where the page is served, and the address by which a phone finds this machine."""

import ipaddress
import socket
import struct
import sys
from dataclasses import dataclass
from pathlib import Path

from companion.errors import CompanionError

LOOPBACK = "127.0.0.1"
_SIOCGIFADDR = 0x8915  # Linux: an interface's IPv4 address
_ROUTES = Path("/proc/net/route")


@dataclass(frozen=True)
class Address:
    host: str
    port: int  # 0 takes any free port

    @property
    def loopback(self) -> bool:
        """Only this machine can connect."""
        ip = as_ip(self.host)
        return ip.is_loopback if ip else self.host == "localhost"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def parse_address(text: str) -> Address | None:
    """``[HOST:]PORT``, or None for ``off``. A bare port is on loopback."""
    text = text.strip().lower()
    if text == "off":
        return None
    host, colon, port = text.rpartition(":")
    host = host.removeprefix("[").removesuffix("]") if colon else LOOPBACK
    if not host or not (port.isascii() and port.isdigit()) or len(port) > 5 or int(port) > 65535:
        raise CompanionError(
            f"the page's address is PORT, HOST:PORT or off, such as 8030 or 0.0.0.0:8030, not {text!r}"
        )
    return Address(host, int(port))


def listen(address: Address) -> socket.socket:
    """A listening socket, or an error that says what to do."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(
            (address.host, address.port), family=family, dualstack_ipv6=address.host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).split(" (while")[0].lower()
        raise CompanionError(
            f"cannot serve the page on {address}: {cause}; choose another with --web, or use --web off"
        ) from error


def reachable(address: Address) -> Address:
    """The address to give a phone. It is looked up each time, since Wi-Fi can come up after the game does."""
    ip = as_ip(address.host)
    if ip is None or not ip.is_unspecified:
        return address
    return Address(_network_address() or f"{machine_name()}.local", address.port)


def machine_name() -> str:
    return socket.gethostname().split(".")[0].lower()


def _network_address() -> str | None:
    """Read from the interfaces, so no packet is sent. The one with the default route comes first."""
    if sys.platform != "linux":
        return None
    routed = _default_interfaces()
    names = sorted((name for _, name in socket.if_nameindex()), key=lambda name: name not in routed)
    found = (ip for name in names if (ip := _interface_address(name)))
    return next((str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)), None)


def _default_interfaces() -> set[str]:
    try:
        routes = [line.split() for line in _ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}


def _interface_address(name: str) -> ipaddress.IPv4Address | None:
    import fcntl  # absent on Windows

    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", name.encode()[:15]))
    except OSError:
        return None
    return ipaddress.IPv4Address(answer[20:24])
