"""A mypy plugin: text that is passed as a `MessageKey` must be in the catalogue.

It follows conditional expressions, and f-strings whose parts have `Literal` types.
"""

import ast
import os
from collections.abc import Callable
from functools import cache
from itertools import product
from pathlib import Path

from mypy.nodes import CallExpr, ConditionalExpr, Expression, ListExpr, MemberExpr, StrExpr
from mypy.plugin import (
    CheckerPluginInterface,
    FunctionSigContext,
    MethodSigContext,
    Plugin,
    ReportConfigContext,
)
from mypy.typeops import try_getting_str_literals_from_type
from mypy.types import CallableType, Instance, Type, UnionType, flatten_nested_unions, get_proper_type

_CATALOGUE = Path(__file__).parents[1] / "tui/tasuki/base/catalogue"
_KEY_TYPE = "tasuki.base.messages.MessageKey"


@cache
def _catalogue_keys() -> frozenset[str]:
    keys = set()
    for path in _CATALOGUE.glob("[!_]*.py"):
        messages = ast.parse(path.read_bytes()).body[-1].value
        keys.update(f"{path.stem}.{name.value}" for name in messages.keys)
    return frozenset(keys)


def _possible_texts(expression: Expression, checker: CheckerPluginInterface) -> list[str] | None:
    """Every text that the expression can stand for, or None if the types do not say."""
    if isinstance(expression, StrExpr):
        return [expression.value]
    if isinstance(expression, ConditionalExpr):
        sides = [_possible_texts(side, checker) for side in (expression.if_expr, expression.else_expr)]
        return None if None in sides else sides[0] + sides[1]
    # mypy reads f"a{b}" as "".join(["a", "{:{}}".format(b, "")]).
    match expression:
        case CallExpr(callee=MemberExpr(expr=StrExpr(value=""), name="join"), args=[ListExpr(items=items)]):
            parts = [_possible_texts(item, checker) for item in items]
            return None if None in parts else ["".join(choice) for choice in product(*parts)]
        case CallExpr(callee=MemberExpr(expr=StrExpr(value="{:{}}"), name="format"), args=[part, _]):
            return _possible_texts(part, checker)
    members = flatten_nested_unions([checker.get_expression_type(expression)])
    return try_getting_str_literals_from_type(UnionType.make_union(members))


def _is_key_type(annotation: Type) -> bool:
    """`MessageKey`, with or without `| None`."""
    members = map(get_proper_type, flatten_nested_unions([annotation]))
    return any(isinstance(member, Instance) and member.type.fullname == _KEY_TYPE for member in members)


def _checked_signature(context: FunctionSigContext | MethodSigContext) -> CallableType:
    """The signature, taking `str` for each key whose every possible text has been looked up."""
    signature, checker = context.default_signature, context.api
    types = list(signature.arg_types)
    for index, arguments in enumerate(context.args):
        if len(arguments) == 1 and _is_key_type(types[index]):
            texts = _possible_texts(arguments[0], checker)
            for text in sorted(set(texts or ()) - _catalogue_keys()):
                checker.fail(f'The catalogue has no message "{text}"', arguments[0])
            if texts:
                types[index] = checker.named_generic_type("builtins.str", [])
    return signature.copy_modified(arg_types=types)


def _checked_construction(context: FunctionSigContext) -> CallableType:
    """`MessageKey("area.name")` is checked like any other use, so it is no way round."""
    signature = context.default_signature
    strict = signature.copy_modified(arg_types=[signature.ret_type])
    return _checked_signature(context._replace(default_signature=strict))


class MessageKeys(Plugin):
    def get_function_signature_hook(self, fullname: str) -> Callable[..., CallableType] | None:
        if fullname == _KEY_TYPE:
            return _checked_construction
        return _checked_signature if fullname.startswith("tasuki.") else None

    def get_method_signature_hook(self, fullname: str) -> Callable[..., CallableType] | None:
        return _checked_signature if fullname.startswith("tasuki.") else None

    def report_config_data(self, ctx: ReportConfigContext) -> list[str]:
        """mypy's cache of a module is good only while the areas that it names keep their keys."""
        if not (ctx.id.startswith("tasuki") and os.path.isfile(ctx.path)):
            return []
        source = Path(ctx.path).read_text(encoding="utf-8")
        areas = {path.stem for path in _CATALOGUE.glob("*.py") if f'"{path.stem}.' in source}
        return sorted(key for key in _catalogue_keys() if key.partition(".")[0] in areas)


def plugin(version: str) -> type[Plugin]:
    return MessageKeys
