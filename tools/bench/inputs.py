"""The folder of generated inputs. Each is made when it is first needed, and then reused."""

import hashlib
import inspect
import shutil
import sys
from pathlib import Path
from typing import Callable, NamedTuple


class Input(NamedTuple):
    folder: Path
    expected: float

    def size(self) -> str:
        size = sum(path.stat().st_size for path in self.folder.iterdir())
        return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def prepare(top: Path, name: str, write: Callable[..., float], *arguments: int) -> Input:
    """`write` fills a folder and returns the number that a reader of it should arrive at.

    The stamp beside the folder holds that number and a hash of the recipe, so an input that is
    half written, or was made by another recipe, is made again.
    """
    folder, stamp = top / name, top / f"{name}.stamp"
    source = Path(inspect.getfile(write)).read_bytes()
    recipe = hashlib.sha256(source + repr(arguments).encode()).hexdigest()
    if folder.exists() and not stamp.exists():
        raise FileExistsError(f"{folder} is in the way, and is not the benchmark's to replace")
    if not folder.exists() or not stamp.read_text().startswith(recipe):
        print(f"Making {folder}", file=sys.stderr)
        top.mkdir(parents=True, exist_ok=True)
        stamp.write_text("unfinished\n")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        stamp.write_text(f"{recipe} {write(folder, *arguments)}\n")
    return Input(folder, float(stamp.read_text().split()[1]))
