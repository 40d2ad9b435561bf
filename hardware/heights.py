"""Prints the table of camera heights in camera.md: ``python -m hardware.heights``."""

import math
from dataclasses import dataclass

from companion.settings.schema import CameraSettings

DIE_CM = 1.6  # the edge of an ordinary die, whose top face is that much nearer the lens
MARGIN_CM = 1.5  # seen beyond each edge of the tray, so that a nudged tray stays in view
TRAYS_CM = ((15, 15), (20, 15), (20, 20), (25, 25), (30, 22))  # inside, long side first


@dataclass(frozen=True)
class Camera:
    name: str
    across: float  # degrees of view along the picture's long side
    down: float  # and along its short side

    def height_cm(self, tray: tuple[float, float]) -> int:
        """From the tray's floor to the lens."""
        distances = (
            (side / 2 + MARGIN_CM) / math.tan(math.radians(angle / 2))
            for side, angle in zip(tray, (self.across, self.down), strict=True)
        )
        return math.ceil(max(distances) + DIE_CM)

    def die_pixels(self, height_cm: float) -> int:
        seen_cm = 2 * (height_cm - DIE_CM) * math.tan(math.radians(self.across / 2))
        return round(CameraSettings.width * DIE_CM / seen_cm)


# The modules' angles are from Raspberry Pi's camera documentation. The webcam's follow from its diagonal.
CAMERAS = (
    Camera("Module 3", 66, 41),
    Camera("Module 3 Wide", 102, 67),
    Camera("Module 2", 62.2, 48.8),
    Camera("Module 1 (OV5647)", 53.5, 41.4),
    Camera("16:9 webcam, 78° diagonal", 70.4, 43.3),
)


def table() -> str:
    rows = [["Camera", "View", *(f"{long} × {short} cm" for long, short in TRAYS_CM)]]
    for camera in CAMERAS:
        heights = map(camera.height_cm, TRAYS_CM)
        cells = (f"{height} cm, {camera.die_pixels(height)} px" for height in heights)
        rows.append([camera.name, f"{camera.across:.0f}° × {camera.down:.0f}°", *cells])
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


if __name__ == "__main__":
    print(table())
