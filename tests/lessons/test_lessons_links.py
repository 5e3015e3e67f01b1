"""Links to a lesson follow it when it moves."""

from lesson_files import note, shelf  # noqa: F401

# ruff: noqa: F811


def test_links_of_every_form_follow_and_undo_brings_them_back(shelf):
    vault = shelf.folder
    shelf.add("順")
    pairs = [
        ("[a](../memory/feedback_順.md#why)", "[a](../memory/knowledge/feedback_順.md#why)"),
        ("[a](../memory/feedback_%E9%A0%86.md)", "[a](../memory/knowledge/feedback_%E9%A0%86.md)"),
        ("[a]: /memory/feedback_順.md", "[a]: /memory/knowledge/feedback_順.md"),
        ("[[memory/feedback_順|a]]", "[[memory/knowledge/feedback_順|a]]"),
        *[
            (same, same)
            for same in (
                "作業の前に読むこと。",
                "[[feedback_順]]",
                "`[a](../memory/feedback_順.md)`",
                "[b](feedback_順.md)",
            )
        ],
    ]
    old, new = ("\r\n\r\n".join(side).encode("cp932") for side in zip(*pairs, strict=True))
    vault.write("docs/guide.md", old)
    vault.write("memory/MEMORY.md", "- [A](feedback_順.md) — a\n- [B](b.md), as [A](feedback_順.md)\n")
    before = vault.files()
    vault.ok("lessons", "move", "順", "--to", "knowledge")
    assert vault.files()["docs/guide.md"] == new
    assert vault.files()["memory/MEMORY.md"].decode() == "- [B](b.md), as [A](knowledge/feedback_順.md)\n"
    vault.ok("undo")
    assert vault.files() == before


def test_what_must_keep_its_bytes_does_not_stop_the_move(shelf):
    vault, link = shelf.folder, "[a](/memory/feedback_a.md)\n"
    shelf.add("a")
    kept = ("docs/locked.md", "memory/concepts/rule.md", "memory/handoff/earlier/main/001.md")
    paths = [vault.write(name, link) for name in kept]
    paths[0].chmod(0o444)
    result = vault.ok("lessons", "move", "feedback_a", "--to", "knowledge")
    assert "remain in docs/locked.md, memory/concepts/rule.md." in result.err
    assert [path.read_text() for path in paths] == [link] * 3


def test_notes_left_in_auto_memory_still_find_a_shared_lesson(shelf):
    vault = shelf.folder
    vault.write(shelf.auto_memory / "push.md", note("Local"))
    plan = vault.write(shelf.auto_memory / "project_plan.md", "[[push]] [a](push.md)")
    vault.ok("lessons", "move", "Local", "--to", "repository")
    wiki, link = plan.read_text().removesuffix(")").split(" [a](")
    assert wiki == "[[feedback_push]]"
    assert (plan.parent / link).samefile(vault.root / "memory/feedback_push.md")


def test_links_in_a_document_that_cannot_be_decoded_are_reported(shelf):
    vault = shelf.folder
    vault.write("memory/feedback_push.md", note("Local"))
    broken = vault.write("docs/broken.md", data := b"caf\xe9 [a](../memory/feedback_push.md)\n")
    vault.write("docs/unrelated.md", b"caf\xe9 au lait\n")
    assert "remain in docs/broken.md." in vault.ok("lessons", "move", "Local", "--to", "knowledge").err
    assert broken.read_bytes() == data
