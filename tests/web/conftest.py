import os

import pytest

from tests.web.phone import SIZES, Phone, find_chromium, launch_chromium
from tests.web.serving import Served


@pytest.fixture
def serve(tmp_path):
    tables = []

    def serve(**options):
        tables.append(Served(tmp_path, **options))
        return tables[-1]

    yield serve
    for table in tables:
        table.close()


@pytest.fixture(scope="module")
def chromium():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def browse(chromium, request):
    """Opens a page. A script error or a breach of the content policy fails the test."""
    phones = []

    def browse(url, size="phone", **options):
        phones.append(Phone(chromium.new_context(**SIZES[size], **options), request.node.name))
        phones[-1].page.goto(url)
        return phones[-1]

    yield browse
    for phone in phones:
        phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []
