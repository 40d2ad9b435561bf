"""The lists behind a hold of the button."""
