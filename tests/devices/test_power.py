import pytest

from companion.devices.power import REQUEST_VARIABLE, can_shut_down, shut_down
from companion.errors import CompanionError


def test_the_service_leaves_a_request(tmp_path):
    environ = {REQUEST_VARIABLE: str(tmp_path / "shut-down")}
    assert can_shut_down(environ)
    assert not (tmp_path / "shut-down").exists()
    shut_down(environ)
    assert (tmp_path / "shut-down").exists()


def test_a_laptop_is_never_switched_off():
    assert not can_shut_down({})
    with pytest.raises(CompanionError, match="only the installed service"):
        shut_down({})


def test_a_request_that_cannot_be_left_says_why(tmp_path):
    with pytest.raises(CompanionError, match="No such file"):
        shut_down({REQUEST_VARIABLE: str(tmp_path / "gone" / "shut-down")})
