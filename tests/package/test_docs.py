"""The examples in docstrings and pages run, and print what they show."""

import doctest
import inspect
import re
import subprocess
from pathlib import Path

import pytest

import gridpath

ROOT = Path(__file__).parents[2]


def check_session(text: str, name: str) -> None:
    session = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    assert session.examples
    assert not doctest.DocTestRunner().run(session).failed


@pytest.mark.parametrize(
    "name",
    ["", "best", "best_path", "table", "Rules", "NoPath", "Pair", "dtw", "dtw_path", "dtw_matrix"],
)
def test_docstrings(name: str) -> None:
    check_session(inspect.getdoc(getattr(gridpath, name) if name else gridpath), name)


def test_pages() -> None:
    pages = ("README.md", "docs/reference/python.md", "docs/reference/series.md")
    text = "".join((ROOT / page).read_text("utf-8") for page in pages)
    for program in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(program, {})
    check_session("\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)), "pages")


def test_the_c_program_on_series(tmp_path: Path) -> None:
    page = (ROOT / "docs/reference/series.md").read_text("utf-8")
    (program,) = re.findall(r"```c\n(.*?)```", page, re.DOTALL)
    (tmp_path / "warp.c").write_text(program)
    # The package's copy of the library lacks the versioned name that a linked program asks for.
    library = Path(gridpath.__file__).with_name("libgridpath.so")
    build = ["cc", "-Wall", "-Werror", "-I", ROOT / "kernels/include", "warp.c", library]
    subprocess.run(build, cwd=tmp_path, check=True)
    printed = subprocess.check_output(["./a.out"], cwd=tmp_path, env={"LD_PRELOAD": str(library)})
    assert f"/* {printed.decode().strip()} */" in program
