"""These names and their meaning must never change."""

import re
from pathlib import Path

import pytest

from tamm import LimitError, Prolog, PrologError, Term


def test_the_first_program_that_a_student_writes_works() -> None:
    prolog = Prolog()
    prolog.consult_text("road(tallinn, tartu, 186). :- dynamic(seen/1).")
    prolog.assertz("seen(tartu)")
    assert list(prolog.query("road(From, To, Km)", From="tallinn")) == [{"From": "tallinn", "To": "tartu", "Km": 186}]
    assert list(prolog.query("seen(valga)")) == []
    assert next(prolog.query("between(1, inf, N), N > 2"))["N"] == 3
    assert prolog.once("X = f(a, [1, 2.5]), Y is 2 ** 70") == {"X": Term("f", "a", [1, 2.5]), "Y": 2**70}

    prolog.define("toll(+Km, -Cents)", lambda km: km * 7)
    assert prolog.once("toll(86, C)") == {"C": 602}

    for goal, expected in (("atom_length(_, _)", PrologError), ("repeat, fail", LimitError)):
        with pytest.raises(expected):
            prolog.once(goal, time_limit=0.1)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_is_true(page: str, capsys: pytest.CaptureFixture[str]) -> None:
    """Its blocks run in order, and print what the comments after their calls of `print` say."""
    text = (Path(__file__).parents[3] / page).read_text(encoding="utf-8")
    program = "".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    expected = re.findall(r"print\(.*\)  # (.*)", program)
    exec(program, {})  # noqa: S102
    assert expected
    assert capsys.readouterr().out.splitlines() == expected
