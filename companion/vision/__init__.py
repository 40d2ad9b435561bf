"""Pictures to dice (the reader), and frames to sightings (the tracker)."""
