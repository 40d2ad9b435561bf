"""The odds of Thirty."""
