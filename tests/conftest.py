import pytest

from companion.games.plugins import installed


@pytest.fixture
def offer_games(tmp_path_factory, monkeypatch):
    """Lays out a package's entry points as pip would, in place of those of an earlier call."""
    folder = tmp_path_factory.mktemp("site") / "more_games-1.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text("Name: more-games\nVersion: 1\n")
    monkeypatch.syspath_prepend(folder.parent)

    def offer(**targets):
        lines = (f"{name} = {target}\n" for name, target in targets.items())
        (folder / "entry_points.txt").write_text("[companion.games]\n" + "".join(lines))
        installed.cache_clear()

    yield offer
    installed.cache_clear()


@pytest.fixture
def rough_games(offer_games):
    offer_games(greed="tests.games.rough:GREED", boxes="tests.games.rough:BOXES")
