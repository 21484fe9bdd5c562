"""What can go wrong."""

from __future__ import annotations

from typing import Any


class PrologError(Exception):
    """Prolog threw `term`, and nothing caught it. Raised in a callback, it throws `term`.

    `file`, `line` and `column` say where it was, or are None if that was in no program text.
    """

    def __init__(
        self,
        term: Any,
        message: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(term)
        self.term = term
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return self.message or str(self.term)


class LimitError(PrologError):
    """A query used up its time or its inferences. No `catch/3` can stop this."""


class NestedQueryError(PrologError):
    """The engine was asked for something while a query was open or running."""


class PrologWarning(UserWarning):
    """A program that was consulted may not mean what its author thinks."""
