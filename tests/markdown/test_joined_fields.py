"""Fields that a formatter has joined into one paragraph."""

import re
import textwrap

import pytest

ENGLISH = (
    "Status: In progress",
    "Next step: send the quote",
    "Human gate: legal sign-off",
    "Updated: 2026-11-12 09:30",
)
JAPANESE = ("状態: 進行中", "次の一手: 見積書を送る", "人間ゲート: 部長の確認", "最終更新: 2026-11-12 09:30")
JOINS = {
    "spaces": " ".join,
    "slashes": " / ".join,
    "breaks": "<br>".join,
    "bold": lambda lines: " ".join(re.sub(r"^(.+?):", r"**\1**:", line) for line in lines),
    "bold with colon": lambda lines: " ".join(re.sub(r"^(.+?:)", r"**\1**", line) for line in lines),
    "in pairs": lambda lines: "{} {}\n{} {}".format(*lines),
    "one bullet": lambda lines: "- " + " ".join(lines),
    "indented": lambda lines: "- " + "\n  ".join(lines),
    "after prose": lambda lines: "A note. " + " ".join(lines),
}
BODIES = [(lines, join(lines)) for lines in (ENGLISH, JAPANESE) for join in JOINS.values()]
BODIES += [(JAPANESE, "".join(JAPANESE)), (JAPANESE, "".join(JAPANESE).replace(": ", "："))]
BODIES += [
    (JAPANESE, " ".join(JAPANESE).replace(label, f"{label[:2]}\n{label[2:]}"))
    for label in ("人間ゲート", "次の一手")
]
WRAPPED = {textwrap.fill(" ".join(ENGLISH), width, break_on_hyphens=False) for width in range(20, 100)}
WRAPPED |= {"- " + body.replace("\n", "\n  ") for body in WRAPPED}
CODE = (JAPANESE[0], "次の一手: 直す `a.md`", *JAPANESE[2:])
BODIES += [(CODE, "".join(CODE))]
BODIES += [(ENGLISH, body) for body in sorted(WRAPPED)]


def read(folder):
    [record] = folder.json("case", "list")
    return (
        record["state"],
        " ".join(record["next"].split()),
        record["gate"] and " ".join(record["gate"].split()),
    )


@pytest.mark.parametrize(("lines", "body"), BODIES)
def test_a_joined_case_is_read_and_rewritten_field_by_field(empty, lines, body):
    empty.write(empty.ledger, f"## 20261112_quote\n\n{body}\n\nA remark.\n")
    step, gate = (line.partition(": ")[2] for line in lines[1:3])
    assert read(empty) == ("active", step, gate)
    assert empty.run("case", "next", "quote", "x").code == empty.run("done", "quote").code == 1
    empty.ok("case", "gate", "quote", "send", "mail")
    assert read(empty)[:2] == ("waiting", step) and "mail" in read(empty)[2]
    empty.ok("case", "pass", "quote", "--next", "file\nit")
    assert read(empty) == ("active", "file it", None)
    text = empty.read(empty.ledger)
    # One date is the update, and one says when the gate was passed.
    assert text.endswith("\n\nA remark.\n") and text.count("2026-") == 2 and "09:30" not in text


def test_text_that_would_become_a_field_of_a_joined_case_is_refused(empty):
    text = "## 20261112_見積\n" + " ".join(JAPANESE).replace("部長の確認", "（未到達）") + " 追記です\n"
    empty.write(empty.ledger, text)
    assert "own line" in empty.run("case", "next", "見積", "書く 人間ゲート: 欄").err
    empty.ok("case", "next", "見積", "書く")
    assert empty.read(empty.ledger) == text.replace("見積書を送る", "書く").replace(
        "12 09:30", "16 10:00 JST"
    )


@pytest.mark.parametrize("gap", [" ", ""])
def test_a_joined_memory_entry(empty, gap):
    fields = ["種別: 失敗学習", "背景: 状態: 不明のまま落ちた", "次アクション: 直す", "昇格先候補: ADR"]
    empty.write(empty.memory, f"## 2026-11-10 09:00 - 障害\n\n{gap.join(fields)}\n")
    empty.ok("snooze", "障害", "--until", "2026-12-01")
    record = empty.json("show", "障害")
    assert [record[key] for key in ("kind", "background", "next", "promote_to")] == [
        field.partition(": ")[2] for field in fields
    ]


@pytest.mark.parametrize(
    "step",
    ["check status: 500", "記事の更新: 表を直す", "add a Kind: column", "「人間ゲート: 」を書く"],
)
def test_a_label_in_prose_is_prose(empty, step):
    empty.write(empty.ledger, f"## 20261112_quote\n状態: 進行中\n次の一手: {step}\n")
    assert read(empty) == ("active", step, None)
