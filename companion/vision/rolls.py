"""Which sightings are news of a roll, and how other programs are told of one."""

from companion.vision.sighting import Scene, Sighting


class RollFilter:
    def __init__(self) -> None:
        self._told: set[tuple[int, int | None]] = set()
        self._told_sure = False

    def is_new(self, sighting: Sighting) -> bool:
        """Whether different dice have come to rest, or unsure ones have become sure."""
        dice = {(die.id, die.face) for die in sighting.dice}
        if sighting.scene is not Scene.AT_REST or not dice:
            return False
        if dice == self._told and (self._told_sure or not sighting.sure):
            return False
        self._told, self._told_sure = dice, sighting.sure
        return True


def roll_record(sighting: Sighting) -> dict[str, object]:
    """These keys are a contract: add to them, never change them."""
    return {"time": round(sighting.time, 2), "faces": sighting.faces, "sure": sighting.sure}
