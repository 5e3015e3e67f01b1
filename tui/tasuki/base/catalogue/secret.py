MESSAGES = {
    "api_key": ("an API key", "API キー"),
    "token": ("a token", "トークン"),
    "private_key": ("a private key", "秘密鍵"),
    "password": ("a password", "パスワード"),
    "password_url": ("a URL with a password", "パスワード入りの URL"),
    "in_new_text": (
        "Not written: the text holds a secret ({kind}).",
        "書き込みませんでした。秘密情報（{kind}）が含まれています",
    ),
    "in_promoted": (
        "Not promoted: the entry holds a secret ({kind}). Edit it out first.",
        "昇格できません。秘密情報（{kind}）が含まれています。先に編集して取り除いてください",
    ),
}
