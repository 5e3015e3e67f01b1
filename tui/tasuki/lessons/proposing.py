"""A first guess at a lesson's wiring, from what its text names. The person corrects it in the form."""

import re

from tasuki.base.messages import t_in
from tasuki.base.patterns import lazy
from tasuki.base.text import language_of
from tasuki.lessons.wires import TABLE, Wiring, as_match, likely_wire

_WITH_SUBCOMMANDS = (
    "git|gh|npm|pnpm|yarn|bun|npx|pip|uv|poetry|cargo|docker|kubectl|helm|terraform|aws|gcloud|az|rails|alembic"
    "|prisma|vercel|wrangler|supabase|firebase|brew|systemctl"
)
_ALONE = "rm|psql|mysql|rsync|scp|ssh|curl|pytest|pg_dump|pg_restore|crontab|chmod|sed"
_WORD = r"(?<![A-Za-z0-9_./-])"
_FLAGS = r"(?: --?[A-Za-z][A-Za-z-]*){0,2}"
_KNOWN_COMMAND = lazy(
    rf"{_WORD}(?:(?:{_WITH_SUBCOMMANDS})(?: (?:compose|run))? (?!(?:is|was|and|or|to|in|on|for|the|has)\b)"
    rf"[a-z][a-z0-9:-]+|(?:{_ALONE})(?![A-Za-z0-9_./-])){_FLAGS}"
)
_QUOTED_COMMAND = lazy(rf"(?<=`)(?:[a-z][a-z0-9_-]* [a-z][a-z0-9:-]+|\./[\w./-]+){_FLAGS}(?=[ `])")
_PATH = lazy(
    rf"{_WORD}(?:\.env[.a-z]*[a-z]|\.env|Dockerfile|Makefile|(?:[\w.*-]+/)+(?![\w.*-])|(?:[\w.*-]+/)*[\w*-][\w.*-]*\."
    r"(?:py|[jt]sx?|rb|go|rs|java|kt|swift|php|sql|sh|tf|ya?ml|toml|json|ini|conf|lock|css|html|md)\b)",
    re.ASCII,
)
_PRODUCT = lazy(r"(?:Node|Next|Nuxt|Vue|React|Three)\.js")
_SCENE = lazy(
    r"[^\s。、:：*-][^。、:：\n]{2,38}?(?:(?<![名以手午日間年月])前(?=に|は)|(?:とき|[るたの]時|際)(?=[はに、]))"
    r"|\b(?:[Bb]efore|[Ww]hen(?:ever)?) [a-zI](?:[^,.;:\n]|\.(?=\w)){3,60}(?=[,.;:\n]|$)"
)
_KEYWORD = lazy(r"[A-Za-z][A-Za-z0-9_-]+|[ァ-ヶー]{3,}|[一-龠]{2,}")
_ANY_LESSON = lazy("失敗|エラー|問題|注意|確認|必要|場合|禁止|回目|発生|原因|対応")
_SAYS_LITTLE = lazy(
    r"(?i:the|and|for|with|not|don|use|never|always|before|after|when|again|from|fail\w*|errors?)|[A-Za-z][a-z]"
)
_MOST = 2


def proposed_wiring(title: str, text: str) -> Wiring:
    """A command that it names comes first, then a file, then the words of its title."""
    whole = f"{title}\n{text[:4000]}"
    scene = found[0].replace("`", "") if (found := _SCENE().search(whole)) else ""
    commands = sorted(
        [*_KNOWN_COMMAND().finditer(whole), *_QUOTED_COMMAND().finditer(whole)], key=re.Match.start
    )
    paths = [
        path for path in _PATH().findall(re.sub(r"https?://\S+", "", whole)) if not _PRODUCT().fullmatch(path)
    ]
    words = [
        word
        for word in _KEYWORD().findall(_ANY_LESSON().sub(" ", title))
        if not _SAYS_LITTLE().fullmatch(word)
    ]
    named = {
        # A later command is as likely to be the right way as the wrong one.
        "before-command": [command[0] for command in commands[:1]],
        "before-edit": [f"{path}**" if path.endswith("/") else path for path in dict.fromkeys(paths)][:_MOST],
        "prompt": [" ".join(words[:_MOST])],
    }
    likely = likely_wire(scene)
    if likely and not TABLE[likely].needs_match:
        return Wiring(scene, likely)
    wire = next((wire for wire in (likely, *named) if any(named.get(wire, ()))), "")
    if not wire:
        return Wiring(scene)
    language, subject = language_of(whole), named[wire][0]
    if wire == "before-command":
        scene = scene or t_in(language, "written.trigger_command", subject=subject)
    elif wire == "before-edit":
        scene = scene or t_in(language, "written.trigger_edit", subject=subject)
    return Wiring(
        scene or t_in(language, "written.trigger_prompt", subject=subject), wire, as_match(named[wire])
    )
