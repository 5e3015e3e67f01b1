"""Whether a commit names an entry's issue or task as its own work, or names another task."""

import re

from tasuki.base.patterns import lazy
from tasuki.evidence.statements import Statement
from tasuki.evidence.summaries import CommitSummary
from tasuki.evidence.task_numbers import cited_numbers, series_of
from tasuki.evidence.words import words_in

_FILES_A_TASK = lazy(
    r"(?:^|[:;,-] |\band )(?:add|creat|fil|open|plan|draft|renumber|mov)(?:e|e?s|e?d|ing)? (?:\w+ ){0,2}"
    r"(?:(?:task|ticket|issue)s?(?:\W*\d|\W*$| for\b)|(?-i:[A-Z]+)-\d)|^plan\b|\bin progress\b"
    r"|起票|(?:タスク|チケット)を?(?:追加|作成|登録)",
    re.IGNORECASE,
)


def closes(summary: CommitSummary, statement: Statement) -> bool:
    if statement.is_whole_task and (statement.task in summary.closes or _is_headed_by(summary, statement)):
        return True
    issues = [key for key in summary.closes if series_of(key) == "#"]
    return bool(issues) and not cited_numbers(statement.asked).isdisjoint(issues)


def _is_headed_by(summary: CommitSummary, statement: Statement) -> bool:
    """It must share a word too: "task 1" may be of a study or a tutorial."""
    if statement.task not in summary.subject_numbers or _FILES_A_TASK().search(summary.subject):
        return False
    return not (words_in(statement.asked) - words_in(series_of(statement.task))).isdisjoint(summary.words)


def is_of_another_task(summary: CommitSummary, statement: Statement) -> bool:
    """A commit for task 12 may do task 12.1, but not the other way round."""
    cited = {key for key in summary.subject_numbers if series_of(key) == series_of(statement.task)}
    is_own = any(f"{statement.task}.".startswith(f"{key}.") for key in cited)
    return bool(statement.task and cited) and not is_own
