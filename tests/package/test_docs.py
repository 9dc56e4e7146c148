"""The examples in docstrings and pages run, and print what they show."""

import doctest
import inspect
import re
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
    [
        "",
        "best",
        "best_path",
        "table",
        "Rules",
        "NoPath",
        "Pair",
        "dtw",
        "dtw_path",
        "dtw_matrix",
        "cigar_path",
        "corner_path",
    ],
)
def test_docstrings(name: str) -> None:
    check_session(inspect.getdoc(getattr(gridpath, name) if name else gridpath), name)


def test_pages() -> None:
    pages = ("guides/library.md", "reference/python.md", "reference/series.md")
    text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in pages)
    check_session("\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)), "pages")
