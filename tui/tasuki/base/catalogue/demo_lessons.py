"""The demo shop's lessons, as `title | trigger | text`."""

MESSAGES = {
    "force_push": (
        "Fetch before a forced push | just before a forced push | A forced push once erased a teammate's fix. Fetch first, and use `--force-with-lease`.",
        "強制 push の前に fetch する | 強制 push の直前 | 同僚の修正を消したことがある。先に fetch して、`--force-with-lease` を使う。",
    ),
    "prices": (
        "When a price changes, purge the CDN | before editing the price list | The old price stayed on the list page for an hour.",
        "価格を変えるときは CDN もパージする | 価格表を編集する直前 | 一覧ページに古い価格が 1 時間残った。",
    ),
    "mail": (
        "Send a newsletter to staff first | when asked for a newsletter | A broken link once reached every customer.",
        "メルマガは社内に試し送りしてから出す | メルマガを頼まれたとき | リンク切れのまま全員に届いたことがある。",
    ),
    "backup": (
        "Never reset a shared database | before running a database reset | Staging is shared with support, whose test orders were lost.",
        "共有 DB のリセットは禁止 | DB のリセットを実行する直前 | ステージングはサポート担当も使っている。テスト注文を消してしまった。",
    ),
    "tax": (
        "Tax is rounded once per order | | Rounding each line gives a total that differs from the invoice.",
        "消費税の端数処理は注文ごとに 1 回 | | 明細ごとに丸めると、請求書の合計とずれる。",
    ),
    "staging": (
        "Do not use customers' addresses in tests | | Staging really sends mail.",
        "テストに顧客のアドレスを使わない | | ステージングからもメールは実際に届く。",
    ),
    "review_size": (
        "Small pull requests get reviewed the same day | | One topic each, under 300 lines.",
        "小さい PR はその日のうちにレビューされる | | 1 つの話題で 300 行までが目安。",
    ),
    "concept": (
        "A person confirms every refund | An agent prepares the refund and the message, and stops there. Money that has left cannot be called back.",
        "返金は必ず人が確定する | エージェントは返金内容と案内文の準備までを行う。出ていったお金は取り戻せない。",
    ),
    "write_prompt": ("Write down how we set prices.", "価格の決め方を文書にまとめて"),
    "prompt": ("Fix the coupon total and push it.", "クーポン適用時の合計を直して push して"),
    "correction": ("No, don't issue the refund yourself.", "いや、返金は勝手に実行しないで"),
    "reply": (
        "Understood. I have proposed that as a team concept.",
        "分かりました。チーム方針として提案しておきます。",
    ),
}
