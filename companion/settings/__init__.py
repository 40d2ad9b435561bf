"""The settings file: what can be set, and reading it as people really write it."""
