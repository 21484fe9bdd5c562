"""The Prolog terms that Python has no type for."""

from __future__ import annotations

from typing import Any

from ._native import write_term


class Term:
    """A compound term: `Term("road", "tartu", 86)` is `road(tartu, 86)`, which is how `str` shows it."""

    __slots__ = ("_args", "_name")
    __match_args__ = ("name", "args")

    def __init__(self, name: str, *args: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"the name of a term is a str, not {name!r}")
        self._name = name
        self._args = args

    @property
    def name(self) -> str:
        return self._name

    @property
    def args(self) -> tuple[Any, ...]:
        return self._args

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Term):
            return NotImplemented
        return self._name == other._name and self._args == other._args

    def __hash__(self) -> int:
        return hash((self._name, _hashable(self._args)))

    def __repr__(self) -> str:
        return f"Term({', '.join(map(repr, (self._name, *self._args)))})"

    def __str__(self) -> str:
        return write_term(self)


def _hashable(value: object) -> object:
    return tuple(map(_hashable, value)) if isinstance(value, (list, tuple)) else value


class Variable:
    """An unbound variable. Within one query or answer, the same name is the same variable; `_` is always a new one."""

    __slots__ = ("_name",)
    __match_args__ = ("name",)

    def __init__(self, name: str = "_") -> None:
        if not isinstance(name, str):
            raise TypeError(f"the name of a variable is a str, not {name!r}")
        self._name = name

    @property
    def name(self) -> str:
        return self._name

    def __eq__(self, other: object) -> bool:
        return self._name == other._name if isinstance(other, Variable) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        return f"Variable({self._name!r})"

    def __str__(self) -> str:
        return self._name


class String(str):
    """A Prolog string, `"like this"`. Any other `str` is an atom."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"
