"""The table under the explorer's panes; `web/explorer/table.js` shows it."""

from typing import Any

from jsoup_nb.extracting.records import Records
from jsoup_nb.strings import counted
from jsoup_nb.views.reprs.records import cell_text, sizes_of

_MOST_ROWS = 100


def packed_table(table: Records) -> dict[str, Any]:
    shown = (
        f"the first {counted(_MOST_ROWS, 'row')} of .records" if len(table) > _MOST_ROWS else "in Python: .records"
    )
    return {
        "facts": " · ".join([*sizes_of(table), shown]),
        "names": list(table.fields),
        "rows": [[cell_text(value, 80) for value in row.values()] for row in table[:_MOST_ROWS]],
        "code": table.code,
    }
