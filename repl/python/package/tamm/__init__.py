"""A small, fast Prolog. Start at `Prolog`."""

from ._errors import LimitError, NestedQueryError, PrologError, PrologWarning
from ._native import Prolog, Query, __version__
from ._terms import String, Term, Variable

__all__ = [
    "LimitError",
    "NestedQueryError",
    "Prolog",
    "PrologError",
    "PrologWarning",
    "Query",
    "String",
    "Term",
    "Variable",
    "__version__",
]
