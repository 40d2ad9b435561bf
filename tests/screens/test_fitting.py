import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.screens.fitting import fit, short_names


@pytest.mark.parametrize(
    ("text", "room", "most", "lines"),
    [
        ("Not sure of this one: nudge it", 28, 2, ["Not sure of this one:", "nudge it"]),
        ("rolled 1 3 4 5 6", 12, 2, ["rolled", "1 3 4 5 6"]),
        ("Ann: advance 3, 4, 5", 18, 2, ["Ann:", "advance 3, 4, 5"]),
        ("192.168.178.42:8030", 16, 2, ["192.168.178.42:", "8030"]),
        ("Maximiliana attacks Bo with 2s", 25, 1, ["Maxim… attacks Bo with 2s"]),
        ("one two three four", 9, 1, ["one two…"]),
    ],
)
def test_text_breaks_and_gives_way_where_it_reads_best(text, room, most, lines):
    assert fit(text, room, most, len, ["Maximiliana", "Bo"]) == lines


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=60) | st.text("12 ,a", max_size=60), st.integers(1, 30), st.integers(0, 4))
def test_any_text_fits(text, room, most):
    lines = fit(text, room, most, len)
    assert len(lines) <= most
    assert all(len(line) <= room for line in lines)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Anna", "Anne", "Bo"], ["Ana", "Ane", "Bo"]),
        (["Player 1", "Player 12", "Christopher"], ["P1", "P12", "Chr"]),
        (["Pat 1", "Pip 1"], ["Pat", "Pip"]),
    ],
)
def test_names_that_are_cut_stay_different(names, labels):
    assert short_names(names, 3, len) == labels
