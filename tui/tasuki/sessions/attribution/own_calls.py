"""Calls of tasuki itself, from a shell or over MCP."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, NamedTuple

from tasuki.base.json_values import as_text, parse_object
from tasuki.base.patterns import lazy
from tasuki.base.shell_writes import folder_at, path_in, without_heredocs
from tasuki.base.verbs import commands_that
from tasuki.clients.transcript import TranscriptStep

if TYPE_CHECKING:
    from tasuki.sessions.attribution.marks import Effect

_CREATING = commands_that("creates")
_CHANGING = commands_that("changes")
_PROGRAM = lazy(
    r"(?:^|[;&|(]|\b(?:do|then)\s)[ \t]*+(?:\w+=\S*+[ \t]+)*+"
    r"(?:(?:\S*/)?(?:env|uvx|(?:uv|pipx|poetry) run|python[\d.]* -m)[ \t]+(?:\w+=\S*+[ \t]+)*+)?"
    r"(?:[^\s;&|(]*/)?tasuki(?=[ \t])",
    re.MULTILINE,
)
_ID_FIELD = lazy(r'"id":\s*"([^"]+)"')
_ID_AFTER_MESSAGE = lazy(r"  \((.+)\)$", re.MULTILINE)
_ID_ANYWHERE = lazy(r"(?<![\w-])(?:[0-9a-f]{6}(?:-\d+)?(?![\w-])|\d{8}_[^\s\"(),]+)")


class OwnCall(NamedTuple):
    place: str
    """The file that it named, else the folder that it ran in."""
    verb: str
    arguments: list[str]


def own_calls(call: TranscriptStep) -> list[OwnCall]:
    """The invocations in one tool call, those that only read included."""
    if call.tool == "shell":
        return list(_from_shell(call)) if "tasuki" in call.text else []
    server, _, tool = call.tool.rpartition("__")
    if not (server.startswith("mcp__") and "tasuki" in server):
        return []
    given = parse_object(call.text)
    names = re.split(r"[\W_]+", f"{tool} {as_text(given.get('action'))}")
    verb = next((name for name in names if name in _CREATING | _CHANGING and not given.get("dry_run")), "")
    arguments = [as_text(given.get(key)) for key in ("title", "name", "id") if given.get(key)]
    return [OwnCall(os.path.normpath(os.path.join(call.cwd, as_text(given.get("file")))), verb, arguments)]


def _from_shell(call: TranscriptStep) -> Iterator[OwnCall]:
    script = without_heredocs(call.text).replace("\\\n", " ")
    starts = list(_PROGRAM().finditer(script))
    for program, end in zip(starts, [*(found.start() for found in starts[1:]), len(script)], strict=False):
        given = _words_of(script[program.end() : end])
        folder, file, plain = folder_at(script, program.start(), call.cwd), "", []
        for previous, word in pairwise(["", *given]):
            if previous == "-C":
                folder = path_in(word, folder, script)
            elif previous == "--file" or word.startswith("--file="):
                file = word.removeprefix("--file=")
            elif not word.startswith("-") and (not previous.startswith("--") or _is_flag(previous)):
                plain.append(word)
        verb, *arguments = (plain[1:] if plain[:1] == ["case"] else plain) or [""]
        only_looks = {"--dry-run", "--help"} & set(given)
        yield OwnCall(path_in(file, folder, script), "" if only_looks else verb, arguments)


def _is_flag(option: str) -> bool:
    return option in ("--", "--json") or "=" in option


def _words_of(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True, punctuation_chars=";&|<>()\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t", True, ""
    found: list[str] = []
    with suppress(ValueError):  # An unclosed quotation: the words before it still count.
        found.extend(takewhile(lambda word: not word or word.strip(";&|<>()\n"), lexer))
    return found


def writes(own: OwnCall) -> bool:
    return own.verb in _CREATING | _CHANGING


def records_anything(own: OwnCall) -> bool:
    return writes(own) or " ".join([own.verb, *own.arguments[:1]]) in commands_that("records")


def effect_of_own(call: TranscriptStep, place: str) -> "Effect":
    """An entry counts as added for certain only if tasuki answered with its id."""
    # Late: it loads the Markdown reader, and the hook after `tasuki list` has no use for that.
    from tasuki.sessions.attribution.marks import Effect, mark

    every = own_calls(call)
    here = [own for own in every if own.place == place and writes(own)]
    printed = _ID_FIELD().findall(call.output) + _ID_AFTER_MESSAGE().findall(call.output)
    if call.tool != "shell":
        printed = (printed or _ID_ANYWHERE().findall(call.output))[:1]
    # Beside other invocations, an id in the output may be theirs: the title has to agree too.
    alone = len(every) == 1
    ids = [mark(name, "id") for name in printed]
    titles = [mark(own.arguments[0], "title") for own in here if own.verb in _CREATING and own.arguments]
    changed = [
        mark(argument, kind)
        for own in here
        if own.verb in _CHANGING
        for argument in own.arguments
        for kind in ("id", "title")
    ]
    if not any(own.verb in _CREATING for own in here):
        return Effect({}, [], changed + (ids if alone else []), {}, True)
    if ids:
        return Effect({name: [] if alone else titles for name in ids}, [], changed, {}, True)
    refused = re.search("^tasuki: |^Usage: |not found", call.output, re.MULTILINE)
    return Effect({} if refused else {title: [] for title in titles}, [], changed, {}, False)
