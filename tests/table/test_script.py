import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.games import Keep, PlayOn, Roll, Wild
from companion.games.catalogue import move_kinds
from companion.table.actions import Command, Press
from companion.table.script import WORDS, BadLine, Handle, Picture, Tray, parse, words
from tests.table.helpers import Players

SEEDED = settings(max_examples=300, derandomize=True, database=None, deadline=None)
TERMS = st.sampled_from([*"1234566", "0", "7", "all", "none", "#", ",", '"', "²", "٣", "-1", "9" * 5000])
LINES = st.text() | st.builds(
    lambda verb, terms, space: space.join([verb, *terms]),
    st.sampled_from([*WORDS, *move_kinds()]),
    st.lists(TERMS, max_size=7),
    st.sampled_from([" ", " ", "\t", "\u00a0", ""]),
)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("  THROW\t6, 6  5 # a good start\r\n", Handle("throw", (6, 6, 5))),
        ("Take All", Handle("take", None)),
        ("keep\u00a0none", Keep()),
        ("tap#now", Press.TAP),
        ("Photo Rolls/My Roll #7.JPG", Picture("Rolls/My Roll")),
        ('photo "Rolls/My Roll #7.JPG" # sixes', Picture("Rolls/My Roll #7.JPG")),
        ("photo roll#7.jpg", Picture("roll#7.jpg")),
        (" # photo of the roll", None),
        ("", None),
    ],
)
def test_lines_as_people_type_them(line, meant):
    assert parse(line) == meant


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trow 6", "did you mean throw"),
        ("roll 665", "with spaces between dice"),
        ("roll 7", "from 1 to 6"),
        ("keep", "needs dice"),
        ("wild", "one column"),
        ("tap 2", "stands alone"),
        ("photo # later", "needs a file"),
        ("add" + " 1" * 61, "at most 60"),
    ],
)
def test_a_bad_line_names_its_cause(line, message):
    with pytest.raises(BadLine, match=message):
        parse(line)


@pytest.mark.parametrize(
    "action", [Roll(1, 6), Keep(), Keep(6), Wild(3), Command.KEEP_ALL, PlayOn(), Press.HOLD]
)
def test_words_are_parsed_back(action):
    assert parse(words(action)) == action


@pytest.mark.parametrize(
    ("lines", "lying"),
    [
        ("throw 6 1; take 1; add 6 2; slide 6", "6 6s 2"),
        ("throw 6 1; slide 6; take 1; add 6 2; take 6", "6s 2"),
        ("throw 6 6 1; slide 6; slide 6", "6s 6s 1"),
        ("throw 5 5 6 1; slide 5 6; take 5 1", "5s 6s"),
        ("throw 5 5 6 1; slide 5 1; take 5 1", "5 6"),
    ],
)
def test_take_and_slide_choose_the_newest_matching_die(lines, lying):
    tray = Tray(photographer=None)
    *_, last = (sighting for line in lines.split(";") for sighting in tray.handle(parse(line)))
    assert " ".join(f"{die.face}{'s' * die.slid}" for die in last.dice) == lying


@SEEDED
@given(st.sampled_from(["thirty", "scouting"]), st.lists(LINES, max_size=8))
def test_any_text_is_played_or_refused_in_one_short_line(game, lines):
    table = Players(game)
    for line in lines:
        try:
            if not isinstance(parse(line), Picture):
                table.script.play(line)
        except CompanionError as error:
            assert len(str(error).splitlines()) == 1 and len(str(error)) < 400


@pytest.mark.parametrize(("line", "sure_one_is_left"), [("take 5", False), ("take 5?3", True)])
@pytest.mark.parametrize("throw", ["throw 5?3 5", "throw 5 5?3"])
def test_an_unsure_die_is_told_from_its_twin(throw, line, sure_one_is_left):
    tray = Tray(photographer=None)
    *_, last = (sighting for text in (throw, line) for sighting in tray.handle(parse(text)))
    assert [die.sure for die in last.dice] == [sure_one_is_left]
