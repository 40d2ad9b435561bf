from contextlib import closing

import pytest

from tests.devices.wired import Clock, MockPins


@pytest.fixture
def pins():
    with closing(MockPins()) as pins:
        yield pins


@pytest.fixture
def clock():
    return Clock()
