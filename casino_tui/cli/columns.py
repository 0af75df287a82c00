"""Lines text up in columns, in any script."""

from collections.abc import Container, Sequence

from rich.cells import cell_len

Rows = Sequence[Sequence[str]]


def widths(rows: Rows) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def padded(rows: Rows, left: Container[int] = (0,)) -> list[list[str]]:
    """Each cell as wide as its column. The columns in `left` stand to the left."""
    columns = list(enumerate(widths(rows)))
    return [
        [_padded(row[column], width, to_left=column in left) for column, width in columns]
        for row in rows
    ]


def aligned(rows: Rows, left: Container[int] = (0,), gap: str = "  ") -> list[str]:
    return [gap.join(cells).rstrip() for cells in padded(rows, left)]


def _padded(text: str, width: int, *, to_left: bool) -> str:
    spaces = " " * (width - cell_len(text))
    return text + spaces if to_left else spaces + text
