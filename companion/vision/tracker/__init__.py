"""Follows a table from frame to frame, and asks the reader only when dice have come to rest.

Start at ``scene_tracker.py``. docs/architecture.md has the wider picture, and docs/cameras.md the behaviour.
"""

from companion.vision.tracker.tracker import Tracker

__all__ = ["Tracker"]
