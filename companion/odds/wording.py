"""Chances as a hint puts them."""

EQUAL = 1e-12  # chances closer than this differ only by rounding


def percent(chance: float, exact: bool = True) -> str:
    """A chance such as "54%", or "~54%" for an estimate. Only a certainty is 0% or 100%."""
    whole = round(100 * chance)
    if min(chance, 1 - chance) < EQUAL:
        return f"{whole}%"
    if not exact:
        return f"~{min(max(whole, 1), 99)}%"
    return {0: "<1%", 100: ">99%"}.get(whole, f"{whole}%")


def to_win(chance: float, exact: bool) -> str:
    return f"Chance to win: {percent(chance, exact)}{'' if exact else ' (an estimate)'}."


def instead(choice: str, cost: float) -> str:
    """What another choice would lose."""
    loses = f"lose {100 * cost:.1f}% of a win" if round(100 * cost, 1) > 0 else "do about as well"
    return f'"{choice}" would {loses}.'
