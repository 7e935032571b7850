"""Puts text into lines, dropping the white space that CSS drops (css-text-3, #white-space-processing)."""

import re

_COLLAPSIBLE = re.compile("[ \t\n\r]+")


class Lines:
    def __init__(self) -> None:
        self._items: list[str | int] = []  # a number asks for at least that many line breaks
        self._is_spaced = True  # at a line's start or after a space, where another space is dropped
        self._last_space: int | None = None  # the item that is dropped if the line ends here

    def add_text(self, text: str, white_space: str, is_visible: bool) -> None:
        """Text that is not visible gives nothing, but the spaces round it behave as if it did."""
        if white_space == "collapse":
            self._add_collapsed(text, is_visible)
            return
        for number, line in enumerate(text.split("\n")):
            if number:
                self.break_line(is_visible)
            if white_space != "preserve":
                self._add_collapsed(line, is_visible)
            elif line:
                self.add_box()
                self._items.append(line * is_visible)

    def add_box(self) -> None:
        """Something that stands in the line, such as an image, and so keeps the spaces on both sides."""
        self._is_spaced, self._last_space = False, None

    def add_separator(self, separator: str | int) -> None:
        self._items.append(separator)

    def break_line(self, is_visible: bool) -> None:
        self.end_line()
        self._items.append("\n" if is_visible else "")

    def end_line(self) -> None:
        if self._last_space is not None:
            self._items[self._last_space] = ""
        self._is_spaced, self._last_space = True, None

    def suspend(self) -> tuple[bool, int | None]:
        """Begin a box that has lines of its own. Pass the result to `resume` at its end."""
        outer = self._is_spaced, self._last_space
        self._is_spaced, self._last_space = True, None
        return outer

    def resume(self, outer: tuple[bool, int | None]) -> None:
        self.end_line()
        self._is_spaced, self._last_space = outer

    @property
    def last_character(self) -> str:
        """That of the line so far, or a space."""
        last = "" if self._is_spaced or not self._items else self._items[-1]
        return last[-1] if last and isinstance(last, str) else " "

    def joined(self) -> str:
        self.end_line()
        parts: list[str] = []
        breaks = 0
        for item in filter(None, self._items):
            if isinstance(item, int):
                breaks = max(breaks, item)
            else:
                parts.append("\n" * breaks + item if breaks and parts else item)
                breaks = 0
        return "".join(parts)

    def _add_collapsed(self, text: str, is_visible: bool) -> None:
        text = _COLLAPSIBLE.sub(" ", text)
        if self._is_spaced:
            text = text.removeprefix(" ")
        if words := text.removesuffix(" "):
            self.add_box()
            self._items.append(words * is_visible)
        if words != text:
            self._is_spaced, self._last_space = True, len(self._items)
            self._items.append(" " if is_visible else "")
