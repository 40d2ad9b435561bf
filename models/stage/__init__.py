"""Films of dice and hands, drawn with OpenCV alone: the tracker's tests and the demo's recordings."""
