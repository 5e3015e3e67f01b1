"""The demo's story: a small online shop. An entry is `title | background | next action | promote to`."""

MESSAGES = {
    "root": ("demo-shop", "デモ商店"),
    "attention": (" (needs action)", "（要対応）"),
    "cache": (
        "Cache the product list at the CDN | The list takes 1.8 s at peak, and stock changes only every few minutes. This supersedes Redis in front of the database | Cache for 60 seconds, and purge when a price changes | ADR",
        "商品一覧を CDN でキャッシュする | ピーク時に一覧の表示が 1.8 秒かかる。在庫の変動は数分に一度しかない。DB の手前に Redis を置く案は撤回 | 60 秒キャッシュし、価格の変更時だけパージする | ADR",
    ),
    "webhook": (
        "Payment webhook arrives twice | Three orders were confirmed twice after the provider retried | Store the event id and drop repeats, by {soon} | project notes",
        "決済の Webhook が二重に届く | 決済側の再送で、注文 3 件に確定メールが 2 通送られた | {soon} までにイベント ID を保存して重複を捨てる | PJメモ",
    ),
    "certificate": (
        "Delete the old certificates | Two old certificates were kept as a fallback after the renewal | After {today}, delete both from the load balancer | project notes",
        "旧証明書の削除予約 | 更新直後の切り戻しに備えて、古い証明書を 2 本残してある | {today} 以降、ロードバランサーから 2 本とも外す | PJメモ",
    ),
    "fonts": (
        "Is the web font slowing checkout? | First paint got 0.4 s slower in the same week as the new font | Compare a week of figures after {later} | undecided",
        "Web フォントで購入画面が遅くなった？ | フォントを替えた週から初回描画が 0.4 秒遅い。因果は未確認 | {later} 以降に 1 週間分の計測を比べる | 不明・次回判断",
    ),
    "migration": (
        "A migration locked the orders table | Adding an index blocked writes for 40 seconds in business hours | Always create indexes CONCURRENTLY | feedback_index_concurrently.md",
        "マイグレーションで注文テーブルが止まった | 営業時間中にインデックスを追加し、書き込みが 40 秒止まった | インデックスは必ず CONCURRENTLY で作る | feedback_index_concurrently.md",
    ),
    "images": (
        "Lazy-load product images | The top page fetched 60 images at once | Load them as they scroll into view | project notes",
        "商品画像の遅延読み込み | トップページで画像を 60 枚同時に取得していた | 表示範囲に入ったものから読み込む | PJメモ",
    ),
    "logs": (
        "Keep access logs for 30 days | The log volume was 90% full | Move older logs to cold storage | ADR",
        "アクセスログの保存は 30 日にする | ログ用ディスクの使用率が 9 割を超えた | それより古いログは安い保管先へ移す | ADR",
    ),
    "postcode": (
        "Postcode look-up rejects full-width digits | Phone keyboards type them by default | Normalise the input first | project notes",
        "全角の郵便番号で住所が引けない | スマートフォンでは全角で入力されやすい | 検索の前に半角へそろえる | PJメモ",
    ),
    "coupon": (
        "Coupon test fails around midnight | Its expiry is computed in UTC | Freeze the clock in the test | project notes",
        "クーポンのテストが深夜だけ落ちる | 有効期限を UTC で計算している | テスト内で時刻を固定する | PJメモ",
    ),
    "search": (
        "Use the database's full-text search | 8,000 products do not need a search server | Add a trigram index and measure | ADR",
        "商品検索は DB の全文検索で足りる | 商品は 8,000 点で、検索サーバーを立てるほどではない | トライグラム索引を足して計測する | ADR",
    ),
    "seed": (
        "Ran the seed script against staging | The shell still had staging's settings loaded | Print the target and ask before seeding | feedback_*.md",
        "初期データをステージングに流してしまった | シェルにステージングの設定が残っていた | 投入前に接続先を表示して確認する | feedback_*.md",
    ),
    "bounce": (
        "More order mails are bouncing | Only one mobile carrier is affected | Check the DMARC reports | undecided",
        "注文メールの不達が増えている | 特定の携帯キャリアだけで起きている | DMARC のレポートを確認する | 不明・次回判断",
    ),
    "tax": (
        "Remove the old tax code | The rates API is live. The old code stays for now as a fallback | Merge PR #140, which deletes src/legacy_tax.py | project notes",
        "税計算の旧コードを消す | 新 API へ移行済み。様子見のため残してある | PR #140 をマージして src/legacy_tax.py を消す | PJメモ",
    ),
    "tax_again": (
        "Old tax code is still there | Nothing has called it since the rates API went live | Ask whether the fallback can go | project notes",
        "古い税計算コードが残ったまま | 新 API へ移行してから一度も呼ばれていない | 様子見を終えてよいか聞く | PJメモ",
    ),
    "rounding": (
        "Totals are one yen short | Fractions are cut off, where the invoice rounds them | Round half up in src/legacy_tax.py by {missed} | project notes",
        "合計が 1 円ずれる | 請求書は四捨五入なのに、端数を切り捨てている | {missed} までに src/legacy_tax.py の端数処理を直す | PJメモ",
    ),
    "redis": (
        "Put Redis in front of the database | The same queries run for every visitor | Price a managed Redis | ADR",
        "DB の手前に Redis を置く | 来訪者ごとに同じクエリが走っている | マネージド Redis の費用を調べる | ADR",
    ),
    "tax_talk": (
        "Switch the cart to the rates API. | It is switched. The clean-up is ready in a pull request, which can wait until we trust the API.",
        "カートの税計算を新 API に切り替えて。 | 切り替えました。後片付けは PR にしてあります。しばらく様子を見てからマージしましょう。",
    ),
    "tax_again_talk": (
        "Is there any dead code? | One module has no callers. I will note it.",
        "使われていないコードはある？ | どこからも呼ばれていないモジュールが 1 つあります。メモしておきます。",
    ),
    "rounding_talk": (
        "One invoice differs from its order by a yen. | The two round differently. I will note the fix.",
        "請求書と注文の金額が 1 円違う。 | 端数の扱いが違います。対応をメモしておきます。",
    ),
    "redis_talk": (
        "The database is busy. Any ideas? | A cache would help. It costs money, so I will note it for you to decide.",
        "DB の負荷が高い。何か手はある？ | キャッシュが効きそうです。費用がかかるので、判断の候補として残します。",
    ),
    "tax_work": (
        "The API has been fine for a month. Remove the old tax code. | It is removed. The tests pass.",
        "新 API で 1 か月問題なし。税計算の旧コードを消して。 | 削除しました。テストも通ります。",
    ),
    "cache_talk": (
        "The product list is slow in the evening. What would help most? | Nearly all the time goes into the same query. A short CDN cache would remove it, but that is a design choice, so I will leave it for you to decide.",
        "夜になると商品一覧が重い。何が一番効きそう？ | 時間のほとんどは同じクエリです。CDN で短時間キャッシュすれば解消しますが、設計の判断になるので候補として残します。",
    ),
    "webhook_talk": (
        "A customer got two confirmation mails. Find out why. | The provider resent the webhook after a timeout and we handled both. The fix needs a new table, so I will note it for the next session.",
        "確定メールが 2 通届いたという問い合わせが来た。原因を調べて。 | タイムアウト後に決済側が Webhook を再送し、両方を処理していました。修正にはテーブルの追加が要るので、次のセッションに引き継ぎます。",
    ),
    "certificate_talk": (
        "Renew the TLS certificates. | The new ones are live. I am keeping the old pair for a week in case we must roll back.",
        "TLS 証明書を更新して。 | 新しい証明書に切り替えました。切り戻しに備えて、古い 2 本は 1 週間残します。",
    ),
    "fonts_talk": (
        "Checkout feels slower. Is it? | It is, by 0.4 s, since the week the font changed. Three days of data cannot show the cause, so I will park this.",
        "購入画面が遅くなった気がする。確かめて。 | フォントを替えた週から 0.4 秒遅くなっています。3 日分では原因と言い切れないので、保留にします。",
    ),
    "migration_talk": (
        "Orders were failing just now. What happened? | My migration held a write lock while it built the index. It is over, and I will record this so that it does not happen again.",
        "さっき注文が通らなかった。何があったの？ | 私のマイグレーションが、インデックスの作成中に書き込みを止めていました。復旧済みです。繰り返さないよう記録します。",
    ),
    "images_talk": (
        "Why is the top page so heavy on phones? | It loads every product image at once. I will note the fix.",
        "トップページがスマートフォンで重いのはなぜ？ | 商品画像をすべて同時に読み込んでいます。対応をメモしておきます。",
    ),
    "logs_talk": (
        "There is a disk alert on the log volume. | I freed some space. How long to keep logs is your call, so I will note a proposal.",
        "ログ用ディスクの警告が出ている。 | ひとまず空きを作りました。保存期間は方針の問題なので、案を残します。",
    ),
    "postcode_talk": (
        "Some customers cannot look up their address. | It fails only for full-width digits. I will note the fix.",
        "住所の自動入力が効かないお客様がいる。 | 全角の数字のときだけ失敗します。対応をメモしておきます。",
    ),
    "coupon_talk": (
        "CI failed last night but passes now. Why? | The coupon test depends on the time of day. I will note the fix.",
        "昨夜 CI が落ちたのに今は通る。なぜ？ | クーポンのテストが実行時刻に依存しています。対応をメモしておきます。",
    ),
    "search_talk": (
        "Do we need a search server? | Not at this size. I will note that as a decision to confirm.",
        "検索サーバーを入れるべき？ | この規模なら不要です。判断の候補として残します。",
    ),
    "seed_talk": (
        "Staging is full of sample products. | I seeded it by mistake, and have restored it. I will record the lesson.",
        "ステージングがサンプル商品だらけになっている。 | 私が誤って初期データを流しました。復旧済みです。教訓として記録します。",
    ),
    "bounce_talk": (
        "Look at this week's mail delivery. | Bounces are up for one carrier, and I do not know why yet.",
        "今週のメールの到達状況を見て。 | 1 つのキャリアで不達が増えています。原因はまだ分かりません。",
    ),
    "case_talk": (
        "Let us start on {title}. | This will take more than one session, so I will open a case for it.",
        "「{title}」に取りかかって。 | 複数のセッションにまたがるので、台帳に起票します。",
    ),
    "client": (
        "Outside the demo, this would run: {command}\nPress enter to go back. ",
        "デモの外では次のコマンドが動きます: {command}\nenter で戻ります ",
    ),
    "ledger": (
        "## {old:%Y%m%d}_gift-wrapping\nStatus: Done\nNext step: none\nHuman gate: (not reached)\nUpdated: {finished}\n\n"
        "## {older:%Y%m%d}_carrier-rates\nStatus: Waiting\nNext step: Put the new rates into docs/shipping.md\nHuman gate: reply (the carrier's new rate table)\nUpdated: {asked}\n\n"
        "## {recent:%Y%m%d}_pricing-page\nStatus: In progress\nNext step: Fix the comparison table in docs/pricing.md\nHuman gate: (not reached)\nUpdated: {worked}\n\n"
        "## {recent:%Y%m%d}_sale-newsletter\nStatus: Waiting\nNext step: Schedule the mail once it is approved\nHuman gate: approval (subject line and discount)\nUpdated: {waiting}\n",
        "## {old:%Y%m%d}_ギフト包装の追加\n状態: 完了\n次の一手: なし\n人間ゲート: （未到達）\n最終更新: {finished}\n\n"
        "## {older:%Y%m%d}_配送料金の改定\n状態: 人間ゲート待ち\n次の一手: 新料金を docs/shipping.md に反映する\n人間ゲート: 先方回答待ち（配送会社の新料金表）\n最終更新: {asked}\n\n"
        "## {recent:%Y%m%d}_料金ページ改訂\n状態: 進行中\n次の一手: docs/pricing.md の比較表を直す\n人間ゲート: （未到達）\n最終更新: {worked}\n\n"
        "## {recent:%Y%m%d}_セールの告知メール\n状態: 人間ゲート待ち\n次の一手: 承認が出たら配信を予約する\n人間ゲート: 承認待ち（件名と割引率）\n最終更新: {waiting}\n",
    ),
    "project": (
        "# Project notes\n\nThe shop runs on one app server and one database.\n",
        "# PJメモ\n\nアプリサーバー 1 台とデータベース 1 台で動かしています。\n",
    ),
    "pricing": (
        "# Pricing page\n\nShipping is free above 5,000 yen. See [shipping](shipping.md).\n",
        "# 料金ページ\n\n5,000 円以上は送料無料です。[配送](shipping.md) も参照。\n",
    ),
    "pricing_table": (
        "\n| Plan | Monthly |\n|---|---|\n| Personal | 500 yen |\n| Team | 2,000 yen |\n",
        "\n| プラン | 月額 |\n|---|---|\n| 個人 | 500 円 |\n| チーム | 2,000 円 |\n",
    ),
    "commit_code": ("Add the cart", "カートを追加"),
    "commit_tax": ("Drop old tax (#140)", "旧税計算を削除 (#140)"),
    "commit_first": ("Add the shop's notes", "お店のメモを追加"),
    "commit_pricing": ("Fix the comparison table", "比較表を修正"),
    "shipping": (
        "# Shipping\n\nOrders placed by noon ship the same day.\n",
        "# 配送\n\n正午までの注文は当日に発送します。\n",
    ),
    "adr": (
        "# ADR-0001: One database\n\n- Status: Accepted\n\nOrders and stock share one database, so that they change together.\n",
        "# ADR-0001: データベースは 1 つにする\n\n- ステータス: Accepted\n\n注文と在庫を同時に更新できるよう、同じデータベースに置きます。\n",
    ),
}
