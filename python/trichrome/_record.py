"""What all results share: a short `repr`, and pickles that later versions will read."""

from __future__ import annotations

from dataclasses import dataclass, fields
from itertools import islice
from typing import Any

# The version of the pickled form, which is the fields of a class by their names.
_VERSION = 1
_ITEMS_SHOWN = 6


@dataclass(frozen=True, repr=False, eq=False)
class Record:
    """A frozen dataclass, whose `repr` has the fields that ask for it and are not None."""

    def __repr__(self) -> str:
        shown = ((field.name, getattr(self, field.name)) for field in fields(self) if field.repr)
        parts = (f"{name}={short(value)}" for name, value in shown if value is not None)
        return f"{type(self).__name__}({', '.join(parts)})"

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return _VERSION, {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        version, values = state
        if version > _VERSION:
            raise ValueError(f"this {type(self).__name__} is from a later version of trichrome")
        vars(self).update(values)


def short(value: object) -> str:
    """The `repr` of `value`, with only the first few items of a container."""
    if isinstance(value, dict):
        items, ends = (f"{key!r}: {short(item)}" for key, item in value.items()), "{}"
    elif isinstance(value, list):
        items, ends = (short(item) for item in value), "[]"
    elif isinstance(value, int) and value >= 10**40:
        import decimal

        return f"{decimal.Decimal(value):.6e}"
    else:
        return repr(value)
    # A row of a 9×9 grid is shown whole.
    most = len(value) if len(value) <= 10 else _ITEMS_SHOWN
    shown = [*islice(items, most), *["..."] * (len(value) > most)]
    return ends[0] + ", ".join(shown) + ends[1]


def big_integer(digits: str) -> int:
    """The number that `digits` spell. `int` alone refuses more than a few thousand of them."""
    if len(digits) < 600:
        return int(digits)
    import decimal

    return int(decimal.Decimal(digits))
