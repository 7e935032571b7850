"""Writes a file whole or not at all, and lets one process at a time change it."""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def write_whole(path: str | os.PathLike[str], data: bytes, last_check: Callable[[], None] | None = None) -> None:
    """The bytes go to a file beside it, which then takes its name in one step. A link stays a link.

    `last_check` runs just before that step, and may raise to leave the file as it is.
    """
    target, exists = Path(os.path.realpath(path)), os.path.exists(path)
    if exists and not target.is_file():  # a pipe or a device, such as /dev/stdout, has no content to lose
        Path(path).write_bytes(data)
        return
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    temporary = target.with_name(f".jsoup-nb-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if exists:
                _copy_permissions(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if last_check:
            last_check()
        os.replace(temporary, target)
    except BaseException as error:
        with suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError):
            error.filename = os.fspath(path)  # the user does not know the temporary file
        raise


def _copy_permissions(source: Path, target: Path) -> None:
    """Some drives have no owners or modes."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(target, source.stat().st_uid, source.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(source, target)


@contextmanager
def locked(file: str | os.PathLike[str] | int) -> Iterator[None]:
    """Waits for whoever else has locked this file, folder or descriptor.

    Windows, browsers and some drives have no locks.
    """
    with ExitStack() as cleanup:
        if sys.platform != "win32" and sys.platform != "emscripten":
            import fcntl

            with suppress(OSError):
                if not isinstance(file, int):
                    file = os.open(file, os.O_RDONLY)
                    cleanup.callback(os.close, file)
                fcntl.flock(file, fcntl.LOCK_EX)
                cleanup.callback(fcntl.flock, file, fcntl.LOCK_UN)  # closing is not enough after a fork
        yield
