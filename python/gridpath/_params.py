"""Validates the `params` argument of @gridpath.kernel."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Union

MOST_PARAMS = 8
LONGEST_NAME = 31

ParamSpec = Union[float, Sequence[float]]


@dataclass(frozen=True)
class Param:
    name: str
    is_whole: bool
    least: float
    greatest: float
    usual: float  # the default value, or NaN to use the reference's


def _checked_param(name: str, spec: ParamSpec) -> Param:
    if not name.isidentifier() or name == "band" or len(name.encode()) > LONGEST_NAME:
        raise ValueError(
            f"a parameter's name is a keyword of at most {LONGEST_NAME} bytes, "
            f"other than band: {name!r}"
        )
    numbers = list(spec) if isinstance(spec, Sequence) else [spec] * 3
    if len(numbers) not in (2, 3) or not all(
        isinstance(n, Real) and math.isfinite(n) for n in numbers
    ):
        raise ValueError(
            f"the parameter {name} needs one number, (least, greatest) or "
            f"(least, greatest, usual), all finite, and has {spec!r}"
        )
    least, greatest = numbers[:2]
    usual = numbers[2] if len(numbers) == 3 else math.nan
    if least > greatest or usual < least or usual > greatest:
        raise ValueError(f"the parameter {name} needs least <= usual <= greatest, and has {spec!r}")
    is_whole = all(isinstance(number, Integral) for number in numbers)
    if is_whole and not (least >= -(2**31) and greatest < 2**31):
        raise ValueError(f"the whole parameter {name} must fit 32 bits, and has {spec!r}")
    return Param(name, is_whole, float(least), float(greatest), float(usual))


def checked_params(params: Mapping[str, ParamSpec]) -> tuple[Param, ...]:
    if len(params) > MOST_PARAMS:
        raise ValueError(f"a kernel has at most {MOST_PARAMS} params, not {len(params)}")
    return tuple(_checked_param(name, spec) for name, spec in params.items())
