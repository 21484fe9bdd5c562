"""Times tamm beside pyswip, which needs SWI-Prolog: `pip install pyswip`, then `python bench.py`."""

import time
import timeit
from typing import Any

import pyswip

import tamm

ROUNDS = 3
ROWS = 10_000
# Each has a goal, its number of answers, and how many times a round asks it.
WORKLOADS = {
    "a small query": ("road(tartu, To, Km)", 1, 5000),
    "100,000 answers": ("between(1, 100000, N)", 100_000, 1),
    "10,000 rows with a list": ("row(N, Name, Pair)", ROWS, 1),
}


def seconds(prolog: Any, goal: str, runs: int) -> float:
    """The CPU time of one run, in the best round."""
    rounds = timeit.repeat(lambda: list(prolog.query(goal)), timer=time.process_time, repeat=ROUNDS, number=runs)
    return min(rounds) / runs


def main() -> None:
    ours, theirs = tamm.Prolog(), pyswip.Prolog()
    for prolog in (ours, theirs):
        prolog.assertz("road(tallinn, tartu, 186)")
        prolog.assertz("road(tartu, valga, 86)")
        list(prolog.query(f"forall(between(1, {ROWS}, N), assertz(row(N, tartu, [N, 0.5])))"))
    print(f"{'':24}{'tamm':>14}{'pyswip':>14}{'ratio':>8}")
    for name, (goal, count, runs) in WORKLOADS.items():
        answers = list(ours.query(goal))
        assert len(answers) == count
        assert answers == list(theirs.query(goal))
        own, other = seconds(ours, goal, runs), seconds(theirs, goal, runs)
        print(f"{name:24}{own * 1000:11.4f} ms{other * 1000:11.4f} ms{other / own:8.1f}")


if __name__ == "__main__":
    main()
