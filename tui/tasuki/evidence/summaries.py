"""What is kept of a commit: its files, and what its message says. Secrets are masked first."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.digests import sha256_hex
from tasuki.base.passwords import mask_passwords
from tasuki.base.patterns import lazy
from tasuki.base.secrets import mask
from tasuki.base.text import one_line, printable
from tasuki.evidence.task_numbers import cited_numbers, numbers_in_message
from tasuki.evidence.text_caches import text_cache
from tasuki.evidence.words import is_asian, words_in

RAW_OPTIONS = ("--raw", "--no-abbrev", "--root", "-z", "--encoding=UTF-8", "--format=%H%x00%B")
_LONGEST_MESSAGE = 8000
_LONGEST_SUBJECT = 200
_MOST_FILES_WITH_WORDS = 500
DOCUMENTS = (".md", ".mdx", ".txt", ".rst")
_TRAILER = lazy(r"^(?:[\w-]+-by:|\W*generated with).*", re.IGNORECASE | re.MULTILINE)
_TYPE = lazy(r"^\w+(?=[(:])")
_PULL_REQUEST = lazy(
    r"\A(?:Merge pull request #|Merged? PR #?|Pull request #"
    r"|.*\((?:pull request |PR )?[#!](?=\d+\)\s*$))(\d+)"
    r"|^See merge request \S*!(\d+)",
    re.MULTILINE,
)
_BRANCH = lazy(
    r"Merge (?:pull request #\d+ from [^/\s]+/(\S+)|remote-tracking branch '[^/']+/([^']+)'"
    r"|branch '([^']+)'(?! of )|(?!pull |branch |remote-)([^\s']+) into )|Merged in (\S+)"
)
_CLOSES = lazy(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? (#\d+|[a-z]+-\d[\d.]*)", re.IGNORECASE)
_REVERTS = lazy(r"This reverts commit ([0-9a-f]{40,64})|^Reverts \S*(#\d+)", re.MULTILINE)
_words_of_path = text_cache(words_in)


class ChangedFile(NamedTuple):
    status: str
    """A, D, M, R or T, as git has it."""
    path: str
    old_path: str = ""
    blob: str = ""
    """The start of its content's id, if the commit added it."""


class CommitSummary(NamedTuple):
    subject: str
    files: list[ChangedFile]
    fingerprint: str
    """The same for two commits that leave the same files with the same contents."""
    lines: list[list[str]]
    """The words of each line of the message. The first is the subject."""
    words: list[str]
    """Of the whole message and of the paths."""
    is_asian: bool
    changes_only_documents: bool
    subject_numbers: list[str]
    numbers: list[str]
    closes: list[str]
    merges: list[str]
    """The pull request, as `#140`, and the branch that the message says were merged."""
    reverts: list[str]


def read_summaries(output: bytes) -> Iterator[tuple[str, CommitSummary]]:
    """From `git log` with `RAW_OPTIONS`. Read by position, since a message may look like anything."""
    fields = output.decode(errors="replace").split("\0")
    at = 0
    while at + 1 < len(fields):
        commit, message = fields[at].strip(), fields[at + 1]
        files, fingerprint, at = read_files(fields, at + 2)
        yield commit, _summary(message, files, fingerprint)


def read_files(fields: list[str], at: int) -> tuple[list[ChangedFile], str, int]:
    """The lines of a raw diff that start at `at`, their fingerprint, and where they end."""
    files, results = [], set()
    while at + 1 < len(fields) and fields[at].startswith((":", "\n:")):
        *_, blob, status = fields[at].split()
        count = 2 if status[0] == "R" else 1
        names = [normalize("NFC", name) for name in fields[at + 1 : at + 1 + count]]
        files.append(
            ChangedFile("A", names[0], "", blob[:12])
            if status == "A"
            else ChangedFile(status[0], *names[::-1])
        )
        results.add(f"{blob} {names[-1]}")
        at += 1 + count
    return files, sha256_hex("\0".join(sorted(results)).encode())[:16], at


def _summary(message: str, files: list[ChangedFile], fingerprint: str) -> CommitSummary:
    message = _TRAILER().sub("", mask_passwords(mask(message))[:_LONGEST_MESSAGE]).strip()
    subject, *body = message.split("\n")
    paths = (_words_of_path(file.path) for file in files[:_MOST_FILES_WITH_WORDS])
    lines = [words_in(_TYPE().sub("", subject)), *filter(None, map(words_in, body))]
    said = words_in(subject).union(*lines)
    merges = [f"#{match[1] or match[2]}" for match in _PULL_REQUEST().finditer(message)]
    if branch := _BRANCH().match(subject):
        merges.append(normalize("NFC", branch[branch.lastindex or 0]))
    return CommitSummary(
        subject=printable(one_line(subject))[:_LONGEST_SUBJECT],
        files=files,
        fingerprint=fingerprint,
        lines=list(map(sorted, lines)),
        words=sorted(said.union(*paths)),
        is_asian=any(map(is_asian, said)),
        changes_only_documents=bool(files) and all(one.path.lower().endswith(DOCUMENTS) for one in files),
        subject_numbers=sorted(numbers_in_message(subject)),
        numbers=sorted(numbers_in_message(message)),
        closes=sorted(cited_numbers(" ".join(_CLOSES().findall(message)).upper())),
        merges=merges,
        reverts=[commit or request for commit, request in _REVERTS().findall(message)],
    )
