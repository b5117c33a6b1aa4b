"""Parlor's own files, in the user's data folder or under PARLOR_HOME."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import IO

from parlor_hal.errors import DeviceError

_LOCK_PATIENCE = 2.0  # seconds; a copy that is frozen while it holds a lock must not freeze this one


def home_folder() -> Path:
    """Where settings, saved games, screenshots and reports go."""
    if chosen := os.environ.get("PARLOR_HOME"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_data_path("parlor", appauthor=False)


@contextmanager
def failing_as(attempt: str) -> Iterator[None]:
    """Turns the system's refusal into a `DeviceError` that begins `Cannot <attempt>`."""
    try:
        yield
    except OSError as error:
        raise DeviceError(f"Cannot {attempt}: {error.strerror or error}") from error


def replace_file(path: Path, data: bytes) -> None:
    """Writes so that a crash or a full disk leaves the old contents or the new, never a part."""
    draft = path.with_name(f".parlor-{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """A numbered name that nothing has yet, in a folder that now exists."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


class FolderStorage:
    """The storage port. Its locks are the system's, so they end with the process however that ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        found = []
        with suppress(OSError):
            for path in self._folder.iterdir():
                with suppress(OSError):  # another copy may have just removed it
                    found.append((path.stat().st_mtime_ns, path.name))
        return [name for _, name in sorted(found, reverse=True)]

    def read(self, name: str) -> bytes | None:
        with failing_as(f"read {self._folder / name}"), suppress(FileNotFoundError, NotADirectoryError):
            return (self._folder / name).read_bytes()
        return None

    def write(self, name: str, data: bytes) -> None:
        with failing_as(f"save in {self._folder}"):
            self._folder.mkdir(parents=True, exist_ok=True)
            replace_file(self._folder / name, data)

    def delete(self, name: str) -> None:
        with failing_as(f"save in {self._folder}"):
            (self._folder / name).unlink(missing_ok=True)

    def set_aside(self, name: str) -> str:
        with failing_as(f"set the damaged {self._folder / name} aside"):
            return str((self._folder / name).rename(unused_path(self._folder, f"{name}.damaged", "")))

    def locked(self, name: str) -> AbstractContextManager[object]:
        deadline = time.monotonic() + _LOCK_PATIENCE
        while not (lock := self.claim(f"{name}.update")) and time.monotonic() < deadline:
            time.sleep(0.001)
        return lock or nullcontext()

    def claim(self, name: str) -> AbstractContextManager[object] | None:
        with ExitStack() as stack:
            try:
                (self._folder / "locks").mkdir(parents=True, exist_ok=True)
                file = stack.enter_context((self._folder / "locks" / name).open("ab"))
                return stack.pop_all() if _try_lock(file) else None
            except OSError:  # a disk that cannot be written or locked; the write will say so if it matters
                return nullcontext()


def _try_lock(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
