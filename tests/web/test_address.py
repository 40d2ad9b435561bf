import ipaddress
import socket

import pytest

from companion.errors import CompanionError
from companion.web import address as addresses
from companion.web.address import Address, parse_address, reachable


@pytest.mark.parametrize(
    ("text", "address", "loopback"),
    [
        ("8030", Address("127.0.0.1", 8030), True),
        (" Localhost:0 ", Address("localhost", 0), True),
        ("[::1]:80", Address("::1", 80), True),
        ("0.0.0.0:8030", Address("0.0.0.0", 8030), False),
        ("[::]:8030", Address("::", 8030), False),
        ("dice.local:8030", Address("dice.local", 8030), False),
    ],
)
def test_addresses(text, address, loopback):
    assert parse_address(text) == address
    assert address.loopback is loopback
    assert parse_address(str(address)) == address


def test_off():
    assert parse_address("OFF") is None


@pytest.mark.parametrize("text", ["", "http", ":8030", "0.0.0.0", "70000", "-1", "a:٣", "9" * 5000])
def test_a_bad_address_says_what_is_wanted(text):
    with pytest.raises(CompanionError, match="PORT, HOST:PORT or off"):
        parse_address(text)


def test_a_busy_port_is_one_clear_line(serve):
    first = serve()
    with pytest.raises(CompanionError, match=f"on {first.address}: address already in use; choose another"):
        addresses.listen(Address("127.0.0.1", first.port))


@pytest.mark.parametrize(
    ("found", "host"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.9"}, "192.168.1.9"),
        ({"lo": "127.0.0.1", "eth0": "10.0.0.2"}, "10.0.0.2"),
        ({"lo": "127.0.0.1"}, "dice.local"),
    ],
)
def test_phones_are_given_the_interface_with_the_default_route(monkeypatch, tmp_path, found, host):
    routes = tmp_path / "route"
    routes.write_text("Iface Destination Gateway\ndocker0 000011AC 0\nwlan0 00000000 0101A8C0\n")
    monkeypatch.setattr(addresses, "_ROUTES", routes)
    monkeypatch.setattr(addresses.sys, "platform", "linux")
    monkeypatch.setattr(addresses, "_interface_address", lambda name: ipaddress.IPv4Address(found[name]))
    monkeypatch.setattr(socket, "if_nameindex", lambda: list(enumerate(found)))
    monkeypatch.setattr(socket, "gethostname", lambda: "Dice.example")
    assert reachable(Address("0.0.0.0", 8030)) == Address(host, 8030)


@pytest.mark.skipif(addresses.sys.platform != "linux", reason="interfaces are read on Linux only")
def test_an_interface_is_read_from_the_kernel():
    assert str(addresses._interface_address("lo")) == "127.0.0.1"
    assert addresses._interface_address("nothing0") is None
