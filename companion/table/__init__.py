"""Sightings to a draft, presses to moves; questions and menus; the view."""
