import contextlib
import copy
import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tamm import LimitError, NestedQueryError, Prolog, PrologError, PrologWarning, Term, Variable

ENDLESS = "setup_call_cleanup(true, between(1, inf, N), write(cut))"


def test_a_goal_may_be_a_term(prolog: Prolog) -> None:
    goal = Term("between", Variable("Low"), 3, Variable("N"))
    assert list(prolog.query(goal, Low=2)) == [{"Low": 2, "N": 2}, {"Low": 2, "N": 3}]


def test_a_goal_may_have_its_prompt_and_full_stop(prolog: Prolog) -> None:
    assert prolog.once("?- X = 1.") == {"X": 1}
    prolog.consult_text(":- set_prolog_flag(slides, true). town(tartu).")
    assert prolog.once("town(-X)") == {"X": "tartu"}


def test_a_keyword_must_be_a_variable_or_a_limit(prolog: Prolog) -> None:
    with pytest.raises(TypeError, match="no variable timeout"):
        prolog.query("true", timeout=1)
    with pytest.raises(ValueError, match="seconds"):
        prolog.query("true", time_limit=float("nan"))
    assert prolog.once("true", time_limit=float("inf")) == {}


def test_clauses_are_added_and_removed(prolog: Prolog) -> None:
    prolog.once("op(700, xfx, likes)")
    prolog.assertz("Who likes tea.", Who="Anu")
    prolog.asserta(Term("likes", "jaan", "milk"))
    prolog.assertz("eva likes X :- 'Anu' likes X")
    assert [answer["Who"] for answer in prolog.query("Who likes _")] == ["jaan", "Anu", "eva"]
    assert [prolog.retract("Who likes _", Who="Anu") for _ in range(2)] == [True, False]
    prolog.retractall("_ likes _")
    assert prolog.once("_ likes _") is None


def test_constraints_are_beside_the_answer(prolog: Prolog) -> None:
    query = prolog.query("dif(X, a) ; X = b")
    assert [Term("dif", next(query)["X"], "a")] == query.residual_goals
    assert (next(query), query.residual_goals) == ({"X": "b"}, [])


def test_only_an_open_query_is_in_the_way(prolog: Prolog) -> None:
    first, second = prolog.query("member(X, [1, 2])"), prolog.query("true")
    assert prolog.once("true") == {}
    assert next(first) == {"X": 1}
    for attempt in (lambda: prolog.query("true"), lambda: prolog.consult_text("a."), prolog.copy):
        with pytest.raises(NestedQueryError, match="already has a query open"):
            attempt()
    with pytest.raises(NestedQueryError):
        next(second)
    assert (list(first), list(first), list(second)) == ([{"X": 2}], [], [{}])


def test_leaving_a_query_cuts_it(prolog: Prolog, capsys: pytest.CaptureFixture[str]) -> None:
    def raise_in_a_loop() -> None:
        for _ in prolog.query(ENDLESS):
            raise KeyError

    with prolog.query(ENDLESS) as query:
        next(query)
    next(prolog.query(ENDLESS))
    with pytest.raises(KeyError):
        raise_in_a_loop()
    assert prolog.once(ENDLESS) == {"N": 1}
    assert (list(query), capsys.readouterr().out) == ([], "cut" * 4)


def test_an_error_has_its_term_and_place(prolog: Prolog, tmp_path: Path) -> None:
    file = tmp_path / "päev.pl"
    file.write_text("\nhalf(X, Y) :- Y is X / 0.\n", encoding="utf-8")
    prolog.consult(file)
    with pytest.raises(PrologError, match="division by zero") as raised:
        prolog.once("half(1, _)")
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.term.args[0] == Term("evaluation_error", "zero_divisor")
    assert (Path(error.file).name, error.line, str(error)) == ("päev.pl", 2, str(raised.value))


def test_a_syntax_error_has_its_column(prolog: Prolog) -> None:
    with pytest.raises(PrologError) as raised:
        prolog.query("road(a b)")
    assert (raised.value.term.args[0].name, raised.value.line, raised.value.column) == ("syntax_error", 1, 8)


@pytest.mark.parametrize(("goal", "term"), [("throw(up)", "up"), ("halt(3)", Term("halt", 3))])
def test_what_ends_a_query_leaves_the_engine_free(prolog: Prolog, goal: str, term: object) -> None:
    query = prolog.query(goal)
    with pytest.raises(PrologError) as raised:
        next(query)
    assert (raised.value.term, list(query), prolog.once("true")) == (term, [], {})


def test_limits_pass_every_catch(prolog: Prolog) -> None:
    with pytest.raises(LimitError, match="inferences"):
        prolog.once("catch((repeat, fail), _, true)", inference_limit=1000)
    with pytest.raises(LimitError, match="time"):
        prolog.consult_text(":- repeat, fail.", time_limit=0.01)
    with pytest.raises(PrologError, match="out of memory"):
        Prolog(memory_limit=4 << 20).once("numlist(1, 1000000, L)")
    assert prolog.once("sleep(0.02)") == {}


def test_a_consult_loads_what_it_can_and_tells_of_the_rest(prolog: Prolog) -> None:
    with pytest.warns(PrologWarning, match="Lonely"), pytest.raises(PrologError, match=r"(?s):2:.*:3:") as raised:
        prolog.consult_text("a(Lonely).\nb(1 2).\n:- X is a, print(X).\nc.", "mixed.pl")
    assert (raised.value.file, raised.value.line, raised.value.term.args[0].name) == ("mixed.pl", 2, "syntax_error")
    assert prolog.once("a(_), c") == {}
    with pytest.raises(PrologError, match="cannot find"):
        prolog.consult("no such file")


@pytest.mark.parametrize(
    ("text", "formal"),
    [
        (":- _ is 1 / 0.\n:- throw(later).", Term("evaluation_error", "zero_divisor")),
        ("atom(tartu).", Term("permission_error", "modify", "static_procedure", Term("/", "atom", 1))),
        ("a b.\n:- throw(later).", Term("syntax_error", "operator expected")),
    ],
)
def test_a_consult_raises_the_term_of_its_first_error(prolog: Prolog, text: str, formal: Term) -> None:
    with pytest.raises(PrologError) as raised:
        prolog.consult_text(text)
    assert (raised.value.term.args[0], raised.value.line) == (formal, 1)


def test_only_a_text_of_the_same_name_replaces_another(prolog: Prolog) -> None:
    for text, name in (("a.", None), ("b.", None), ("c.", "cell"), ("d.", "cell")):
        prolog.consult_text(text, name)
    assert prolog.once("a, b, d, \\+ current_predicate(c/0)") == {}


def test_the_streams_are_those_of_the_moment(prolog: Prolog, monkeypatch: pytest.MonkeyPatch) -> None:
    screen = io.StringIO()
    monkeypatch.setattr("sys.stdin", io.StringIO("tere(õde).\n"))
    prolog.define("python", lambda: print("c", end=""))
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        prolog.once("write(ä), write(user_error, b), python, read(X), write(X), read(end_of_file), tab(200000)")
    assert screen.getvalue() == "äbctere(õde)" + " " * 200_000


def test_an_output_that_fails_ends_the_query(prolog: Prolog) -> None:
    closed = io.StringIO()
    closed.close()
    for goal in ("write(a)", "repeat, catch(write(a), _, true), fail"):
        with contextlib.redirect_stdout(closed), pytest.raises(ValueError, match="closed"):
            prolog.once(goal)
    with contextlib.redirect_stdout(None):
        assert prolog.once("write(a)") == {}


def test_an_untrusted_program_has_no_files_and_keeps_its_checks() -> None:
    prolog = Prolog(trusted=False)
    prolog.define("paid(+User)", lambda _: False)
    with pytest.raises(PrologError, match="permission"):
        prolog.once("open(File, read, _)", File=__file__)
    with pytest.raises(PrologError, match=r"host procedure paid/1 \(give yours another name"):
        prolog.consult_text("paid(_).")
    assert prolog.once("paid(anu)") is None


def test_copies_are_apart(prolog: Prolog) -> None:
    prolog.assertz("seen(tartu)")
    prolog.define("rate(-R)", lambda: 7)
    for other in (prolog.copy(), copy.copy(prolog), copy.deepcopy(prolog)):
        assert other.once("retract(seen(X)), rate(R)") == {"X": "tartu", "R": 7}
        other.define("rate(-R)", lambda: 8)
    assert prolog.once("seen(X), rate(R)") == {"X": "tartu", "R": 7}


def test_a_copy_of_a_used_engine_has_its_own_tables_and_code() -> None:
    original = Prolog()
    original.consult_text("""
        :- use_module(library(clpfd)), dynamic(edge/2), table(path/2).
        edge(1, 2). edge(2, 1).
        path(X, Y) :- edge(X, Y) ; path(X, Z), edge(Z, Y).
        sum(0, 0) :- !.
        sum(N, S) :- M is N - 1, sum(M, R), S is R + N.
    """)
    goal = "sum(50000, S), aggregate_all(count, path(1, _), N), X #> N, X #< N + 2"
    assert original.once(goal) == {"S": 1250025000, "N": 2, "X": 3}
    copies = [original.copy() for _ in range(4)]
    del original
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda own: own.once(f"assertz(edge(2, 3)), garbage_collect, {goal}"), copies)
        assert list(answers) == [{"S": 1250025000, "N": 3, "X": 4}] * 4


def test_threads_copy_one_engine(prolog: Prolog) -> None:
    prolog.define("double(+N, -M)", lambda n: 2 * n)

    def serve(n: int) -> object:
        return prolog.copy().once("assertz(own(_N)), findall(_M, (own(_K), double(_K, _M)), Ms)", _N=n)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(serve, range(100))) == [{"Ms": [2 * n]} for n in range(100)]
