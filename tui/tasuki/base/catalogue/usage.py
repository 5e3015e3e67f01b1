"""click's own messages. The English is what click looks up."""

MESSAGES = {
    "usage": ("Usage:", "使い方:"),
    "options": ("Options", "オプション"),
    "commands": ("Commands", "コマンド"),
    "help": ("Show this message and exit.", "このヘルプを表示します。"),
    "required": ("required", "必須"),
    "missing_command": ("Missing command.", "コマンドを指定してください。"),
    "missing_argument": ("Missing argument", "引数が足りません:"),
    "missing_option": ("Missing option", "オプションが足りません:"),
    "no_option": ("No such option {name!r}.", "{name!r} というオプションはありません。"),
    "no_command": ("No such command {name!r}.", "{name!r} というコマンドはありません。"),
    "invalid": (
        "Invalid value for {param_hint}: {message}",
        "{param_hint} の値が正しくありません: {message}",
    ),
    "choices": ("Choose from:\n\t{choices}", "次から選んでください:\n\t{choices}"),
    "not_a_choice": ("{value!r} is not one of {choices}.", "{value!r} は {choices} のどれでもありません。"),
    "not_a_number": (
        "{value!r} is not a valid {number_type}.",
        "{value!r} は数値（{number_type}）ではありません。",
    ),
    "extra": ("Got unexpected extra argument ({args})", "余分な引数があります（{args}）"),
    "extras": ("Got unexpected extra arguments ({args})", "余分な引数があります（{args}）"),
    "needs_value": ("Option {name!r} requires an argument.", "{name!r} には値が必要です。"),
    "meant": ("Did you mean {possibility}?", "{possibility} ではありませんか。"),
    "meant_one_of": (
        "(Did you mean one of: {possibilities}?)",
        "（{possibilities} のどれかではありませんか）",
    ),
}
