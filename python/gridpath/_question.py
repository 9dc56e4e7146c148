"""Converts a call's problem, goal and band into the C library's arguments."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from . import _abi
from ._rules import Rules, checked_band


class Question(NamedTuple):
    """A call's arguments other than the grid. Instances are cached, so never modify `rules`."""

    problem: int
    goal: int
    rules: _abi.CRules | None
    band: int | None
    wall: int | None


def question_for(problem: str | Rules, goal: str | None, band: int | None) -> Question:
    # Check the band before the cache lookup, which would treat the invalid 2.0 as equal to 2.
    if band is not None:
        band = checked_band(band)
    try:
        return _cached_question(problem, goal, band)
    except TypeError:  # an argument is unhashable; the uncached call reports which
        return _new_question(problem, goal, band)


def _new_question(problem: str | Rules, goal: str | None, band: int | None) -> Question:
    if isinstance(problem, Rules):
        number, rules, wall = _abi.CUSTOM, problem.as_c(), problem.wall
        band = problem.band if band is None else band
    else:
        number, wall = _abi.number_of(problem, _abi.PROBLEMS, "problem"), None
        rules = _abi.CRules.from_buffer_copy(_abi.problem_rules(number).contents)
    rules.set_band(band)

    if goal is None:
        goal = "min" if number == _abi.DTW else "max"
    direction = _abi.number_of(goal, _abi.GOALS, "goal")
    if number == _abi.DTW and direction == _abi.MAX:
        raise ValueError(
            "'dtw' always seeks the least total: leave the goal out, or use 'maze' for the greatest"
        )
    # Omit the rules when the problem's number is enough, which is faster for the library.
    needs_rules = number == _abi.CUSTOM or band is not None
    return Question(number, direction, rules if needs_rules else None, band, wall)


_cached_question = lru_cache(maxsize=256)(_new_question)
