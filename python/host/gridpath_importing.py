"""Imports a kernel file as its author would run it."""

from __future__ import annotations

import dataclasses
import importlib.util
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from gridpath import _kernel


class LoadError(BaseException):
    """Why the file cannot be run. `kind` is one of load_error's, in harness/hosts/hosts.h.

    It is no Exception, so that a kernel file which catches a failed import cannot hide it.
    """

    def __init__(self, text: str, kind: bytes = b"\0") -> None:
        super().__init__(text)
        self.kind = kind


class OldRevisionFinder:
    """Gives an old revision its own modules, wherever Python would find today's."""

    def __init__(self, old_root: Path, todays_root: Path) -> None:
        self.old_root, self.todays_root = old_root, todays_root
        # The old revision, this host and a virtual environment may be inside today's tree too.
        others = [old_root, Path(__file__).parent, Path(sys.prefix), Path(sys.base_prefix)]
        self.others = [f.resolve() for f in others if not todays_root.is_relative_to(f.resolve())]

    def old_path_of(self, path: str) -> Path | None:
        """Its place in the old revision, or None if it is not in today's tree."""
        file = Path(path).resolve()
        if not file.is_relative_to(self.todays_root) or any(map(file.is_relative_to, self.others)):
            return None
        return self.old_root / file.relative_to(self.todays_root)

    def with_old_paths(self, folders: Iterable[str]) -> list[str]:
        """Today's folders stay, so that a module which only they have is refused by its name."""
        return [
            str(each) for folder in folders for each in (self.old_path_of(folder), folder) if each
        ]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        finders = (finder for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, (f.find_spec(name, path, target) for f in finders)), None)
        if not (spec and spec.has_location and spec.origin):
            return spec
        old = self.old_path_of(spec.origin)
        if old and old.exists():  # an editable install's own finder led to today's tree
            return importlib.util.spec_from_file_location(name, old)
        if old:
            raise LoadError(
                f"it would import {spec.origin} from today's working tree; commit it, or give "
                "the command that makes it to --build",
                b"T",
            )
        is_own = name != "gridpath" and (self.old_root / "src" / name / "__init__.py").exists()
        if is_own and not Path(spec.origin).resolve().is_relative_to(self.old_root.resolve()):
            raise LoadError(
                f"both sides would import the installed {spec.origin}, and not src/{name}; "
                "use pip install -e, or set PYTHONPATH=src",
                b"T",
            )
        return spec


def module_name(file: Path) -> str:
    """Its dotted name if it is in a package, so that its relative imports work."""
    parts = [file.stem]
    for folder in file.parents:
        if not (folder / "__init__.py").exists():
            if len(parts) > 1:
                sys.path.insert(2, str(folder))  # after the file's folder and the root
            break
        parts.insert(0, folder.name)
    name = ".".join(parts)
    return f"{name}_kernels" if name in sys.modules else name


@contextmanager
def reporting_errors(file: Path) -> Iterator[None]:
    """Turns an exception into a LoadError, whose traceback starts in the user's file."""
    try:
        yield
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != str(file):
            frames = frames.tb_next
        text = "".join(traceback.format_exception(type(error), error, frames)).rstrip()
        raise LoadError(text) from None


def import_file(file: Path) -> ModuleType:
    name = module_name(file)
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def import_as(name: str, file: Path) -> ModuleType:
    """Imports the file under the name that gridpath.check's caller knows it by, if possible."""
    depth = name.count(".") + (file.name == "__init__.py")
    if 0 < depth < len(file.parents):  # pytest's importlib mode leaves this folder off the path
        sys.path.append(str(file.parents[depth]))
    spec = None
    with suppress(ImportError, ValueError):
        spec = importlib.util.find_spec(name)
    if spec and spec.origin and Path(spec.origin).resolve() == file:
        return importlib.import_module(name)
    return import_file(file)


def chosen_functions(file: Path) -> list[tuple[str, str]]:
    """The module and variable of each function in this file that gridpath.check was given.

    They come as -X options in $PYTHON, so that a finding's replay line has them too.
    """
    options = (sys._xoptions.get(f"gridpath_{role}") for role in ("kernel", "reference"))
    places = (option.rsplit(":", 2) for option in options if option)
    return [(module, name) for path, module, name in places if Path(path) == file]


def import_chosen(file: Path, chosen: list[tuple[str, str]]) -> list[_kernel.Entry]:
    """Only the chosen functions, each named after its variable, since a __name__ may be shared."""
    with reporting_errors(file):
        module = import_as(chosen[0][0], file)
    entries = []
    for name in dict.fromkeys(name for _, name in chosen):
        own = [each for each in _kernel.entries if each.function is getattr(module, name, None)]
        if not own:
            raise LoadError(f"importing it does not define the kernel {name}")
        entries += [dataclasses.replace(each, name=name) for each in own]
    return entries


def import_entries(
    file: Path, old_root: Path | None, todays_root: Path | None
) -> list[_kernel.Entry]:
    # This host's folder goes last, or it would hide the user's own `main`, `timer` or `worker`.
    sys.path.append(sys.path.pop(0))
    chosen = chosen_functions(file)
    if chosen:
        return import_chosen(file, chosen)

    repositories = [folder for folder in file.parents if (folder / ".git").exists()]
    root = old_root or (repositories[0] if repositories else file.parent)
    sys.path[:0] = [str(file.parent), str(root)]
    sys.path.insert(-1, str(root / "src"))
    if old_root and todays_root:
        finder = OldRevisionFinder(old_root, todays_root)
        sys.path[:] = finder.with_old_paths(sys.path)
        sys.meta_path.insert(0, finder)

    with reporting_errors(file):
        name = import_file(file).__name__
    entries = [entry for entry in _kernel.entries if entry.module == name]
    if not entries:
        raise LoadError('it has no kernel; put @gridpath.kernel("maze") above a function of a grid')
    return entries
