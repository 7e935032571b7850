"""Where items go. A pipeline is anything that can be called with an item; these two come ready made."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TextIO

from pydantic import BaseModel
from pydantic_core import to_json

from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.files import locked
from jsoup_nb.strings import visible

Pipeline = Callable[[Any], object]
# JSON allows these in a string, but many readers of lines break at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


class ConsolePipeline:
    """Prints each item on a line."""

    def __init__(self, file: TextIO | None = None) -> None:
        self._file = file

    def __call__(self, item: BaseModel) -> None:
        print(visible(repr(item)), file=self._file or sys.stdout, flush=True)


class JsonLinesPipeline:
    """Appends each item to a UTF-8 file as a line of JSON, with its class as "_page" and its URL as "_url"."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        if self._path.is_dir() or not self._path.parent.is_dir():
            raise InputError(f"{str(path)!r} must name a file in a folder that exists.")

    def __call__(self, item: BaseModel) -> None:
        request = getattr(item, "_fetched_by", None)
        record = {"_page": type(item).__name__, "_url": request and request._queued_url}
        text = to_json(record | item.model_dump(mode="json"), inf_nan_mode="null").decode()
        line = _LINE_BREAKS.sub(lambda char: f"\\u{ord(char[0]):04x}", text).encode() + b"\n"
        # One write to a file opened for appending, so that processes can share it.
        # Without the lock, a line that another process is still writing would look cut off.
        with open(self._path, "a+b", buffering=0) as file, locked(file.fileno()):
            if file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":  # a process was killed in the middle of a line
                    line = b"\n" + line
            if file.write(line) != len(line):
                raise OSError(f"Only part of the item could be written to {self._path}.")


def checked_pipelines(pipelines: Pipeline | Iterable[Pipeline]) -> tuple[Pipeline, ...]:
    is_several = isinstance(pipelines, Iterable) and not isinstance(pipelines, str) and not callable(pipelines)
    several: tuple[Any, ...] = tuple(pipelines) if is_several else (pipelines,)  # type: ignore[arg-type]
    for each in several:
        if each in (ConsolePipeline, JsonLinesPipeline):
            raise InputTypeError(f"Pass a pipeline, not its class: {each.__name__}(...).")
        if not callable(each):
            raise InputTypeError(f"A pipeline is something to call with each item, not {each!r}.")
        require_plain(each, f"The pipeline {name_of(each)}")
    return several


def require_plain(function: Callable[..., object], what: str) -> None:
    """Calling a coroutine or generator function does none of its work, so items would be lost in silence."""
    kinds = inspect.iscoroutinefunction, inspect.isasyncgenfunction, inspect.isgeneratorfunction
    if any(is_kind(each) for is_kind in kinds for each in (function, type(function).__call__)):
        raise InputTypeError(
            f"{what} must be a plain function, with no async or yield. To fetch more, use sub_request()."
        )


def name_of(pipeline: Pipeline) -> str:
    return getattr(pipeline, "__name__", type(pipeline).__name__)
