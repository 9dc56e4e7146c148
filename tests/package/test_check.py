"""gridpath.check, as a user's test suite calls it."""

import functools
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gridpath

maze = gridpath.kernel("maze", max_side=3)


def adding(extra):
    return maze(lambda grid: gridpath.best(grid, "maze") + extra)


# These share a __name__, and so the command would refuse this file as a whole.
right, wrong, also_wrong = adding(0), adding(1), adding(1)


@functools.cache
@maze
def wrapped(grid):
    return 0


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(gridpath.__file__).parents[1]))
    monkeypatch.setenv("PYTHON", "false")  # workers must use this interpreter anyway
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def test_a_right_kernel_passes_beside_wrong_ones():
    gridpath.check(right, seed=3, time=0.2)
    assert not os.listdir()


def test_a_finding_has_the_report_and_replays_from_any_folder():
    with pytest.raises(AssertionError) as raised:
        gridpath.check(wrong, out="it's here")
    finding = pickle.loads(pickle.dumps(raised.value))
    assert type(finding) is gridpath.Finding
    (saved,) = finding.findings
    assert saved.is_file() and saved.parent == Path("it's here").absolute()
    os.mkdir("elsewhere")
    replay = re.search("replay: (.*)", str(finding))[1]
    assert subprocess.run(replay, shell=True, cwd="elsewhere", env={}).returncode == 1


def test_a_reference_gives_the_right_answers():
    gridpath.check(wrong, reference=also_wrong, time=0.2)
    with pytest.raises(gridpath.Finding):
        gridpath.check(right, reference=wrong)


def test_paths_and_a_tolerance():
    source = """import gridpath
@gridpath.kernel("maze", dtype="float64", values=(1, 9), max_side=3)
def near(grid): return gridpath.best(grid, "maze") * {}
"""
    write({"-near.py": source.format(1.001), "exact.py": source.format(1)})
    with pytest.raises(gridpath.Finding):
        gridpath.check("-near.py")
    gridpath.check(Path("-near.py"), reference=Path("exact.py"), tolerance=0.01, time=0.2)


def test_what_cannot_be_checked_is_an_error():
    for kernel, options, cause in [
        ("absent.c", {}, "absent.c"),
        (right, {"seed": "x"}, "--seed"),
        (len, {}, "@gridpath.kernel"),
        (wrapped, {}, "above any other decorator"),
        (adding(0), {}, "top level"),
    ]:
        with pytest.raises(RuntimeError, match=cause):
            gridpath.check(kernel, **options)


@pytest.mark.parametrize("mode", ["prepend", "append", "importlib"])
def test_imports_are_the_callers(mode):
    write(
        {
            "pytest.ini": "[pytest]\npythonpath = src\n",
            "src/worker.py": "EXTRA = 0\n",  # gridpath has a helper of this name
            "src/mine/__init__.py": "from .kernels import solve\n",
            "src/mine/worker.py": "EXTRA = 1\n",  # this folder is not on sys.path
            "src/mine/kernels.py": """import gridpath, worker
from .worker import EXTRA
@gridpath.kernel("maze", max_side=2)
def solve(grid): return gridpath.best(grid, "maze") + worker.EXTRA * EXTRA
""",
            "tests/test_mine.py": """import gridpath, pytest
from mine import solve as renamed
@gridpath.kernel("maze", max_side=2)
def local(grid): return renamed(grid)
@pytest.fixture(params=[renamed, local])
def kernel(request): return request.param
def test_it(kernel): gridpath.check(kernel, time=0.1)
""",
        }
    )
    subprocess.run([sys.executable, "-m", "pytest", f"--import-mode={mode}"], check=True)


def test_a_script_needs_no_main_guard():
    script = """import gridpath
@gridpath.kernel("maze")
def mine(grid): return -1
gridpath.check(mine)
"""
    write({"script.py": script})
    run = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert "gridpath.Finding: " in run.stderr
