"""Whether a `match` fits a command, a path, a prompt or a skill. It never becomes a regular expression."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from unicodedata import normalize

from tasuki.base.shell_words import ShellCommand, simple_commands
from tasuki.base.text import fold
from tasuki.lessons.wires import split_exempt

_PRINTERS = {"echo", "printf", "cat", "tee"}
_QUOTERS = {"grep", "rg", "ag", "gh", "apply_patch"}
_GIT_QUOTERS = {"commit", "log", "grep", "tag", "stash", "notes"}
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "ment", "ments")
_NOT_LITERAL = dict.fromkeys(map(ord, "*?/.\\\"'`;&|()"), " ")
_DEEPEST = 3


def lesson_matcher(wire: str, subject: str) -> Callable[[list[str]], bool]:
    """A test of a lesson's whole match, with the forms that it exempts."""
    fits = matcher(wire, subject)

    def test(patterns: list[str]) -> bool:
        wanted, exempt = split_exempt(wire, patterns)
        if not any(map(fits, wanted)):
            return False
        if wire != "before-command":
            return not any(map(fits, exempt))
        # The correct form does not excuse a wrong one in the same script.
        commands = _commands_run(subject)
        for pattern in exempt:
            while places := _places_of(pattern, commands):
                commands = [command for at, command in enumerate(commands) if at not in places]
        return any(_places_of(pattern, commands) for pattern in wanted)

    return test


def matcher(wire: str, subject: str) -> Callable[[str], bool]:
    """A test of patterns against one subject."""
    folded = fold(subject)
    if wire == "before-edit":
        return lambda pattern: (" " in pattern or _may_fit(pattern, folded)) and _fits_path(pattern, folded)
    if wire == "skill":
        names = (folded, folded.rpartition(":")[2])
        return lambda pattern: any(glob(fold(pattern).lstrip("/$"), name) for name in names)
    if wire == "prompt":
        return lambda pattern: all(_says(folded, word) for word in fold(pattern).split())
    return lambda pattern: _may_fit(pattern, folded) and bool(_places_of(pattern, _commands_run(subject)))


def _may_fit(pattern: str, folded: str) -> bool:
    """False for most patterns, at the cost of a few searches for their literal parts."""
    words = fold(pattern).partition("{")[0].translate(_NOT_LITERAL).split()
    return all(word in folded for word in words if word[0] != "-" or word.startswith("--"))


def glob(pattern: str, text: str) -> bool:
    """`*` is any run of characters and `?` any one; `{a,b}` is either. Brackets are themselves."""
    return any(_glob(one, text) for one in _expanded(pattern))


def _expanded(pattern: str, groups: int = 3) -> list[str]:
    before, _, rest = pattern.partition("{")
    choices, closed, after = rest.partition("}")
    if not (closed and "," in choices and groups):
        return [pattern]
    tails = _expanded(after, groups - 1)
    return [before + choice + tail for choice in choices.split(",")[:16] for tail in tails]


def _glob(pattern: str, text: str) -> bool:
    if "*" not in pattern:
        return len(pattern) == len(text) and _lies_at(pattern, text, 0)
    first, *middle, last = pattern.split("*")
    position, end = len(first), len(text) - len(last)
    if end < position or not (_lies_at(first, text, 0) and _lies_at(last, text, end)):
        return False
    for piece in middle:
        places = range(position, end - len(piece) + 1)
        at = (
            next((at for at in places if _lies_at(piece, text, at)), -1)
            if "?" in piece
            else text.find(piece, position, end)
        )
        if at < 0:
            return False
        position = at + len(piece)
    return True


def _lies_at(piece: str, text: str, at: int) -> bool:
    if "?" not in piece:
        return text.startswith(piece, at)
    there = text[at : at + len(piece)]
    return len(there) == len(piece) and all(a in ("?", b) for a, b in zip(piece, there, strict=True))


def _is_glob(word: str) -> bool:
    return "*" in word or "?" in word or "{" in word


def _holds_word(text: str, word: str, joiners: str = "", endings: tuple[str, ...] = ("",)) -> bool:
    """Japanese has no spaces, so only Latin letters and digits run on into a longer word."""

    def runs_on(character: str) -> bool:
        return bool(character) and character.isascii() and (character.isalnum() or character in joiners)

    at = text.find(word)
    while at >= 0:
        end = at + len(word)
        if not (runs_on(word[0]) and runs_on(text[max(at - 1, 0) : at])):
            stops = (end + len(ending) for ending in endings if text.startswith(ending, end))
            if not runs_on(word[-1]) or any(not runs_on(text[stop : stop + 1]) for stop in stops):
                return True
        at = text.find(word, at + 1)
    return False


def _says(prompt: str, word: str) -> bool:
    return glob(f"*{word}*", prompt) if _is_glob(word) else _holds_word(prompt, word, endings=_ENDINGS)


def _fits_path(pattern: str, path: str) -> bool:
    """As in .gitignore: a pattern fits at any depth, and a folder stands for all that is in it."""
    pattern = fold(pattern).replace("\\", "/")
    words = pattern.split()
    if len(words) > 1 and all(map(_is_glob, words)):
        return any(_fits_path(word, path) for word in words)
    if not _is_glob(pattern) and "/" not in pattern and "." not in pattern:
        return _holds_word(path, pattern)
    name = pattern.removeprefix("./").strip("/").replace("**/", "{,*/}").replace("**", "*")
    starts = [0]
    if not pattern.startswith(("/", "./")):
        starts += [at + 1 for at, character in enumerate(path) if character == "/"]
    tails = [path[start:].lstrip("/") for start in starts]
    if "/" not in pattern:
        return any(glob(name, tail.partition("/")[0]) for tail in tails)
    return any(glob(name, tail) or glob(f"{name}/*", tail) for tail in tails)


def _places_of(pattern: str, commands: list[list[str]]) -> list[int]:
    """The commands that it fits. Each part of `curl * | sh` must fit a later one than the part before."""
    remaining, places = enumerate(commands), []
    for part in simple_commands(normalize("NFKC", pattern).replace("#", "\\#")):
        place = next((at for at, command in remaining if _fits_command(part.words, command)), None)
        if place is None:
            return []
        places.append(place)
    return places


@lru_cache(maxsize=2)
def _commands_run(script: str) -> list[list[str]]:
    return list(_commands_in(normalize("NFKC", script), _DEEPEST))


def _commands_in(script: str, depth: int) -> Iterator[list[str]]:
    """Also those in a quoted argument or a here-document, as for `ssh`, `sh -c` or `psql`."""
    for command in simple_commands(script):
        if command.called[:2] == ["tasuki", "lessons"]:
            continue
        if command.called[0] in ("echo", "printf") and not command.piped:
            yield [command.called[0], *_redirections(command.words)]
            continue
        # A quoted phrase keeps its place, as a word that no literal fits. Its own words come next.
        yield ["\0" if " " in word else word for word in command.words]
        if depth and not _only_quotes(command):
            for text in (*(word for word in command.words if " " in word), *command.heredocs):
                yield from _commands_in(text, depth - 1)


def _redirections(words: list[str]) -> list[str]:
    return next((words[at:] for at, word in enumerate(words) if word.startswith(">")), [])


def _only_quotes(command: ShellCommand) -> bool:
    """A command that is printed, searched for or named in a message is not being run."""
    program, *arguments = command.called
    if program in _PRINTERS:
        return not command.piped
    if program == "git":
        return not _GIT_QUOTERS.isdisjoint(arguments[:5])
    return program in _QUOTERS or program == "tasuki"


def _fits_command(pattern: list[str], words: list[str]) -> bool:
    """Options may stand anywhere after the program. Between the other words only options may come."""
    pattern = [word for part in pattern for word in part.split()]
    options = [word for word in pattern if word.startswith("-")]
    plain = [fold(word) for word in pattern if not word.startswith("-")]
    folded = [fold(word) for word in words]
    if _is_glob(whole := fold(" ".join(pattern))):
        tails = (" ".join(folded[at:]) for at in range(min(len(folded), 8)))
        if any(glob(whole, tail) or glob(f"{whole} *", tail) for tail in tails):
            return True
    return all(_has_option(option, words) for option in options) and _in_sequence(plain, folded)


def _has_option(option: str, words: list[str]) -> bool:
    if any(glob(option, word) or glob(option, word.partition("=")[0]) for word in words):
        return True
    # `-rf` is also `-fr` and `-r -f`.
    letters = {letter for word in words if _is_cluster(word) for letter in word[1:]}
    return _is_cluster(option) and letters.issuperset(option[1:])


def _is_cluster(word: str) -> bool:
    return word.startswith("-") and len(word) <= 5 and word[1:].isalpha()


def _in_sequence(plain: list[str], words: list[str]) -> bool:
    places = set(range(len(words) + 1))
    for wanted in plain:
        if wanted == "*":
            places = set(range(min(places), len(words) + 1))
            continue
        for at, word in enumerate(words):
            if at in places and word.startswith("-"):
                places |= {at + 1, at + 2}  # The option may have a value.
        places = {at + 1 for at in places if at < len(words) and _fits_word(wanted, words[at])}
        if not places:
            return False
    return True


def _fits_word(wanted: str, word: str) -> bool:
    if _is_glob(wanted):
        return glob(wanted, word) or glob(wanted, word.rpartition("/")[2])
    return _holds_word(word, wanted, "-_") if any(map(str.isalnum, wanted)) else wanted == word
