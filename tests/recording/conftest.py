from contextlib import ExitStack

import pytest

from companion.store.store import Store
from tests.recording.recorded import ANN_AND_BO, Recorded


@pytest.fixture
def record(tmp_path):
    with ExitStack() as stack:

        def record(setup=ANN_AND_BO, before=lambda store: None, **equipment):
            store = stack.enter_context(Store.open(tmp_path / "data"))
            before(store)
            table = Recorded(tmp_path, store, setup, **equipment)
            stack.callback(table.recorder.close)
            return table

        yield record
