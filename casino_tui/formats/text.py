"""Reads a text file as people really save it."""

import codecs
import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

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
_CHUNK = 256 * KB
_AS_WINDOWS_TEXT = "casino-tui-cp1252"


class WrongKind(Refusal):
    """The file is empty, or holds something else. In a folder, such a file is passed over."""


def read_text(path: Path, limit: int) -> str:
    """The file's text with plain line ends. Refuses a missing, empty, binary or oversized file."""
    with reading(path):
        check_size(str(path), file_size(path), limit)
        data = path.read_bytes()
    return decode(data, str(path))


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turns what the system says against reading a file into a sentence."""
    try:
        yield
    except FileNotFoundError:
        raise Refusal(f"{path} does not exist.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror or error}.") from None


def file_size(path: Path) -> int:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise Refusal(f"{path} is {kind}, not a file.")
    return status.st_size


def check_size(source: str, size: int, limit: int) -> None:
    if size > limit:
        most = f"{limit // MB:,} MB" if limit >= MB else f"{limit // KB} KB"
        raise Refusal(f"{source} is larger than {most}, the limit for this kind of file.")


def decode(data: bytes, source: str) -> str:
    encoding = _encoding(data)
    try:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            text = data.decode("cp1252") if encoding == "utf-8" else "\0"
    except UnicodeError:
        text = "\0"
    text = text.lstrip("\ufeff").rstrip(_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")
    _check_text(text, source)
    return text


def split_lines(text: str) -> Iterator[str]:
    """Without a list of them all, which takes many times the memory of the text."""
    start = 0
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")


def text_chunks(stream: IO[bytes], source: str) -> Iterator[str]:
    """A long file, piece by piece. Past the first, damage spoils only the characters it touches.

    Files that were joined end to end may mix UTF-8 with Windows-1252, and hold marks between them.
    """
    data = stream.read(_CHUNK)
    encoding = _encoding(data)
    errors = _AS_WINDOWS_TEXT if encoding == "utf-8" else "replace"
    characters = codecs.getincrementaldecoder(encoding)(errors)
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    text = _unmarked(decoder.decode(data, final=len(data) < _CHUNK))
    _check_text(text.lstrip()[:KB], source)
    yield text
    while len(data) == _CHUNK:
        data = stream.read(_CHUNK)
        yield _unmarked(decoder.decode(data, final=len(data) < _CHUNK))


def _unmarked(text: str) -> str:
    return text.replace("\ufeff", "").replace(_END_OF_FILE, "")


def _check_text(text: str, source: str) -> None:
    if "\0" in text:
        raise WrongKind(f"{source} is not a text file.")
    if not text.strip():
        raise WrongKind(f"{source} is empty.")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte of the ASCII it mostly holds.
    even, odd = data[:KB:2], data[1:KB:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 > low.count(0) * 8:
            return encoding
    return "utf-8"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_TEXT, _as_windows_text)
