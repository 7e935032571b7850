"""Puts a fixed page in the place of the one that was checked."""

import os
from pathlib import Path

from jsoup_nb.exceptions import InputError
from jsoup_nb.files import write_whole


def replace_whole(path: str, old: bytes, new: bytes) -> None:
    def refuse_if_changed() -> None:
        if Path(path).read_bytes() != old:
            raise InputError("it was changed while it was being checked.")

    if not os.path.isfile(os.path.realpath(path)) or not os.access(path, os.W_OK):
        raise InputError("it is read-only, or no ordinary file.")
    try:
        write_whole(path, new, refuse_if_changed)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error
