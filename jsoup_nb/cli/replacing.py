"""Replaces a file whole or not at all."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from jsoup_nb.exceptions import InputError


def replace_whole(path: str, old: bytes, new: bytes) -> None:
    """The new bytes go to a file beside it, which then takes its name in one step. A link stays a link."""
    target, spare = Path(os.path.realpath(path)), ""
    try:
        if not target.is_file() or not os.access(target, os.W_OK):
            raise InputError("it is read-only, or no ordinary file.")
        handle, spare = tempfile.mkstemp(prefix=".jsoup-nb-", suffix=".tmp", dir=target.parent)
        with open(handle, "wb") as file:
            file.write(new)
            file.flush()
            os.fsync(handle)
        if hasattr(os, "chown"):
            with suppress(PermissionError):
                os.chown(spare, target.stat().st_uid, target.stat().st_gid)
        shutil.copymode(target, spare)
        if target.read_bytes() != old:
            raise InputError("it was changed while it was being checked.")
        os.replace(spare, target)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error
    finally:
        if spare:
            Path(spare).unlink(missing_ok=True)
