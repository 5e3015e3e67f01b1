"""Commands, file forms and an outside writer, for tests of the store."""

import codecs

COMMANDS = {
    "add": ("add", "新しい件", "--background", "経緯", "--next", "調べる"),
    "done": ("done", "旧証明書"),
    "done-note": ("done", "旧証明書", "--note", "消した"),
    "done-case": ("done", "料金ページ"),
    "done-both": ("done", "キャッシュ", "料金ページ"),
    "reopen": ("reopen", "ログの保存"),
    "snooze": ("snooze", "夜間バッチ", "--until", "2026-11-20"),
    "adr": ("promote", "キャッシュ", "--to", "adr"),
    "lesson": ("promote", "夜間バッチ", "--to", "lesson", "--trigger", "認証", "--wire", "session-start"),
    "daily": ("promote", "ログの保存", "--to", "daily"),
    "case": ("promote", "旧証明書", "--to", "case"),
    "concept": ("promote", "キャッシュ", "--to", "concept"),
    "file": ("promote", "旧証明書", "--to", "06-todo/ledger.md"),
    "compact": ("compact",),
}

FORMS = {
    "utf8": lambda text: text.encode(),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf16le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf_16_le"),
    "utf16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf_16_be"),
    # 87 90 and 81 E0 both decode to ≒, which encodes to the second.
    "sjis": lambda text: text.replace("背景: ", "背景: ≒").encode("cp932").replace(b"\x81\xe0", b"\x87\x90"),
}


def rewrite(path, old, new):
    """What an agent's edit tool does."""
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new, 1).encode())


def append(path, text):
    with path.open("ab") as file:
        file.write(text.encode())
