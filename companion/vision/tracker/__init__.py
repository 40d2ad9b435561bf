"""Follows a table from frame to frame, and asks the reader only when dice have come to rest."""

from companion.vision.tracker.tracker import Tracker

__all__ = ["Tracker"]
