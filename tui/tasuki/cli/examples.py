"""The examples in `--help`. The tests run them, in this order, on the demo."""

from tasuki.base.messages import t

EXAMPLES = {
    "": ["demo", "", "notes/handoff.md", "list"],
    "list": ["list", "list --all --json docs/project.md"],
    "search": ["search webhook"],
    "show": ["show webhook"],
    "source": ["source webhook"],
    "evidence": ["evidence", "evidence webhook --json"],
    "add": ['add "Rotate the API key" --background "It is a year old" --next "after 12/1, rotate it"'],
    "snooze": ["snooze Rotate --until 2w"],
    "set": ['set Rotate next "Rotate it in both regions"', "set Rotate due 3w"],
    "done": ['done Rotate --note "Rotated in both regions"'],
    "reopen": ["reopen Rotate"],
    "promote": ["promote CDN --to adr", "promote webhook --to docs/project.md --dry-run"],
    "compact": ["compact --dry-run", "compact"],
    "restore": ["restore CDN"],
    "changes": ["changes", "changes --since 3d --json"],
    "undo": ["undo", "undo --any"],
    "case": [
        'case start launch --next "Draft the post"',
        'case gate launch approval "the draft"',
        "case list",
    ],
    "resume": ["resume launch"],
    "review": ["review --json"],
    "beat": ["beat backup"],
    "brief": ["brief"],
    "lessons": ["lessons audit", 'lessons test "git push --force"'],
    "library": ["library --write --dry-run"],
    "retro": ["retro --last 10"],
    "connect": ["connect claude --dry-run"],
}


def examples_for(command: str) -> str | None:
    lines = [f"  tasuki {arguments}".rstrip() for arguments in EXAMPLES.get(command, ())]
    # click does not refill a paragraph that starts with a backspace.
    return "\n".join(["\b", t("cli.examples"), *lines]) if lines else None
