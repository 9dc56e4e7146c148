"""Imports a kernel file as its author would run it."""

import importlib.machinery
import importlib.util
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from gridpath import _kernel


class LoadError(BaseException):
    """Why the file cannot be run. `kind` is one of load_error's, in harness/running/hosts.h.

    It is no Exception, so that a kernel file which catches a failed import cannot hide it.
    """

    def __init__(self, text: str, kind: bytes = b"\0") -> None:
        super().__init__(text)
        self.kind = kind


class TodaysTreeGuard:
    """Stops an old revision from importing today's modules, as through an editable install."""

    def __init__(self, old_root: Path, todays_root: Path) -> None:
        self.old_root, self.todays_root = old_root, todays_root

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        for finder in sys.meta_path:
            spec = None if finder is self else finder.find_spec(name, path, target)
            if spec:
                if (
                    spec.has_location
                    and spec.origin
                    and self.is_todays(Path(spec.origin).resolve())
                ):
                    text = f"it would import {spec.origin} from today's working tree"
                    raise LoadError(text, b"T")
                return spec
        return None

    def is_todays(self, file: Path) -> bool:
        # The old revision, this host and a virtual environment may be inside today's tree too.
        others = [self.old_root, Path(__file__).parent, Path(sys.prefix), Path(sys.base_prefix)]
        others = [f.resolve() for f in others if not self.todays_root.is_relative_to(f.resolve())]
        return file.is_relative_to(self.todays_root) and not any(map(file.is_relative_to, others))


def module_name(file: Path) -> str:
    """Its dotted name if it is in a package, so that its relative imports work."""
    parts = [file.stem]
    for folder in file.parents:
        if not (folder / "__init__.py").exists():
            if len(parts) > 1:
                sys.path.insert(2, str(folder))
            break
        parts.insert(0, folder.name)
    name = ".".join(parts)
    return f"{name}_kernels" if name in sys.modules else name


def import_entries(
    file: Path, old_root: Path | None, todays_root: Path | None
) -> list[_kernel.Entry]:
    root = old_root or next((f for f in file.parents if (f / ".git").exists()), file.parent)
    sys.path[:0] = [str(file.parent), str(root)]
    if old_root and todays_root:
        sys.meta_path.insert(0, TodaysTreeGuard(old_root, todays_root))

    name = module_name(file)
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != str(file):
            frames = frames.tb_next
        text = "".join(traceback.format_exception(type(error), error, frames)).rstrip()
        raise LoadError(text, b"S" if isinstance(error, SyntaxError) else b"\0") from None

    entries = [entry for entry in _kernel.entries if entry.module == name]
    if not entries:
        raise LoadError('it has no kernel; put @gridpath.kernel("maze") above a function of a grid')
    return entries
