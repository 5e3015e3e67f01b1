"""A vault of 50 entries over three months, shared by three repositories with their own histories."""

# ruff: noqa: E501

from pathlib import Path

from repositories import Repo

START = {
    "shop": {
        "src/legacy_tax.py": "RATE = 8\n",
        "src/cart.py": "def total(items):\n    return sum(items)\n",
        "src/flags.py": "USE_OLD_CHECKOUT = True\nDARK = False\n",
        "src/coupon_v1.py": "CODES = []\n",
        "src/images.py": "QUALITY = 90\n",
        "src/search.py": "LIMIT = 20\n",
        "docs/料金表.md": "# 料金\n",
    },
    "crawler": {
        "crawler/fetch.py": "def fetch(url):\n    return get(url)\n",
        "crawler/old_parser.py": "def parse(html):\n    return html\n",
        "crawler/utils.py": "def slug(text):\n    return text\n",
        "crawler/selenium_driver.py": "HEADLESS = True\n",
        "crawler/queue.py": "SIZE = 100\n",
    },
    "infra": {
        "cron/backup_old.sh": "tar czf old.tgz data\n",
        "terraform/staging.tf": "# staging\n",
        "terraform/main.tf": "# main\n",
        "ansible/web.yml": "hosts: web\n",
        "nginx/site.conf": "listen 443;\n",
    },
}

# Repository, day, subject, files. None deletes a file.
COMMITS = [
    ("shop", "08-28", "旧税計算を削除して新 API に寄せる (#140)", {"src/legacy_tax.py": None}),
    ("shop", "09-04", "依存を更新", {"requirements.txt": "flask\n"}),
    ("shop", "09-12", "旧チェックアウトのフラグを外す", {"src/flags.py": "DARK = False\n"}),
    ("shop", "09-25", "返金処理のテストを追加", {"tests/test_refund.py": "def test_refund(): ...\n"}),
    ("shop", "10-02", "クーポン v1 を廃止", {"src/coupon_v1.py": None}),
    ("shop", "10-09", "送料無料のしきい値を設定に出す (#163)", {"src/shipping.py": "FREE_ABOVE = 5000\n"}),
    ("shop", "10-20", "料金は CMS で管理する", {"docs/料金表.md": None}),
    ("shop", "10-28", "typo", {"src/search.py": "LIMIT = 20  # rows\n"}),
    ("crawler", "09-01", "Remove the old parser", {"crawler/old_parser.py": None}),
    ("crawler", "09-16", "Respect robots.txt (#31)", {"crawler/robots.py": "DELAY = 1\n"}),
    ("crawler", "09-30", "Add a Dockerfile", {"Dockerfile": "FROM python\n"}),
    ("crawler", "10-14", "Switch to Playwright", {"crawler/selenium_driver.py": None}),
    ("crawler", "11-02", "wip", {"crawler/queue.py": "SIZE = 200\n"}),
    ("infra", "09-08", "古いバックアップスクリプトを削除", {"cron/backup_old.sh": None}),
    ("infra", "09-29", "障害対応の手順書を追加", {"docs/runbook.md": "# 障害対応\n\nまず当番に電話する。\n"}),
    ("infra", "10-12", "staging 環境を畳む", {"terraform/staging.tf": None}),
    ("infra", "10-23", "構成管理をコンテナへ移行", {"ansible/web.yml": None}),
]

# What should become of it | day | title | background | next action | kind, unless it is a task
BACKLOG = """
done | 08-20 | [shop] 税計算の旧コードを消す | 新 API へ移行済み。様子見で残している | PR #140 をマージして `src/legacy_tax.py` を消す
done | 09-03 | [shop] 旧チェックアウトのフラグ | 全ユーザーが新画面になった | `USE_OLD_CHECKOUT` を削除する
done | 09-18 | 【shop】返金まわりのテストがない | 部分返金で一度壊した | tests/test_refund.py を追加する
done | 09-22 | [shop] クーポン v1 の撤去 | 発行済みの分は 9 月末で切れる | 9/30 までに `src/coupon_v1.py` を削除
done | 10-06 | [shop] 送料無料ラインの設定化 | 実装は終わってレビュー中 | PR #163 をマージする
done | 08-24 | [crawler] 旧パーサの削除 | lxml 版で全サイト通った | crawler/old_parser.py を消す
done | 09-10 | [crawler] robots.txt 対応 | Crawl-delay を見ていなかった | PR ＃３１ のマージ
done | 09-24 | [crawler] Containerise the worker | It only runs on one laptop | Create `Dockerfile`
done | 08-27 | [infra] 使っていないバックアップの cron | スナップショットに切り替え済み | `cron/backup_old.sh` を削除する
done | 09-15 | [infra] 障害時の手順書 | 夜間に誰も対応できなかった | `docs/runbook.md` を作成する
done unflagged | 10-01 | [infra] staging を畳む | プレビュー環境で足りている | terraform/staging.tf を削除して apply
done unflagged | 08-18 | [infra] ドメインの更新 | 自動更新が切れていた | レジストラの画面で手続きする
dropped | 09-07 | [shop] 年額プランの説明 | 問い合わせが続いた | `docs/料金表.md` に年額の欄を足す
dropped | 09-14 | [crawler] ブラウザがメモリを食う | 200 ページで 2GB になる | `crawler/selenium_driver.py` で定期的に再起動する
dropped | 09-21 | [infra] Web サーバーの時刻ずれ | ログの順序が狂う | `ansible/web.yml` に chrony の設定を足す
duplicate | 08-31 | [crawler] 夜間バッチが認証エラーで落ちる | トークンの期限切れで 401 が返る | 自動更新を入れる
duplicate | 09-09 | [shop] 決済の Webhook が二重に届く | 同じ event_id で注文が二重に確定する | event_id で冪等にする
duplicate | 09-28 | [infra] ディスク使用率のアラートが鳴らない | /var/log が 95% でも通知が来なかった | しきい値を見直す
superseded | 09-02 | [shop] DB の手前に Redis を置く | 商品一覧が遅い | Redis の構成を決める | ADR候補
adr | 09-11 | [crawler] ジョブキューの方式 | Celery は運用が重い。結論: Postgres の SKIP LOCKED を使う | ADR を書く | ADR候補
adr | 10-05 | [infra] ログの保存期間 | 費用が月 3 万円を超えた。決定: 30 日で消す | ADR にする | ADR候補
knowledge | 09-17 | [shop] マイグレーションで注文テーブルをロックした | 昼に列を足して 4 分止まった | 大きい表の変更は夜間に回す | 失敗学習
moved | 10-26 | [infra] TLS 証明書の切り替え | 旧証明書は年末に切れる | 11/10 までに `nginx/site.conf` を新しい証明書に向ける
snoozed | 10-19 | [shop] 利用規約の改定 | 法務に草案を渡した | 法務の返事を見て反映する | 確認待ち
snoozed | 08-25 | [shop] 商品画像を WebP にする | 一覧の転送量が大きい | `src/images.py` に変換を入れる
snoozed | 09-19 | [shop] 検索でひらがなが当たらない | 「りんご」で「リンゴ」が出ない | `src/search.py` で正規化する
snoozed | 10-08 | [crawler] キューが詰まる原因 | 深夜だけ滞留する | `crawler/queue.py` に計測を足す | 調査保留
snoozed | 10-13 | [crawler] タイムアウトを設定する | 応答のないサイトで止まる | crawler/fetch.py に timeout を渡す
snoozed | 10-16 | 経費精算の自動化 | 毎月 1 時間かかる | 会計ソフトの API を調べる | アイデア
snoozed | 10-22 | [infra] 本番の IAM 権限を棚卸しする | 退職者の鍵が残っていないか不安 | 一覧を出して確かめる
"""

# These need no decision, and stay as they are.
CURRENT = """
open | 11-13 | [crawler] 夜間バッチの認証失敗 | 昨夜もトークンの期限切れで 401 が返る | 更新処理を調べる
open | 11-11 | [shop] Webhook の二重処理 | 決済の通知が二重に届き、同じ event_id で注文が二重に確定する | event_id で冪等にする
open | 11-09 | [infra] ディスクのアラートが来ない | /var/log が 95% でも通知が来なかった | 監視のしきい値を見直す
open | 11-12 | [shop] 商品一覧を CDN でキャッシュする | 「DB の手前に Redis を置く」案は撤回 | 60 秒のキャッシュを試す | ADR候補
open | 11-15 | [shop] ギフト包装の選択肢 | 年末商戦に向けて | 画面案を作る
open | 11-14 | [shop] 領収書の宛名 | 法人から要望があった | 入力欄を足す
open | 11-10 | [shop] 在庫切れの再入荷通知 | 要望が 12 件ある | メール文面を決める
open | 11-06 | [crawler] サイトマップの差分取得 | 毎回すべて読んでいる | lastmod を使えるか見る | 調査保留
open | 11-05 | [crawler] User-Agent に連絡先を入れる | 先方から指摘された | 文字列を決める
open | 11-04 | [infra] 請求の予算アラート | 先月は想定の倍だった | 金額を決める
open | 11-16 | 週報のテンプレート | 毎回ゼロから書いている | 見出しを決める
open | 10-27 | [shop] 正月セールの準備 | 去年は直前で慌てた | 12/10 以降に対象商品を選ぶ
open | 10-15 | [infra] Postgres 17 への更新 | 繁忙期は避ける | 1/12 以降に検証環境で試す
closed | 08-17 | [shop] ログイン画面の崩れ [完了 2026-08-19] | Safari だけで起きる | CSS を直す
closed | 08-26 | [crawler] 文字化けする店舗名 [完了 2026-08-27] | EUC-JP のページがある | 判定を入れる
closed | 09-06 | [infra] SSH の踏み台 [完了 2026-09-12] | 直接つないでいた | 踏み台を立てる
closed | 09-26 | [shop] 郵便番号の補完 [完了 2026-10-01] | 入力の離脱が多い | 辞書を入れる
closed | 10-10 | 勉強会の資料 [完了 2026-10-17] | 15 分の枠 | スライドを書く
closed | 10-30 | [crawler] プロキシの契約 [完了 2026-11-02] | 試用期間が終わる | 申し込む
closed | 11-03 | [infra] DNS の TTL [完了 2026-11-04] | 切り替えの前に下げる | 300 秒にする
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


def _entry(number, day, title, background, action, kind="未完了タスク"):
    """Agents do not all write alike."""
    labels = {"種別": kind, "背景": background, "次アクション": action, "昇格先候補": "不明・次回判断"}
    line = ("- {}: {}\n", "- **{}**: {}\n", "- {}：{}\n")[number % 3]
    fields = "".join(line.format(*pair) for pair in labels.items())
    return f"## 2026-{day}{' 18:30' * (number % 2)} - {title}\n\n{fields}\n"


def build(vault: Path, home: Path) -> None:
    repositories = {name: Repo(vault.parent / name).on("08-01") for name in START}
    for name, repository in repositories.items():
        repository.commit("Start", START[name])
    for name, day, subject, files in COMMITS:
        repositories[name].on(day).commit(subject, files)
    newest_first = sorted(rows(BACKLOG) + rows(CURRENT), key=lambda row: row[1], reverse=True)
    entries = "".join(_entry(number, *row[1:]) for number, row in enumerate(newest_first))
    config = "".join(f'"{repository.root}" = "{vault}"\n' for repository in repositories.values())
    for path, text in (
        (vault / "memory/working-memory.md", f"# ワーキングメモリ\n\n{entries}"),
        (home / ".config/tasuki/config.toml", f"[vaults]\n{config}"),
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
