"""The ``--rule`` option, which ``play`` and ``odds`` share."""

from collections.abc import Sequence

from companion.errors import CompanionError


def named_rules(settings: Sequence[str]) -> dict[str, str]:
    for setting in settings:
        if "=" not in setting:
            raise CompanionError(f"a house rule is written NAME=VALUE, not {setting!r}")
    return dict(setting.split("=", 1) for setting in settings)
