"""Exposes Python kernels to the worker's C code, through ctypes callbacks.

The arguments are built in `prepare` and the result is converted in `release`, so that only the
kernel's own call is timed.
"""

from __future__ import annotations

import ctypes
import faulthandler
import gc
import os
import sys
import traceback
from collections.abc import Callable
from ctypes import (
    CFUNCTYPE,
    POINTER,
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_size_t,
    c_uint,
    c_void_p,
)
from typing import Any, NoReturn

import numpy as np
from gridpath_arguments import Problem, keywords_of, own_copies, prepared, task_arrays
from gridpath_batches import Batch, batch_inputs, item_answer
from gridpath_compiling import has_compiled, watch_compiler
from gridpath_results import finished, labelling_path, write_path, write_total
from gridpath_waiting import Wait, runtime_waits, wait_for_arrays

from gridpath import NoPath, _abi
from gridpath._kernel import AS_JUDGE_LISTS, CTC, GIVES, Entry
from gridpath._params import MOST_PARAMS

Prepare = CFUNCTYPE(c_void_p, POINTER(_abi.Task))
SolveBy = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_void_p)
Release = CFUNCTYPE(None, c_void_p)
ScorePath = CFUNCTYPE(c_void_p, POINTER(_abi.Task), c_void_p, POINTER(_abi.Answer))

# These match symbol_set's `form` in inputs/domains/domain.h.
SYMBOL_FORMS: dict[object, int] = {None: 0, bytes: 1, str: 2}


class CParam(ctypes.Structure):
    """Mirrors the C struct gridpath_param."""

    _fields_ = [
        ("name", c_char_p),
        ("variable", c_void_p),
        ("is_whole", c_int),
        ("least", c_double),
        ("greatest", c_double),
        ("usual", c_double),
    ]


class CEntry(ctypes.Structure):
    """Mirrors python_entry in harness/worker/python_module.c."""

    _fields_ = [
        ("name", c_char_p),
        ("problem", c_int),
        ("best", c_void_p),
        ("goal", c_int),
        ("type", c_int),
        ("max_side", c_size_t),
        ("min_cell", c_int32),
        ("max_cell", c_int32),
        ("best_path", c_void_p),
        ("solve", c_void_p),
        ("gives", c_uint),
        ("takes", c_uint),
        ("prepare", Prepare),
        ("release", Release),
        ("solve_by", SolveBy),
        ("max_dims", c_size_t),
        ("metric", c_int),
        ("equal_sides", c_int),
        ("min_side", c_size_t),
        ("alphabet", c_char_p),
        ("encoded", c_int),
        ("params", CParam * MOST_PARAMS),
        ("score_path", ScorePath),
        ("rules", POINTER(_abi.CRules)),
        ("identity", c_size_t),
        ("prepares", c_bool),
        ("states_values", c_bool),
        ("form", c_int),
        ("symbol_form", c_int),
        ("is_batched", c_bool),
    ]


def value_range(entry: Entry) -> tuple[int, int]:
    """Returns the lowest and highest cell that the kernel accepts; (0, 0) means the whole type."""
    return entry.values or ((0, 100) if entry.dtype is None else (0, 0))


class Caller:
    """The C callbacks for one kernel, and the state that they share during a call."""

    def __init__(self, entry: Entry, module: ctypes.CDLL) -> None:
        self.entry, self.problem = entry, Problem()
        self.batch, self.module, self.frames = Batch(), module, 0
        self.inputs: tuple[object, ...] = ()  # saved only if `finish` has an `inputs` parameter
        self.describe_problem = module.gridpath_describe_problem
        self.report_exception: Callable[[bytes], NoReturn] = module.gridpath_report_exception
        self.dtype = entry.dtype or np.dtype(np.int32)
        self.takes_band = entry.takes_band
        self.arguments: tuple[object, ...] = ()
        self.result: Any = NotImplemented
        self.answer_address = 0
        self.variables: dict[str, c_int | c_double] = {
            p.name: c_int() if p.is_whole else c_double() for p in entry.params
        }
        self.keywords: dict[str, object] = {}
        self.why_illegal = ctypes.create_string_buffer(0)
        self.waits: list[Wait] = []

    def give_up(self, error: BaseException) -> NoReturn:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.stderr.flush()
        self.report_exception(f"{type(error).__name__}: {error}".encode(errors="replace"))

    def wait_for(self, value: object) -> None:
        wait_for_arrays(value)
        for wait in self.waits:
            wait()

    def take_task(self, task: _abi.Task) -> None:
        if self.entry.form == AS_JUDGE_LISTS:
            self.describe_problem(ctypes.byref(self.problem))
        self.keywords = {name: variable.value for name, variable in self.variables.items()}
        self.frames = task.rows
        if self.entry.batch:
            self.module.gridpath_describe_batch(ctypes.byref(self.batch))
        self.arguments = prepared(self.entry, self.inputs_of(task), self.keywords)
        if self.entry.finish and "inputs" in keywords_of(self.entry.finish):
            # a second copy, since the kernel may overwrite the first
            self.inputs = self.inputs_of(task)

    def inputs_of(self, task: _abi.Task) -> tuple[object, ...]:
        def alone(item: _abi.Task) -> tuple[object, ...]:
            arrays = task_arrays(self.entry, item, self.dtype)
            return own_copies(self.entry, arrays, item.stride - item.cols, self.problem)

        if not self.entry.batch:
            return alone(task)
        items = [alone(item) for item in self.batch.items[: self.batch.count]]
        return batch_inputs(self.entry, items, self.batch)

    def take_band(self, rules_address: int) -> None:
        rules = _abi.CRules.from_address(rules_address)
        self.keywords["band"] = rules.band if rules.has_band else None

    def score_path(
        self,
        task: ctypes._Pointer[_abi.Task],
        rules_address: int,
        pointer: ctypes._Pointer[_abi.Answer],
    ) -> int | None:
        answer = pointer.contents
        path = np.frombuffer(ctypes.string_at(answer.path, 8 * answer.length), np.int32)
        try:
            assert self.entry.score_path
            self.take_task(task.contents)
            if self.takes_band:
                self.take_band(rules_address)
            try:
                worth = self.entry.score_path(
                    *self.arguments, path.astype(np.int64).reshape(-1, 2), **self.keywords
                )
            # An IndexError means that the path leaves the inputs, so it is an illegal path too.
            except (ValueError, IndexError) as error:
                self.why_illegal = ctypes.create_string_buffer(str(error).encode(errors="replace"))
                return ctypes.addressof(self.why_illegal)
            write_total(answer, worth, self.dtype.kind == "f")
        except BaseException as error:
            self.give_up(error)
        return None

    def prepare(self, pointer: ctypes._Pointer[_abi.Task]) -> None:
        # faulthandler shows the Python line of a segfault, then calls the worker's own handler.
        if not faulthandler.is_enabled():
            faulthandler.enable(all_threads=False)
        try:
            self.take_task(pointer.contents)
            self.waits = runtime_waits()
            self.wait_for(self.arguments)  # keep asynchronous work from `prepare` out of the timing
        except BaseException as error:
            self.give_up(error)

    def solve_by(self, _task: int, rules_address: int, answer_address: int, _state: None) -> int:
        self.answer_address = answer_address
        try:
            if self.takes_band:
                self.take_band(rules_address)
            self.result = self.entry.function(*self.arguments, **self.keywords)
            self.wait_for(self.result)
        except NoPath:
            return _abi.NO_PATH
        except MemoryError:
            return _abi.NO_MEMORY
        except BaseException as error:
            self.give_up(error)
        return _abi.UNSUPPORTED if self.result is NotImplemented else _abi.OK

    def write_answer(self) -> None:
        entry, answer = self.entry, _abi.Answer.from_address(self.answer_address)
        result = finished(entry, self.result, self.inputs)
        if entry.batch:
            result = item_answer(entry, result, self.batch)
        total, path = result if entry.gives == GIVES["both"] else (result, result)
        # In a batch, None means "no path", except for sequences, which always have a total.
        has_sequences = entry.max_dims and self.dtype.kind != "f"
        if entry.batch and not has_sequences and (total is None or path is None):
            self.module.gridpath_report_no_path()
            return
        if entry.gives & GIVES["total"]:
            write_total(answer, total, self.dtype.kind == "f")
        if answer.path:
            is_ctc = entry.problem == CTC
            write_path(answer, labelling_path(path, self.frames, entry.batch) if is_ctc else path)

    def release(self, _state: None) -> None:
        try:
            if self.result is not NotImplemented:
                self.write_answer()
        except BaseException as error:
            self.give_up(error)
        self.arguments, self.inputs, self.result = (), (), NotImplemented
        # Collect garbage here, so that it does not happen during a later timed call.
        gc.collect()
        # A JIT compiler leaves many long-lived objects. Freeze them to keep collections quick.
        if has_compiled():
            gc.freeze()

    def as_c(self) -> CEntry:
        entry = self.entry
        low, high = value_range(entry)
        params = [
            CParam(
                p.name.encode(),
                ctypes.addressof(self.variables[p.name]),
                p.is_whole,
                p.least,
                p.greatest,
                p.usual,
            )
            for p in entry.params
        ]
        return CEntry(
            name=entry.name.encode(),
            problem=entry.problem,
            goal=entry.goal,
            type=_abi.CELL_TYPES[self.dtype],
            max_side=entry.max_side,
            min_cell=low,
            max_cell=high,
            solve_by=SolveBy(self.solve_by),
            max_dims=entry.max_dims,
            metric=entry.metric,
            equal_sides=entry.equal_sides,
            gives=entry.gives,
            takes=entry.takes,
            prepare=Prepare(self.prepare),
            release=Release(self.release),
            rules=ctypes.pointer(entry.rules.as_c()) if entry.rules else None,
            identity=id(entry.function),
            prepares=bool(entry.prepare or entry.finish),
            states_values=entry.values is not None,
            form=entry.form,
            is_batched=entry.batch,
            symbol_form=SYMBOL_FORMS[entry.strings],
            min_side=entry.min_side,
            alphabet=entry.alphabet,
            encoded=entry.encoded,
            params=(CParam * MOST_PARAMS)(*params),
            score_path=ScorePath(self.score_path) if entry.score_path else ScorePath(0),
        )


def serve(entries: list[Entry], module_path: str, requests: str | None = None) -> NoReturn:
    """Loads the worker's C module, and serves gridpath's requests until the process exits.

    The module is loaded after the kernel file, since its C++ runtime may be older than numba's.
    """
    module = ctypes.CDLL(module_path)
    watch_compiler(module.gridpath_report_compiler)
    each = [Caller(entry, module).as_c() for entry in entries]
    table = (CEntry * len(each))(*each)
    gc.freeze()
    module.gridpath_serve_python(table, c_size_t(len(each)), requests and os.fsencode(requests))
    raise AssertionError("the worker never returns")
