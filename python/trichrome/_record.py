"""What all results share: a short `repr`, and pickles that later versions will read."""

from __future__ import annotations

from dataclasses import dataclass, fields
from itertools import islice
from typing import Any

# The version of the pickled form, which is the name of a class and its fields by their names.
_VERSION = 1
_CLASSES: dict[str, type[Record]] = {}
_ITEMS_SHOWN = 6
# The metadata of a field that `repr` shows only if it holds something.
UNLESS_EMPTY = {"repr": "unless empty"}


@dataclass(frozen=True, repr=False, eq=False)
class Record:
    """A frozen dataclass, whose `repr` has the fields that ask for it and are not None."""

    def __repr__(self) -> str:
        values = ((field, getattr(self, field.name)) for field in fields(self) if field.repr)
        parts = (
            f"{field.name}={short(value)}"
            for field, value in values
            if value is not None and (field.metadata != UNLESS_EMPTY or value)
        )
        return f"{type(self).__name__}({', '.join(parts)})"

    def to_dict(self) -> dict[str, Any]:
        """Its public fields by name, with records in lists as dicts too."""

        def plain(value: Any) -> Any:
            has_records = isinstance(value, list) and value and isinstance(value[0], Record)
            return [record.to_dict() for record in value] if has_records else value

        names = (field.name for field in fields(self) if not field.name.startswith("_"))
        return {name: plain(getattr(self, name)) for name in names}

    def __init_subclass__(cls) -> None:
        _CLASSES.setdefault(cls.__name__, cls)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (_VERSION, type(self).__name__, self._stored())

    def _stored(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def _of_stored(cls, values: dict[str, Any]) -> Record:
        return cls(**values)


def restore(version: int, name: str, values: dict[str, Any]) -> Record:
    """Open a pickled record. Pickles name this function and its module, so neither may move."""
    if version > _VERSION:
        raise ValueError(f"this {name} was pickled by a later version of trichrome")
    return _CLASSES[name]._of_stored(values)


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
