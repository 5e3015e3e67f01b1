"""In a vault with several repositories, a bare `#140` may be another one's."""

import re

from tasuki.evidence.facts import Scope, references_in
from tasuki.evidence.glossary import translations_in, with_terms_apart
from tasuki.evidence.graph import each, union
from tasuki.evidence.references import requests_in
from tasuki.evidence.statements import Statement
from tasuki.evidence.task_numbers import cited_numbers
from tasuki.evidence.words import is_specific, words_in
from tasuki.markdown.projects import is_in_project, project_names

_ANY_REQUEST = "PR MR pull request merge review wait land approve main branch マージ レビュー 承認 確認"


def with_doubts(statement: Statement, scopes: list[Scope], names: list[str]) -> list[Scope]:
    """Marks the commits that share only such a number with it. `names` are those of the repositories."""
    entry, requests = statement.entry, list(requests_in(statement.text))
    tags = " ".join(project_names(entry)) if entry else ""
    is_of_another = entry and tags and not any(is_in_project(entry, name) for name in names)
    numbers = {key.replace(":", "") for key in cited_numbers(statement.text) if key[0] == "#"}
    numbers = (numbers | {one.name for one in requests}) - {one.name for one in requests if one.project}
    doubtful = set()
    for number in numbers if is_of_another or len(scopes) > 1 else ():
        citing = [(scope, found) for scope in scopes if (found := scope.finder.history.citing(number))]
        for scope, commits in citing if is_of_another or len(citing) > 1 else ():
            loose = (at for at in each(commits) if not _is_tied(statement, tags, number, scope, at))
            doubtful |= {scope.finder.history.graph.nodes[at].id for at in loose}
    return [scope._replace(doubtful=doubtful) for scope in scopes]


def _is_tied(statement: Statement, tags: str, number: str, scope: Scope, position: int) -> bool:
    """By the repository's name beside the number, by a path or a branch, or by its words."""
    history, work = scope.finder.history, scope.finder.history.graph.brought_by(position)
    name, request = re.escape(history.top.name), rf"(?:PR ?#?|#){number[1:]}\b"
    if re.search(rf"\b{name}\s*の?\s*{request}|{request} (?:in|of) {name}\b", statement.text, re.I | re.A):
        return True
    for one in references_in(statement.text, [scope]):
        paths = scope.paths_of(one.name, is_link=one.is_link) if one.kind == "path" else ()
        merge = scope.fact_about(one) if one.kind == "branch" else None
        merged = history.graph.only(merge.commit.id) if merge else 0
        if work & (merged | union(map(scope.finder.paths.commits_to, paths))):
            return True
    asked = with_terms_apart(statement.asked.strip() or statement.text)
    words = set(filter(is_specific, words_in(asked) - words_in(f"{_ANY_REQUEST} {tags}")))
    said = {word for at in each(work) if at in history.summaries for word in history.summaries[at].lines[0]}
    said, english = said.union(*history.summaries[position].lines), translations_in(asked)
    shared = sum(not said.isdisjoint([word, *english.get(word, ())]) for word in words)
    return shared >= 2 or shared == len(words) == 1
