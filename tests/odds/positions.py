from companion.odds import tournament


def position(where, *rules):
    return tournament.position("scouting" if "/" in where else "thirty", " ".join((where, *rules)))
