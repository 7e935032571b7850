"""Mark a folder of handed-in homework, and write the scores to a CSV file.

examples:
  jsoup-nb grade week-1.json hand-ins/
  jsoup-nb grade week-1.ipynb hand-ins/ -o week-1.csv

The teacher's copy is what Homework.save() wrote, or a notebook that was saved
with the homework on show. A hand-in is a file of answers, or such a notebook.
No code in them is run. One that cannot be marked gets a row that says why.
Exit status: 0, or 2 if the teacher's copy, the folder or OUT cannot be used.
"""

import argparse
import csv
import io
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from jsoup_nb.cli.terminal import say
from jsoup_nb.exceptions import InputError
from jsoup_nb.files import write_whole
from jsoup_nb.strings import counted, excerpt, visible
from jsoup_nb.teaching.homework.sheets import sheets_in

if TYPE_CHECKING:
    from jsoup_nb.teaching.homework.marking import Marking, Marks

_MOST_WRONG_ANSWERS, _MOST_LINES = 3, 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("teachers", metavar="TEACHERS_COPY", type=Path, help="the homework as it was handed out")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the hand-ins; folders in it are read too")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        default=Path("grades.csv"),
        help="the CSV file to write (grades.csv)",
    )


def run(options: argparse.Namespace) -> int:
    marking, folder, output = _marking(options.teachers), options.folder, options.output
    if not folder.is_dir():
        raise InputError(f"{visible(str(folder))}: This is not a folder.")
    if output.suffix.lower() in (".json", ".ipynb"):
        raise InputError(
            f"{visible(str(output))}: The scores could overwrite a hand-in. Give -o a name that ends in .csv."
        )
    marks = {path.relative_to(folder): marking.mark(path) for path in _hand_ins(folder, {options.teachers, output})}
    if not marks:
        raise InputError(f"{visible(str(folder))}: It holds no hand-ins.")
    _note_repeats(marks)
    try:
        _write(output, marks, len(marking.tasks))
    except OSError as error:
        raise InputError(f"{visible(str(output))}: It cannot be written: {error.strerror}.") from error
    _summarise(marking, [each for each in marks.values() if each.scores])
    for path, each in marks.items():
        if each.problem:
            say(f"{visible(str(path))}: {each.problem}")
    unmarked = sum(not each.scores for each in marks.values())
    say(f"Marked {len(marks) - unmarked} of {counted(len(marks), 'hand-in')}.")
    say(f"The scores are in {visible(str(output))}.")
    return 0


def _marking(teachers: Path) -> "Marking":
    from jsoup_nb.teaching.homework.marking import Marking  # the other commands should not wait for it

    try:
        sheets = {tuple(each.tasks): each for each in sheets_in(teachers) if each.tasks}
        if len(sheets) != 1:
            raise InputError(f"It must hold one piece of homework, but holds {len(sheets)}. Use Homework.save().")
        return Marking(*sheets.values())
    except InputError as error:
        raise InputError(f"{visible(str(teachers))}: {error}") from None


def _hand_ins(folder: Path, others: set[Path]) -> list[Path]:
    """Hidden files, such as checkpoints and what macOS adds to a zip, are not hand-ins."""
    passed_over = {os.path.realpath(each) for each in others}
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and os.path.realpath(path) not in passed_over
        and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
    ]


def _note_repeats(marks: dict[Path, "Marks"]) -> None:
    """A student may send both the file and the notebook, or two may share a name. The teacher has to choose."""
    first: dict[str, Path] = {}
    for path, each in marks.items():
        if each.student and (other := first.setdefault(each.student.casefold(), path)) != path:
            each.problem = f"It has the same name in it as {visible(other.as_posix())}. {each.problem}".strip()


def _write(output: Path, marks: dict[Path, "Marks"], count: int) -> None:
    writer = csv.writer(table := io.StringIO())
    writer.writerow(["student", "file", *(f"exercise {number + 1}" for number in range(count)), "total", "problem"])
    for path, each in marks.items():
        student = each.student or path.parts[0].removesuffix(path.suffix).removesuffix(".answers")
        scores = [*each.scores, sum(each.scores)] if each.scores else [""] * (count + 1)
        writer.writerow([_as_text(student), _as_text(path.as_posix()), *scores, _as_text(each.problem)])
    write_whole(output, table.getvalue().encode("utf-8-sig"))  # with the mark, spreadsheets read names as UTF-8


def _as_text(text: str) -> str:
    """A spreadsheet takes a cell that begins with one of these for a formula. Some begin a cell at a semicolon."""
    return re.sub(r"(^|;)(?=\s*[-=+@])", r"\1'", excerpt(text, 200))


def _summarise(marking: "Marking", marked: list["Marks"]) -> None:
    for number, (key, task) in enumerate(marking.tasks.items()):
        right = sum(each.scores[number] for each in marked)
        say(f"Exercise {number + 1}: {right} of {len(marked)} right. {excerpt(task.question or task.markup, 60)}")
        for answer, count in marking.wrong_answers[key].most_common(_MOST_WRONG_ANSWERS):
            lines = answer.expandtabs(4).split("\n")
            for at, line in enumerate([*lines[:_MOST_LINES], "…"] if lines[_MOST_LINES:] else lines):
                say(f"{'' if at else f'{count} wrote':>11}  {excerpt(line, 100)}")
        say("")
