import pytest

from samples import entry

NEIGHBOUR = "docs/adr/0001-first.md"


@pytest.mark.parametrize("destination", ["adr", "lesson", "daily", "case", "concept", "docs/new.md"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16", "cp932"])
def test_a_new_file_is_utf8_with_the_line_ends_around_it(empty, destination, codec):
    empty.write(empty.memory, entry("料金を見直す").replace("\n", "\r\n").encode(codec))
    before = empty.files()
    empty.ok("promote", "料金", "--to", destination)
    made = [data.decode() for name, data in empty.files().items() if name not in before]
    assert made and all(text.count("\n") == text.count("\r\n") > 0 for text in made)
    empty.ok("undo")
    assert empty.files() == before


@pytest.mark.parametrize(("own", "beside"), [("\n", "\r\n"), ("\r\n", "\n")])
def test_its_own_folder_decides(empty, own, beside):
    empty.write(empty.memory, entry("second").replace("\n", own))
    empty.write(NEIGHBOUR, "# 1. First\n\n## Status\n\nAccepted\n".replace("\n", beside))
    empty.ok("promote", "second", "--to", "adr")
    assert ("\r" in empty.read("docs/adr/0002-second.md")) == ("\r" in beside)
