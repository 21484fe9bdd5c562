import gc
import itertools
import threading
import weakref
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

import pytest

from tamm import LimitError, NestedQueryError, Prolog, PrologError, PrologWarning, Term


def define_raising(prolog: Prolog, name: str, exception: BaseException) -> None:
    def fail() -> NoReturn:
        raise exception

    prolog.define(name, fail)


def test_a_result_is_the_outputs_or_failure(prolog: Prolog) -> None:
    prolog.define("divide(+A, +B, -Quotient, -Rest)", divmod)
    prolog.define("price(+Item, -Cents)", {"tea": 0}.get)
    prolog.define("even(+N)", lambda n: n % 2 == 0)
    prolog.define("noop", lambda: None)
    prolog.define("swap(+Pair, -Swapped)", lambda pair: pair[::-1])
    assert prolog.once("divide(7, 2, Q, R), price(tea, C)") == {"Q": 3, "R": 1, "C": 0}
    assert prolog.once("\\+ price(milk, _), even(2), \\+ even(3), noop") == {}
    assert prolog.once("swap([_A, f(_B)], [f(1), 2]), Values = [_A, _B]") == {"Values": [2, 1]}


@pytest.mark.parametrize(("signature", "result"), [("p", 0), ("p", "yes"), ("p(-A, -B)", (1,)), ("p(-A)", {})])
def test_a_result_that_does_not_fit_is_an_error(prolog: Prolog, signature: str, result: object) -> None:
    prolog.define(signature, lambda: result)
    with pytest.raises(TypeError):
        prolog.once(signature.replace("-", ""))


def test_a_bad_definition_is_refused(prolog: Prolog) -> None:
    with pytest.raises(ValueError, match="bad signature"):
        prolog.define("toll(Km)", print)
    with pytest.raises(PrologError, match="permission"):
        prolog.define("atom(+A)", print)
    with pytest.raises(TypeError, match="needs a function"):
        prolog.define("toll(+Km)", 7)  # type: ignore[arg-type]


def test_a_generator_is_read_lazily_and_closed_at_a_cut(prolog: Prolog) -> None:
    events: list[object] = []

    def squares(start: int) -> Iterator[tuple[int, int]]:
        try:
            for n in itertools.count(start):
                events.append(n)
                yield n, n * n
        finally:
            events.append("closed")

    prolog.define_many("square(+From, -N, -Square)", squares)
    assert prolog.once("square(2, N, 16)") == {"N": 4}
    assert events == [2, 3, 4, "closed"]
    prolog.define_many("gap(-N)", lambda: [1, None])
    with pytest.raises(TypeError, match="an answer for each item"):
        list(prolog.query("gap(_)"))


def test_an_exception_comes_back_as_itself(prolog: Prolog) -> None:
    exception = KeyError("tea")
    define_raising(prolog, "oops", exception)
    define_raising(prolog, "other", OSError())
    for goal in ("oops", "catch(other, _, oops)", "catch(oops, E, throw(E))", "call_cleanup(oops, other)"):
        with pytest.raises(KeyError) as raised:
            prolog.once(goal)
        assert raised.value is exception
    assert raised.traceback[-1].name == "fail"
    with pytest.warns(PrologWarning, match="Lonely"), pytest.raises(KeyError):
        prolog.consult_text("a(Lonely). :- oops. :- other.")
    with pytest.raises(PrologError):
        prolog.consult_text(":- catch(oops, _, throw(python_error)).")


def test_stop_iteration_does_not_pass_for_the_end_of_the_answers(prolog: Prolog) -> None:
    prolog.define("take(-Item)", iter([1]).__next__)
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(prolog.query("repeat, take(_)"))


def test_prolog_can_catch_an_exception(prolog: Prolog) -> None:
    define_raising(prolog, "oops", ValueError("late"))
    define_raising(prolog, "refuse", PrologError(Term("sold_out", "tea")))
    assert prolog.once("catch(oops, error(E, _), true)") == {"E": Term("python_error", "ValueError", "late")}
    assert prolog.once("catch(refuse, sold_out(What), true)") == {"What": "tea"}
    with pytest.raises(PrologError, match="up"):
        prolog.once("catch(oops, _, throw(up))")


@pytest.mark.parametrize("exception", [KeyboardInterrupt(), SystemExit(3), LimitError("time_limit_exceeded")])
def test_prolog_cannot_catch_an_order_to_stop(prolog: Prolog, exception: BaseException) -> None:
    define_raising(prolog, "stop", exception)
    with pytest.raises(type(exception)) as raised:
        prolog.once("repeat, catch(stop, _, true), fail")
    assert (raised.value, prolog.once("true")) == (exception, {})


def test_a_clause_that_replaces_a_callback_gives_a_warning(prolog: Prolog) -> None:
    prolog.define("toll(+Km, -Cents)", lambda km: km * 7)
    with pytest.warns(PrologWarning, match="toll/2 replaces"):
        prolog.consult_text("toll(_, 0).")


def test_a_callback_can_use_any_engine_but_its_own(prolog: Prolog) -> None:
    prolog.define("own", lambda: prolog.once("true"))
    prolog.define("advance", lambda: next(query))
    prolog.define("shut", lambda: query.close())
    for goal in ("own", "advance", "shut"):
        query = prolog.query(goal)
        with pytest.raises(NestedQueryError):
            next(query)

    prolog.define("depth(+N, -D)", lambda n: next(prolog.copy().query("depth(N, D)", N=n - 1))["D"] + 1 if n else 0)
    assert prolog.copy().once("depth(5, D)") == {"D": 5}


def test_other_threads_run_during_a_query(prolog: Prolog, tmp_path: Path) -> None:
    started, signal = threading.Event(), tmp_path / "done"
    prolog.define("started", started.set)
    with ThreadPoolExecutor() as pool:
        job = pool.submit(prolog.once, "started, repeat, exists_file(_File)", _File=str(signal), time_limit=60)
        started.wait()
        with pytest.raises(NestedQueryError):
            prolog.once("true")
        signal.touch()
        assert job.result() == {}


def test_an_engine_that_its_callback_refers_to_is_freed() -> None:
    prolog = Prolog()
    prolog.define("own", prolog.copy)
    reference = weakref.ref(prolog)
    del prolog
    gc.collect()
    assert reference() is None
