"""The counter of any roll, as the JSON that is pushed to the page."""

from companion.table.counter.rolls import TARGETS, CountedRoll, CounterView
from companion.web.game_json import Json


def counter_json(counter: CounterView) -> Json:
    return {
        "target": counter.target,
        "targets": TARGETS,
        "roll": counter.roll and _roll(counter.roll),
        "earlier": [roll.words for roll in counter.earlier],
        "wayOut": counter.way_out,
    }


def _roll(roll: CountedRoll) -> Json:
    dice = [
        {
            "id": die.id,
            "face": die.face,
            "second": die.second,
            "sure": die.sure,
            "succeeds": roll.succeeds(die),
            "box": die.box and [round(share, 4) for share in die.box],
        }
        for die in sorted(roll.dice, key=lambda die: (die.sure, roll.face(die)))
    ]
    return {
        "figure": roll.figure,
        "byFace": list(roll.by_face.values()),
        "total": roll.total,
        "doubt": "" if roll.logo_in_doubt else roll.doubt,
        "note": roll.note,
        "otherCount": roll.other_count,
        "logo": roll.logo if roll.has_logos else None,
        "photo": roll.photo,
        "dice": dice,
    }
