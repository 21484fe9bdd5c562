import math
import pickle
import random
from typing import Any

import pytest

from tamm import Prolog, PrologError, String, Term, Variable


def echo(prolog: Prolog, value: object) -> Any:
    return next(prolog.query("_Given = Back", _Given=value))["Back"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("tartu", "tartu"),
        ("Põlva), halt(", "'Põlva), halt('"),
        ("", "''"),
        ("[]", "'[]'"),
        ("a\0😀", r"'a\0\😀'"),
        (String("Elva"), '"Elva"'),
        (-(2**63), "-9223372036854775808"),
        (2**63, "9223372036854775808"),
        (-(2**64), "-18446744073709551616"),
        (1.0, "1.0"),
        ([], "[]"),
        ([1, ["a"]], "[1, [a]]"),
        (Term("-", "a", 1), "a-1"),
        (Term("[|]", 1, "b"), "[1|b]"),
    ],
)
def test_a_value_goes_both_ways(prolog: Prolog, value: object, text: str) -> None:
    answer = prolog.once(f"Read = ({text}), Read == Given", Given=value)
    assert repr(answer) == repr({"Read": value, "Given": value})


def test_random_values_come_back(prolog: Prolog) -> None:
    chance = random.Random(18)

    def make(depth: int) -> object:
        parts = [make(depth - 1) for _ in range(chance.randrange(4) if depth else 0)]
        integer = chance.choice([-1, 1]) * (2 ** chance.randrange(200) + chance.randrange(-1, 2))
        text = "".join(chance.choices("aB õ'\\\n", k=chance.randrange(3)))
        return chance.choice([integer, chance.random(), text, String(text), parts, Term(text, *parts)])

    for value in (make(4) for _ in range(300)):
        assert repr(echo(prolog, value)) == repr(value)


def test_numbers_have_no_bound(prolog: Prolog) -> None:
    huge = -(7**20_001)
    assert prolog.once("_X =:= -(7 ** 20001)", _X=huge) == {}
    assert echo(prolog, [huge, math.inf]) == [huge, math.inf]
    assert math.isnan(echo(prolog, math.nan))


def test_near_types_are_taken(prolog: Prolog) -> None:
    class Count:
        def __index__(self) -> int:
            return 3

    assert echo(prolog, (True, False, (Count(),))) == ["true", "false", [3]]


@pytest.mark.parametrize("value", [None, [None], Term("f", None), {"a": 1}, {1}, b"a", object()])
def test_other_types_are_refused(prolog: Prolog, value: object) -> None:
    with pytest.raises(TypeError, match="is no Prolog term"):
        prolog.query("X = _", X=value)


def test_half_of_a_surrogate_pair_is_refused(prolog: Prolog) -> None:
    with pytest.raises(UnicodeEncodeError):
        echo(prolog, "\ud800")


def test_variables_keep_their_sharing(prolog: Prolog) -> None:
    first, second, third, fourth = echo(prolog, [Variable("A"), Variable(), Variable("A"), Variable()])
    assert first == third
    assert len({first, second, fourth}) == 3
    assert prolog.once("_Pair = 1-2", _Pair=Term("-", Variable("X"), Variable("X"))) is None


def test_a_value_that_is_too_deep_or_big_is_refused(prolog: Prolog) -> None:
    cyclic: list[object] = []
    cyclic.append(cyclic)
    deep: object = "z"
    for _ in range(1000):
        deep = Term("s", deep)
    assert str(echo(prolog, deep)) == "s(" * 1000 + "z" + ")" * 1000
    for value in (cyclic, [deep]):
        with pytest.raises(ValueError, match="1000 deep"):
            echo(prolog, value)
    with pytest.raises(ValueError, match="MB as a term"):
        echo(prolog, [["x" * 2**24] * 1000] * 1000)


def test_a_cyclic_answer_is_refused_unless_it_is_not_asked_for(prolog: Prolog) -> None:
    with pytest.raises(PrologError, match="the value of X is cyclic"):
        prolog.once("X = f(X)")
    assert prolog.once("_X = f(_X), Y = 1") == {"Y": 1}


def test_a_term_is_a_value() -> None:
    term = Term("road", "Tartu", [1, String("a")], Variable("X"))
    assert (term.name, term.args[0]) == ("road", "Tartu")
    assert str(term) == "road('Tartu',[1,\"a\"],_0)"
    assert repr(term) == "Term('road', 'Tartu', [1, String('a')], Variable('X'))"
    assert len({term, pickle.loads(pickle.dumps(term)), Term("road")}) == 2
