"""The phone and laptop page. It reaches the game only through the table's loop."""
