"""A shell script as its simple commands. Nothing is expanded, and nothing is run."""

import re
from typing import NamedTuple

_HEREDOC = r"""(?s)(?<!<)<<-?[ \t]*+["'\\]?(\w++)["']?([^\n]*+)\n(.*?\n)??[ \t]*\1(?=\n|\Z)"""
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'|\\."""
_TOKEN = rf"""(?s)#[^\n]*+|(\|\||&&|[;|&()`\n])|((?:{_QUOTED}|>&|[^\s;|&()`])++)"""
_LEADS = {"sudo", "env", "time", "command", "exec", "nohup", "then", "do", "else", "if", "!", "{"}


class ShellCommand(NamedTuple):
    words: list[str]
    """Without their quotes."""
    heredocs: list[str]
    piped: bool
    """Whether its output goes to another command."""

    @property
    def called(self) -> list[str]:
        """The program, without its folder, and its arguments."""
        for at, word in enumerate(self.words):
            if word not in _LEADS and "=" not in word:
                return [word.rpartition("/")[2], *self.words[at + 1 :]]
        return [""]


def simple_commands(script: str) -> list[ShellCommand]:
    bodies: list[str] = []

    def set_aside(heredoc: re.Match[str]) -> str:
        bodies.append(heredoc[3] or "")
        return f" \0 {heredoc[2]}"

    script = script.replace("\0", "")
    if "<<" in script:
        script = re.sub(_HEREDOC, set_aside, script)
    commands: list[ShellCommand] = []
    words: list[str] = []
    heredocs: list[str] = []
    for operator, word in re.findall(_TOKEN, script.replace("\\\n", " ") + "\n"):
        if "\0" in word:
            heredocs += [bodies.pop(0) for _ in range(word.count("\0"))]
        if word and word != "\0":
            words.append(_unquoted(word))
        elif operator and (words or heredocs):
            commands.append(ShellCommand(words, heredocs, operator == "|"))
            words, heredocs = [], []
    return commands


def _unquoted(word: str) -> str:
    if not any(mark in word for mark in "\"'\\"):
        return word
    return re.sub(f"(?s){_QUOTED}", lambda part: part[0][1:] if part[0][0] == "\\" else part[0][1:-1], word)
