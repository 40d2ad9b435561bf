"""The strict stand-in for picamera2, showing a film that runs only as far as the trial lets it."""

import time
from pathlib import Path

import cv2
import fake_picamera2

FILM = "/src/companion/demo/thirty/table.mp4"
UNTIL = Path("/run/film-until")  # seconds of film; without this file no camera is plugged in
FRAME_SECONDS = 0.5  # slow motion, since an emulated processor is slow


class Picamera2(fake_picamera2.Picamera2):
    board = fake_picamera2.Board()

    @classmethod
    def global_camera_info(cls):
        return super().global_camera_info() if UNTIL.exists() else []

    def start(self):
        super().start()
        self._film = cv2.VideoCapture(FILM)
        self._picture = self._film.read()[1]

    def capture_array(self, name="main", wait=None):
        self._await_frames(1, wait)
        time.sleep(FRAME_SECONDS)
        if self._film.get(cv2.CAP_PROP_POS_MSEC) < 1000 * float(UNTIL.read_text() or 0):
            self._picture = self._film.read()[1]
        return self._picture.copy()
