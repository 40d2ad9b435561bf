"""Thin adapters over cameras, buttons, panels and sound. Importing one opens no device."""
