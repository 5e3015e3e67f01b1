"""What a heading or a label says about the list under it."""

import re
from functools import lru_cache
from typing import Final, Literal

from tasuki.base.patterns import lazy
from tasuki.markdown import vocabulary as words
from tasuki.markdown.status import DONE, OPEN, plain

Group = Literal["open", "done", "work", "log", "guide", "reference"]

WORK: Final = "work"
"""Such as "Tasks" or "High priority": open, unless it stands in a record of what was done."""
LOG: Final = "log"
GUIDE: Final = "guide"
REFERENCE: Final = "reference"

_NOT_OF_THE_PHRASE = lazy(r"は(?:以下|次の).*| ")
_STATE_SIGN = lazy(f"[{words.OPEN_HEADING_SIGNS}📋]")
_NUMBERING = lazy(r"(?:[\W\d_]|(?<=\d)[a-z](?=[.)])|[a-z][.)] )*")
_CLAUSE_BREAK = lazy(r"[(:\[【→]| [-–—]+ |[–—]")
_PART_BREAK = lazy(r"[/・&、,+]| and |および|(?<=[一-龥ァ-ー])と(?=[一-龥ァ-ー])")
_WORD = lazy(r"\w+(?:['.]\w+)*")
_PARTICLE = lazy("[をがは]")
_HANDED_ON = lazy(words.JA_HANDED_ON)
_RANKED = lazy(words.JA_RANKED)
_STANDING_RULE = lazy(words.STANDING_RULE)
_GUIDE = lazy(words.GUIDE_PATTERN)
_CRITERIA = lazy(words.CRITERIA)
_LONGEST_PHRASE = 6


@lru_cache(maxsize=4096)
def group_of(title: str) -> Group | None:
    main, *asides = _clauses(title)
    whole = " ".join(main)
    if named := _standing_group(whole):
        return named
    if names_criteria(whole):
        return REFERENCE
    named = _named_group(title, main, asides)
    return None if named in (OPEN, WORK) and _is_doubtful(title, main, asides) else named


def _named_group(title: str, main: list[str], asides: list[list[str]]) -> Group | None:
    if any(map(_names_open_work, main)) or _points_ahead(_without_fillers(main[0]).split()):
        is_mixed = len(main) > 1 and _is_reference(main[0]) and not _names_open_work(main[0])
        return None if is_mixed else OPEN  # Such as "Status and next steps".
    # After "Phase 3:" or in brackets, a lone state such as "pending" is the heading's own.
    if any(_names_open_work(part) and not _is_state(part) for aside in asides for part in aside):
        return None if _is_reference(main[-1]) else OPEN
    if _begins_with(main[0], words.REFERENCE_BEGINNINGS):
        return REFERENCE  # Such as "Completed high-priority fixes".
    if any(map(_names_work, main)) or _ends_in_later_state(title, asides):
        return WORK
    return REFERENCE if _is_reference(main[-1]) else WORK if _has_open_sign(title) else None


def _is_doubtful(title: str, main: list[str], asides: list[list[str]]) -> bool:
    """Whether words of work head what may well be a warning, a report or a rule."""
    if main[0] in words.ALERTS and re.search(r"[:：]\W*\w", title):
        point = " ".join(asides[0])
        return not (
            point.startswith((*words.TASK_VERBS, "before", "must fix")) or group_of(point) in (OPEN, WORK)
        )
    if len(main) > 1 and words.BUGS.intersection(main):
        return not any(_names_open_work(part) or _names_work(part) for part in set(main) - words.BUGS)
    return bool(_STANDING_RULE().search(" ".join(main)))


def names_criteria(phrase: str) -> bool:
    return bool(_CRITERIA().fullmatch(phrase))


def is_only_a_group(title: str) -> bool:
    """Whether a title such as "TODO" names open work and nothing else."""
    phrase = _without_fillers(" ".join(_clauses(title)[0]))
    return phrase in words.OPEN_PHRASES or (len(phrase.split()) < 3 and group_of(phrase) == OPEN)


def is_name_of_list(text: str) -> bool:
    """As 残タスク is, and unlike 「未対応の端末の調査」, which could be a task itself."""
    phrase = " ".join(_clauses(text)[0])
    if phrase in words.OPEN_PHRASES or phrase in words.JA_OPEN_PHRASES:
        return True
    return group_of(text) == OPEN and (phrase in words.OPEN_LABELS or phrase.endswith(words.JA_OPEN_ENDINGS))


def reports_state(title: str) -> bool:
    """Whether a status under this heading is the whole project's, and so no task's."""
    return _without_fillers(_clauses(title)[0][0]) in words.STATE_HEADINGS


def says_not_started(title: str) -> bool:
    """As in 「通知まわり（未実装）」."""
    return any(part in words.NOT_STARTED_STATES for part in _clauses(title)[-1])


def _clauses(title: str) -> list[list[str]]:
    """The heading and its asides, each as the things that it names: `a / b (c)` is [[a, b], [c]]."""
    text = plain(title).replace("’", "'")
    text = text.replace("follow-up", "followup").replace("follow up", "followup")
    numbering = _NUMBERING().match(text)
    assert numbering
    clauses = _CLAUSE_BREAK().split(text[numbering.end() :])[:4]
    return [
        [" ".join(_WORD().findall(part.replace("_", " "))) for part in _PART_BREAK().split(clause)[:6]]
        for clause in clauses
    ]


def _without_fillers(phrase: str) -> str:
    first, _, rest = phrase.partition(" ")
    return _without_fillers(rest) if rest and first in words.FILLERS else phrase


def _standing_group(phrase: str) -> Group | None:
    phrase = _without_fillers(phrase)
    phrase = next((phrase.removeprefix(w) for w in words.DONE_BEFORE if phrase.startswith(w)), phrase)
    if phrase in words.GUIDE_HEADINGS or _GUIDE().fullmatch(phrase):
        return GUIDE
    if phrase in words.LOG_HEADINGS:
        return LOG
    if state := next((state for state in words.DONE_STATES if phrase.startswith(state)), None):
        things = phrase.removeprefix(state).removeprefix("の").removeprefix("した").strip()
        if not things or things in words.FINISHED_THINGS:
            return DONE
    return None


def _is_state(part: str) -> bool:
    if _is_japanese(part):
        return part in words.JA_OPEN_PHRASES or part.endswith("待ち")
    return part in words.OPEN_PHRASES and not part.startswith(("next ", "follow", "action"))


def _is_japanese(part: str) -> bool:
    return max(part, default="") >= "\u3000"


def _names_open_work(part: str) -> bool:
    return _is_open_in_japanese(part) if _is_japanese(part) else _is_open_in_english(part)


def _is_open_in_english(part: str) -> bool:
    phrase = _without_fillers(part)
    if part in words.OPEN_PHRASES or phrase in words.OPEN_PHRASES:
        return True
    if _begins_with(part, words.OPEN_BEGINNINGS) or _begins_with(phrase, words.OPEN_BEGINNINGS):
        return True
    tokens = phrase.split()
    if not tokens or tokens[0] in words.NOT_A_LIST or _begins_with(phrase, words.REFERENCE_BEGINNINGS):
        return False
    if phrase.endswith(words.OPEN_ENDINGS):
        return True
    if _begins_with(phrase, words.QUESTION_BEGINNINGS):
        return any(" ".join(tokens[start:]) in words.OPEN_PHRASES for start in (1, 2))
    if "to" in tokens[:3] and tokens[0] != "what":
        verb, *rest = tokens[tokens.index("to") + 1 :] or [""]
        if verb in words.LOOKING_VERBS and tokens[tokens.index("to") - 1] in words.THINGS_TO_READ:
            return False
        if verb in words.WORK_VERBS and (not rest or rest[0] in words.PREPOSITIONS or rest == ["next"]):
            return True
    if " ".join(tokens[:2]) in ("in progress", "in flight", "half finished", "carry over"):
        tokens = ["pending", *tokens[2:]]
    end = _end_of_noun(tokens)
    *before, last = tokens[:end]
    if end > _LONGEST_PHRASE:
        return False
    if " ".join(tokens[:end]) in words.OPEN_PHRASES:
        return tokens[0] not in words.ORDINARY_WORDS  # Not "Open in browser".
    if last in words.WORK_NOUNS:
        if tokens[end:] in (["in", "progress"], ["in", "flight"]) or tokens[end : end + 2] == ["for", "next"]:
            return True
        if _begins_with(" ".join(tokens[end + 1 :]), words.SOON):
            return True
        cues = [word for word in before if word in words.OPEN_WORDS]
        if cues and words.AMBIGUOUS_WORDS.issuperset(cues) and before[-1] not in {*cues, *words.WORK_NOUNS}:
            return last in words.PLAIN_WORK_NOUNS
        return bool(cues)
    if last in words.STATES_AFTER_NOUN:
        return any(word in words.WORK_NOUNS for word in before)
    return last in words.LIST_NOUNS or (tokens[0] in words.LEFT_OVER_WORDS and _is_plural_thing(last))


def _points_ahead(tokens: list[str]) -> bool:
    """As "Next experiment", "Where to look next" and "Not wired up yet" do. Too loose for an aside."""
    if not 1 < len(tokens) <= _LONGEST_PHRASE or tokens[0] in words.NOT_A_LIST:
        return False
    if tokens[0] == "next":
        noun = tokens[: max(2, _end_of_noun(tokens))]
        is_name = tokens[1][0].isdigit() or not words.NAMES_AFTER_NEXT.isdisjoint(noun)
        return not (is_name or _is_reference(" ".join(noun)))
    if tokens[-1] == "next":
        asks = tokens[0] in ("what", "where", "do", "try") and "happens" not in tokens
        return asks or tokens[-3:-2] == ["to"]
    is_denied = any(token == "not" or token.endswith("n't") for token in tokens)
    return tokens[-1] == "yet" and is_denied and tokens[0] != "if"


def _is_plural_thing(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us")) and not _is_reference(word)


def _end_of_noun(tokens: list[str]) -> int:
    return next((at for at, token in enumerate(tokens) if at and token in words.PREPOSITIONS), len(tokens))


def _is_open_in_japanese(part: str) -> bool:
    phrase = _NOT_OF_THE_PHRASE().sub("", part)
    for trailer in words.JA_TRAILERS:
        phrase = phrase.removesuffix(f"の{trailer}").removesuffix(trailer)
    if phrase in words.JA_OPEN_PHRASES or phrase in words.JA_NEEDED:
        return True
    if any(cue in phrase for cue in words.JA_OTHER_CUES) or phrase.endswith(words.JA_SETTLED):
        return False
    if phrase.endswith(words.JA_OPEN_ENDINGS) or _HANDED_ON().fullmatch(phrase):
        return True
    if (phrase.startswith(words.JA_OPEN_BEGINNINGS) or "予定の" in phrase[1:]) and not _PARTICLE().search(
        phrase
    ):
        return not _is_reference(phrase)
    if phrase.startswith(words.JA_UNBUILT) and re.fullmatch("[ァ-ーa-z]+", phrase[3:]):
        return not _is_reference(phrase)
    if phrase.endswith(words.JA_PLAIN_WORK_NOUNS) and any(cue in phrase for cue in words.JA_AMBIGUOUS_CUES):
        return True
    has_cue = any(cue in phrase[:-1] for cue in words.JA_OPEN_CUES)
    if phrase.endswith(words.JA_WORK_NOUNS):
        return has_cue or any(cue in phrase for cue in words.JA_NEXT_CUES)
    return has_cue and phrase.endswith(words.JA_THINGS)


def _names_work(part: str) -> bool:
    if _is_japanese(part) and _RANKED().fullmatch(part):
        return True
    tokens = _without_fillers(part).split()
    tokens = tokens[: _end_of_noun(tokens)]
    if part.endswith((" improvements", " enhancements")):
        return part.split()[0] in words.TENTATIVE
    if len(tokens) < 5 and words.PRIORITY_LEVELS.intersection(tokens):
        is_ranked = bool(words.PRIORITY_NOUNS.intersection(tokens)) and not _is_reference(tokens[-1])
        return is_ranked or " ".join(tokens) in words.WORK_HEADINGS
    return any(name in words.WORK_HEADINGS for name in (part, " ".join(tokens), "".join(tokens)))


def _ends_in_later_state(title: str, asides: list[list[str]]) -> bool:
    after_sign = _STATE_SIGN().split(title)[1:]
    return any(end in words.LATER_STATES for end in (*map(plain, after_sign), *(asides or [[]])[-1]))


def _has_open_sign(title: str) -> bool:
    ends = title.strip("* \ufe0f")
    return any(sign in words.OPEN_HEADING_SIGNS for sign in ends[:1] + ends[-1:])


def _is_reference(part: str) -> bool:
    if part in words.TOPICS or part.partition(" ")[0] in words.TASK_VERBS:
        return False
    return (
        part.rpartition(" ")[2] in words.REFERENCE_WORDS
        or _begins_with(part, words.REFERENCE_BEGINNINGS)
        or part.endswith(words.JA_REFERENCE_ENDINGS)
    )


def _begins_with(phrase: str, beginnings: tuple[str, ...]) -> bool:
    return phrase.startswith(beginnings) and any(f"{phrase} ".startswith(f"{one} ") for one in beginnings)
