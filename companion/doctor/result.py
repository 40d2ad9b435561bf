"""The outcome of one check."""

import textwrap
from dataclasses import dataclass
from enum import StrEnum

_STATUS_WIDTH, _CHECK_WIDTH = 6, 13


class Status(StrEnum):
    OK = "ok"
    WARN = "warn"  # play works, but not as well as it could
    FAIL = "fail"
    SKIP = "skip"  # not fitted, or cannot be judged yet


@dataclass(frozen=True)
class Result:
    check: str
    status: Status
    found: str
    cure: str = ""

    def text(self, width: int) -> str:
        status = self.status.upper() if self.status in (Status.WARN, Status.FAIL) else self.status.value
        head = f"{status:<{_STATUS_WIDTH}}{self.check:<{_CHECK_WIDTH}}"
        margin = " " * len(head)
        lines = [_fill(self.found, head, margin, width)]
        if self.cure:
            lines.append(_fill(self.cure, f"{margin}-> ", f"{margin}   ", width))
        return "\n".join(lines)


def _fill(text: str, first: str, rest: str, width: int) -> str:
    # Paths and commands stay whole, so that they can be copied.
    return textwrap.fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
