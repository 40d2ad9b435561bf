"""The view as a picture for each panel, and as text for a terminal."""
