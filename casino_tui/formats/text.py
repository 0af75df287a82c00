"""Reads a text file as people really save it."""

import codecs
import stat
from pathlib import Path

from casino_tui.engine.model import Refusal

KB = 1024
MB = 1024 * KB

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_END_OF_FILE = "\x1a"  # Some Windows tools still append it.


def read_text(path: Path, limit: int) -> str:
    """The file's text with plain line ends. Refuses a missing, empty, binary or oversized file."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
            raise Refusal(f"{path} is {kind}, not a file.")
        if status.st_size > limit:
            most = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
            raise Refusal(f"{path} is larger than {most}, the limit for this kind of file.")
        data = path.read_bytes()
    except FileNotFoundError:
        raise Refusal(f"{path} does not exist.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    try:
        text = _decoded(data)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(f"{source} is not a text file.")
    text = text.lstrip("\ufeff").rstrip(_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    return text


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Without a mark, UTF-16 shows as a zero in every other byte of the ASCII it mostly holds.
    even, odd = data[:KB:2], data[1:KB:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 > low.count(0) * 8:
            return data.decode(encoding)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")
