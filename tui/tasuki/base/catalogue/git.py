MESSAGES = {
    "failed": ("git could not read {folder}: {cause}", "git で {folder} を調べられません: {cause}"),
    "slow": (
        "git took over {seconds} seconds in {folder}",
        "{folder} で git が {seconds} 秒以内に終わりませんでした",
    ),
}
