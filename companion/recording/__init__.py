"""The game's side of a recording: what is noted beside the frames, and how it is played again."""
