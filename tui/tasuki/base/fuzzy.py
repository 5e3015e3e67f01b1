"""Finding a name from a few of its letters."""

from collections.abc import Sequence


def best_matches(texts: Sequence[str], words: Sequence[str]) -> list[int]:
    """The places of the texts that hold every word's letters in order, the closest first."""
    scores = ([_looseness(text, word) for word in words] for text in texts)
    return [at for _, at in sorted((sum(score), at) for at, score in enumerate(scores) if -1 not in score)]


def _looseness(text: str, word: str) -> int:
    """0 if `word` is in `text`, else how far apart its letters lie; -1 if they are not there."""
    if word in text:
        return 0
    first = position = text.find(word[0])
    for letter in word[1:]:
        if position < 0:
            break
        position = text.find(letter, position + 1)
    return -1 if position < 0 else position - first
