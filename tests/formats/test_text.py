import pytest

from casino_tui.engine.model import Refusal
from casino_tui.formats.text import KB, decode, read_text, split_lines

TEXT = 'name = "Zoë"\nchips = 20\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end_reads_the_same(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "a") == TEXT


def test_an_end_of_file_mark_is_dropped():
    assert decode(TEXT.encode() + b"\x1a", "a") == TEXT


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (bytes(range(256)), "not a text file"),
        (b"\xff\xfeA", "not a text file"),
        (b"x" * (KB + 1), "larger than 1 KB"),
    ],
    ids=["empty", "blank", "binary", "cut short", "oversized"],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, data, why):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(Refusal, match=rf"a\.txt .*{why}"):
        read_text(tmp_path / "a.txt", KB)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Refusal, match="does not exist"):
        read_text(tmp_path / "none", KB)
    with pytest.raises(Refusal, match="is a folder"):
        read_text(tmp_path, KB)


@pytest.mark.parametrize("text", ["", "\n", "one\n\ntwo\nthree", "a long line\n\n\n\n\n\nb\n"])
def test_lines_are_split_the_same_across_chunks(monkeypatch, text):
    monkeypatch.setattr("casino_tui.formats.text._CHUNK", 3)
    assert list(split_lines(text)) == text.split("\n")
