"""Imports a Python kernel file, with the sys.path that its author would expect."""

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
    """The kernel file cannot be loaded. `kind` is a load_error kind from harness/hosts/hosts.h.

    It derives from BaseException, so that `except Exception` around an import cannot hide it.
    """

    def __init__(self, text: str, kind: bytes = b"\0") -> None:
        super().__init__(text)
        self.kind = kind


class OldRevisionFinder:
    """An import hook that redirects modules in the working tree to the old revision's copy."""

    def __init__(self, old_root: Path, todays_root: Path) -> None:
        self.old_root, self.todays_root = old_root, todays_root
        # Do not redirect these folders, although they may lie inside the working tree.
        others = [old_root, Path(__file__).parent, Path(sys.prefix), Path(sys.base_prefix)]
        self.others = [f.resolve() for f in others if not todays_root.is_relative_to(f.resolve())]

    def old_path_of(self, path: str) -> Path | None:
        """Maps a path in the working tree to the old revision. Returns None for other paths."""
        file = Path(path).resolve()
        if not file.is_relative_to(self.todays_root) or any(map(file.is_relative_to, self.others)):
            return None
        return self.old_root / file.relative_to(self.todays_root)

    def with_old_paths(self, folders: Iterable[str]) -> list[str]:
        """Returns the folders, with each working-tree folder preceded by its old counterpart.

        The originals stay, so that find_spec can name a module that only the working tree has.
        """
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
        if old and old.exists():  # as when an editable install points into the working tree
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
    """Returns the file's module name, dotted if in a package, so that relative imports work."""
    parts = [file.stem]
    for folder in file.parents:
        if not (folder / "__init__.py").exists():
            if len(parts) > 1:
                sys.path.insert(2, str(folder))  # after the file's folder and the repository root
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
    """Imports the file under the module name that gridpath.check's caller used, if possible."""
    depth = name.count(".") + (file.name == "__init__.py")
    # pytest's importlib mode leaves the package's parent folder off sys.path.
    if 0 < depth < len(file.parents):
        sys.path.append(str(file.parents[depth]))
    spec = None
    with suppress(ImportError, ValueError):
        spec = importlib.util.find_spec(name)
    if spec and spec.origin and Path(spec.origin).resolve() == file:
        return importlib.import_module(name)
    return import_file(file)


def chosen_functions(file: Path) -> list[tuple[str, str]]:
    """Returns (module, variable) for each function in this file that gridpath.check was given.

    They are passed as -X options in $PYTHON, so that the printed replay command includes them.
    """
    options = (sys._xoptions.get(f"gridpath_{role}") for role in ("kernel", "reference"))
    places = (option.rsplit(":", 2) for option in options if option)
    return [(module, name) for path, module, name in places if Path(path) == file]


def import_chosen(file: Path, chosen: list[tuple[str, str]]) -> list[_kernel.Entry]:
    """Imports the chosen kernels, named after their variables since __name__ may not be unique."""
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
    # Move this script's folder last, or it would hide a user's `main`, `timer` or `worker` module.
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
