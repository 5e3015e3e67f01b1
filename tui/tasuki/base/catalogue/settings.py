MESSAGES = {
    "bad_interval": (
        'write an interval such as "30m", "6h", "1d", "2w" or "monthly"',
        '間隔は "30m"、"6h"、"1d"、"2w"、"monthly" のように書いてください',
    ),
    "not_absolute": ("the path must start with / or ~", "/ か ~ で始まるパスを指定してください"),
    "no_folder": (
        "{folder}: no such folder (named in {config})",
        "{folder}: フォルダがありません（{config} で指定されています）",
    ),
}
