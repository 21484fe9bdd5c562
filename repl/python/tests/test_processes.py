"""What needs a process of its own: the command, Ctrl-C, and all that could crash one."""

import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import tamm

COMMAND = str(Path(sysconfig.get_path("scripts")) / "tamm")
PATIENCE = 120
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C to the whole console")


def run(*words: str, folder: Path = Path(), typed: str = "") -> tuple[int, str]:
    """The exit status, and all that was printed."""
    done = subprocess.run(words, cwd=folder, input=typed.encode(), capture_output=True, timeout=PATIENCE, check=False)
    return done.returncode, (done.stdout + done.stderr).decode().replace("\r\n", "\n")


def python(program: str) -> list[str]:
    return [sys.executable, "-c", f"from tamm import *\nprolog = Prolog()\n{program}"]


def interrupt(*words: str) -> tuple[int, bytes]:
    """Presses Ctrl-C after the first line of output."""
    # A job in the background ignores the signal, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout is not None
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            return process.wait(PATIENCE), process.stdout.read()
        finally:
            process.kill()


def test_the_command_plays_a_game_in_an_empty_folder(tmp_path: Path) -> None:
    status, screen = run(COMMAND, "turnir", "random", "random", "--html", "game.html", folder=tmp_path)
    assert status == 0, screen
    assert (tmp_path / "game.html").stat().st_size > 0


def test_the_command_has_its_arguments_streams_and_status() -> None:
    assert run(COMMAND, "--version") == (0, f"tamm {tamm.__version__}\n")
    assert run(COMMAND, typed="X is 6 * 7.\n")[1].strip() == "X = 42."
    assert run(sys.executable, "-m", "tamm", "-g", "write(õ), halt(3)") == (3, "õ")
    assert run(COMMAND, "check", __file__)[0] == 1


@posix
def test_ctrl_c_ends_the_command() -> None:
    assert interrupt(COMMAND, "-g", "nl, flush_output, repeat, fail")[0] == -signal.SIGINT


@posix
@pytest.mark.parametrize("goal", ["catch((repeat, fail), _, true)", "sleep(1000)", "repeat"])
def test_ctrl_c_ends_a_query_and_leaves_the_engine(goal: str) -> None:
    program = f"""
import collections, sys
sys.stdout.reconfigure(line_buffering=True)
try:
    collections.deque(prolog.query("nl, {goal}"), 0)
except KeyboardInterrupt:
    print(prolog.once("X = 1"))
"""
    assert interrupt(*python(program)) == (0, b"{'X': 1}\n")


HAZARDS = {
    "a recursion through engines": """
import sys
sys.setrecursionlimit(10**6)
prolog.define("again", lambda: prolog.copy().once("again"))
try:
    prolog.copy().once("again")
except RecursionError:
    print("fine")
""",
    "a deep term on small stacks": """
import threading
def work():
    try:
        deep = prolog.once("numlist(1, 999, _L), foldl([_, T, s(T)]>>true, _L, z, X)")["X"]
        prolog.assertz("deep(X) :- X = Deep", Deep=deep)
        prolog.once("deep(_)")
        prolog.consult_text("either :- " + "(fail ; " * 380 + "true" + ")" * 380 + ".", "either.pl")
        prolog.once("either")
    except RecursionError:
        pass
for kilobytes in (144, 272, 576, 768, 1024):
    threading.stack_size(kilobytes << 10)
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
print("fine")
""",
    "queries that are open or running at exit": """
import collections, sys, threading, time
class SlowToEnd:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)
sys.slow = SlowToEnd()
prolog.define("nap", lambda: time.sleep(0.01))
prolog.define_many("count(-N)", lambda: range(9))
for goal in ("repeat, fail", "repeat, nap, fail", "findall(f(_X), between(1, 1000, _X), L), repeat"):
    threading.Thread(target=collections.deque, args=[prolog.copy().query(goal), 0], daemon=True).start()
query = prolog.query("call_cleanup(count(_), nap), nap")
next(query)
print("fine")
""",
    "a cleanup handler that writes at exit": """
query = prolog.query("call_cleanup(repeat, writeln(fine))")
next(query)
""",
    "a cleanup handler that calls back during a collection": """
import gc
def start():
    own = Prolog()
    own.define("done", lambda: print("fine"))
    cycle = [own.query("call_cleanup(repeat, done)")]
    cycle.append(cycle)
    next(cycle[0])
start()
gc.collect()
""",
}


@pytest.mark.parametrize("name", HAZARDS)
def test_the_process_survives(name: str) -> None:
    assert run(*python(HAZARDS[name])) == (0, "fine\n")
