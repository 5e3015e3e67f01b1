"""A guess, from its wording, at whether a lesson can stop anyone in time."""

import re
from typing import Literal

from tasuki.base.text import fold

LessonForm = Literal["precondition", "prohibition", "fact"]

_WORDING: dict[LessonForm, str] = {
    "precondition": (
        r"(?<![名以手午])前(?:に|は|の確認)|直前|事前|してから|(?:とき|時|際|場合)(?:は|には|に)"
        r"|\b(?:before|prior to|whenever|any ?time|every time|each time)\b|(?:^|[.:*] *)(?:when|if|after)\b"
    ),
    "prohibition": (
        r"禁止|厳禁|べからず|だめ|(?:ては|では)(?:いけ|なら)|ない(?:こと(?![がも])|で(?!す)|ように)|避け|控え|やめ"
        r"|(?:し|使わ|行わ|触ら|触れ|書か|消さ|入れ|置か|残さ|送ら|出さ|変え|含め|混ぜ|させ)ない(?:$|[。\s(])"
        r"|するな|\b(?:never|don['’]?t|do not|must not|should not|avoid|forbidden)\b"
    ),
}


def form_of(*texts: str) -> LessonForm:
    """The first text that shows a form decides: a title speaks before a story that happens to say "never"."""
    for text in texts:
        words = fold(text[:600])
        for form, wording in _WORDING.items():
            if re.search(wording, words, re.MULTILINE):
                return form
    return "fact"
