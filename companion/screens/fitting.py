"""Making words fit, in pixels or in a terminal's cells."""

import re
import unicodedata
from collections.abc import Callable, Sequence

Measure = Callable[[str], int]
ELLIPSIS = "…"
LONGEST_ORPHAN = 3  # letters
_FACES_OR_WORD = re.compile(r"(?:\d,? )+\d[,;:.?]?(?!\S)|\S+")  # "3, 4, 5" and "6 6 5" read as one word
SHORTEST_NAME = 4  # letters left of a name that is cut to let a sentence fit


def printable(text: str) -> str:
    """Without control characters, or the invisible ones that reorder or hide what follows."""
    spaced = (" " if letter.isspace() else letter for letter in unicodedata.normalize("NFC", text))
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))


def clip(text: str, room: int, measure: Measure, mark: str = ELLIPSIS) -> str:
    if measure(text) <= room:
        return text
    kept = 0
    while measure(text[: kept + 1] + mark) <= room:
        kept += 1
    while kept and unicodedata.category(text[kept]).startswith("M"):  # a vowel sign stays with its letter
        kept -= 1
    return text[:kept].rstrip() + mark if kept else ""


def _words(text: str, room: int, measure: Measure) -> list[str]:
    found = _FACES_OR_WORD.findall(text)
    return [part for word in found for part in ([word] if measure(word) <= room else word.split())]


def wrap(text: str, room: int, measure: Measure) -> list[str]:
    """Lines that break between words, and inside a word only if it is longer than a line."""
    lines: list[str] = []
    for word in _words(text, room, measure):
        if lines and measure(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        while measure(word) > room:
            head = clip(word, room, measure, mark="") or word[0]
            # An address or a double name reads best when broken after its punctuation.
            head = (re.findall(r".+[-.:/]", head) or [head])[0]
            lines.append(head)
            word = word[len(head) :]
        lines += [word] if word else []
    return lines


def fit(text: str, room: int, most_lines: int, measure: Measure, names: Sequence[str] = ()) -> list[str]:
    """At most this many lines. Long names give way first: the end of a sentence is often its point."""
    text = printable(text)
    named = sorted((name for name in map(printable, names) if name in text), key=len, reverse=True)
    lines = wrap(text, room, measure)
    for letters in range(len(named[0]) - 2 if named else 0, SHORTEST_NAME - 1, -1):
        if len(lines) <= most_lines:
            break
        lines = wrap(_cut_names(text, named, letters), room, measure)
    if 1 < len(lines) <= most_lines:
        lines = _tidy(lines, room, measure)
    if len(lines) > most_lines > 0:
        lines[most_lines - 1] = clip(" ".join(lines[most_lines - 1 :]), room, measure)
    return lines[: max(0, most_lines)]


def _tidy(lines: list[str], room: int, measure: Measure) -> list[str]:
    """The last two lines broken at a comma or the like, or so that no short word stands alone."""
    *head, upper, lower = lines
    words = _words(upper, room, measure)
    pauses = [n for n in range(len(words), 0, -1) if words[n - 1][-1] in ",;:.?"]
    for kept in (*pauses[:1], len(words) - (len(lower) <= LONGEST_ORPHAN)):
        moved = " ".join([*words[kept:], lower])
        if kept and measure(moved) <= room:
            return [*head, " ".join(words[:kept]), moved]
    return lines


def _cut_names(text: str, names: Sequence[str], letters: int) -> str:
    def cut(match: re.Match[str]) -> str:
        return match[0] if len(match[0]) <= letters + 1 else match[0][:letters].rstrip(" -") + ELLIPSIS

    return re.sub("|".join(map(re.escape, names)), cut, text)


def initialled(name: str) -> str:
    """Shortens a numbered name such as "Player 12" to "P12"."""
    return re.sub(r"^(\D)\D* (\d+)$", r"\1\2", name)


def short_names(names: Sequence[str], room: int, measure: Measure) -> list[str]:
    """Each name cut to fit. Two that would look alike end on the letter in which they differ."""
    names = [printable(name) for name in names]
    initials = list(map(initialled, names))
    if len(set(initials)) == len(names) and any(measure(name) > room for name in names):
        names = initials
    cut = [clip(name, room, measure, mark="") for name in names]
    labels = []
    for name, label in zip(names, cut, strict=True):
        alike = [other for other in names if other != name and other.startswith(label)]
        if alike and label != name:
            telling = name[max(_shared(name, other) for other in alike) :].strip()[:1]
            stem = clip(name, room, measure, mark=telling)
            label = stem or label
        labels.append(label)
    return labels


def _shared(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
