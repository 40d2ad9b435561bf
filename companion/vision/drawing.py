"""Draws a reading on its picture, for people to check."""

from __future__ import annotations

import cv2

from companion.vision.pictures import Picture
from companion.vision.reading import Die, Reading

SURE, UNSURE, DOUBT = (80, 220, 60), (0, 190, 255), (255, 80, 255)  # BGR green, amber and magenta
BOX_MARGIN = 0.2  # edges; keeps the line off the pips of a turned die


def face_text(face: int | None) -> str:
    return "S" if face is None else str(face)


def _mark(picture: Picture, die: Die, text: str, colour: tuple[int, int, int]) -> None:
    (x, y), reach = die.centre, die.size * (0.5 + BOX_MARGIN)
    left, top = round(x - reach), round(y - reach)
    weight, scale = max(1, round(die.size / 30)), max(0.45, die.size / 70)
    cv2.rectangle(picture, (left, top), (round(x + reach), round(y + reach)), colour, weight)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left, top = max(left, 0), max(top, height + 4)
    cv2.rectangle(picture, (left, top - height - 4), (left + width + 4, top), colour, cv2.FILLED)
    cv2.putText(
        picture, text, (left + 2, top - 2), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), weight, cv2.LINE_AA
    )


def draw_reading(picture: Picture, reading: Reading) -> Picture:
    """A copy with sure dice in green, unsure ones in amber, and what may be a die in magenta."""
    drawn = picture.copy()
    for doubt in reading.doubts:
        _mark(drawn, doubt, "?", DOUBT)
    for die in reading.dice:
        _mark(drawn, die, face_text(die.face) + ("" if die.sure else "?"), SURE if die.sure else UNSURE)
    return drawn
