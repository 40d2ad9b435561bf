"""Checks a device from camera to card, and says what to do about each fault."""
