"""Solves both games afresh and writes the tables: ``python -m companion.odds.rebuild``."""
