"""What `rescue` says, and the spare copies that it falls back on."""

MESSAGES = {
    "kept": (
        "The worktree of {branch} is gone, but its {file} is kept for up to {days} days. `tasuki rescue` moves it to the shared memory.",
        "{branch} の worktree は削除されましたが、{file} の控えを最長 {days} 日間残しています。`tasuki rescue` で共有のメモリへ回収できます。",
    ),
    "no_stray": ("There is nothing to rescue.", "回収するものはありません。"),
    "masked": (
        "{file} held a secret, which is masked in the shared memory.",
        "{file} に秘密情報があったため、共有のメモリでは伏せ字にしました。",
    ),
}
