"""The command that starts the MCP server, in a form that a teammate without tasuki can run too."""

import os

# A client reports a server that exits, even with 0, but not one that has no tools. Claude Code expands
# `${…}` itself, so sed finds the id. It is started for each line, since it would hold back its output.
_SCRIPT = " ".join(
    r"""
    command -v "$1" >/dev/null && exec "$@";
    while read -r line; do
      case $line in
        *initialize*) reply='"result":{"protocolVersion":"2025-06-18","capabilities":{},
          "serverInfo":{"name":"tasuki is not installed","version":"0"}}';;
        *tools/list*) reply='"result":{"tools":[]}';;
        *) reply='"error":{"code":-32601,"message":"tasuki is not installed"}';;
      esac;
      printf '%s\n' "$line" | command -p sed -En 's/.*"id":([^,}]+).*/{"jsonrpc":"2.0","id":\1,'"$reply}/p";
    done
    """.split()  # noqa: SIM905
)
_GUARD = ["sh", "-c", _SCRIPT, "sh"]


def server_command(words: list[str], *, is_shared: bool) -> list[str]:
    return [*(_GUARD if is_shared and os.name == "posix" else ()), *words, "mcp"]


def unguarded(words: list[str]) -> list[str]:
    return words[len(_GUARD) :] if words[: len(_GUARD)] == _GUARD else words
