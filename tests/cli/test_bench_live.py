"""The benchmarks of live play run, cut short. Their times are not judged here."""

import itertools

from companion.bench import table, tracker


def test_the_tracker_benchmark_shows_that_the_network_rests(monkeypatch):
    frames = tracker.game_frames
    monkeypatch.setattr(tracker, "game_frames", lambda: itertools.islice(frames(), 40))
    figures = {figure.name: figure.value for figure in tracker.measure()}
    assert figures["an idle table: readings in 30 s"] == 0
    assert figures["a game: readings in 4 s"] > 0


def test_the_table_benchmark_presses_and_measures_a_real_process(monkeypatch):
    for name, value in (("PRESSES", 3), ("PLAY_SECONDS", 1), ("SETTLING_SECONDS", 2), ("IDLE_SECONDS", 0.1)):
        monkeypatch.setattr(table, name, value)
    figures = table.measure()
    assert [figure.unit for figure in figures[:4]] == ["ms"] * 4
    assert all(figure.value > 0 for figure in figures if figure.unit != "%")
