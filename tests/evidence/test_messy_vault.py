"""Three months of a shop, and entries that are done, dead or only look so. All were written on July 1."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from repositories import Repo, flag_of, kinds_of, memo


def code(name):
    return "".join(f"# line {number} of {name}\n" for number in range(8))


def build_shop(repo):
    names = (
        "src/legacy_tax.py src/kiln.py src/keep.py src/old_mailer.py src/cart.py src/early.py src/back.py "
        "src/a/index.ts src/b/index.ts old/one.py old/two.py assets/logo.svg docs/料金表.md docs/plan.md "
        "src/hop.py"
    )
    files = {name: code(name) for name in names.split()}
    files["src/util.py"] = (
        "def calc_total(x):\n    pass\ndef keep_me():\n    SendGrid.go()\ndef moved_fn():\n  pass\n"
    )
    files["package.json"] = '{"scripts": {\n"build:legacy": "x",\n"lint": "eslint",\n"test": "vitest"\n}}\n'
    repo.commit("Start", files)
    repo.on("06-10").commit("Drop the early draft", {"src/early.py": None})
    repo.on("06-20").commit("feat: add CSV export for orders", {"src/export.py": code("export")})
    repo.on("06-25").branch("feat/coupons", "Add coupon table", {"src/coupon.py": code("coupon")})
    repo.branch("feat/wishlist", "Sketch wishes", {"src/wish.py": code("wish")})
    repo.branch("fix/rounding", "Round half up", {"src/round.py": code("round")})
    repo.on("07-08").commit("旧税計算を削除して新 API に寄せる (#140)", {"src/legacy_tax.py": None})
    repo.on("07-09").commit("Tidy", {"src/kiln.py": None, "src/a/index.ts": None, "src/back.py": None})
    repo.on("07-10").move("Move things", "src/old_mailer.py", "src/mail/sender.py")
    repo.move("Hop", "src/hop.py", "src/skip.py")
    repo.move("Hop on", "src/skip.py", "src/jump.py")
    repo.move("Reorganise", "assets", "static")
    repo.commit("Tidy more", {"old/one.py": None, "old/two.py": None, "docs/料金表.md": None})
    repo.commit("Oops", {"src/back.py": code("back")})
    repo.on("07-11").merge("feat/coupons", "Merge pull request #151 from acme/feat/coupons")
    repo.git("branch", "-D", "feat/coupons")
    repo.squash("fix/rounding", "Better totals (#152)")
    files = {"src/util.py": "def keep_me():\n    pass\n", "src/other.py": "def moved_fn():\n  pass\n"}
    repo.on("07-12").commit("Simplify", files | {"package.json": '{"scripts": {\n"test": "vitest"\n}}\n'})
    repo.on("07-13").commit(
        "Tweak", {"src/cart.py": code("cart 2"), "docs/runbook.md": "# On call\nRestart it.\n"}
    )
    repo.commit("Make room", {"docs/outline.md": "# Outline\n\nTODO\n"})
    bad = repo.on("07-14").commit("Add gift wrapping option (#160)", {"src/gift.py": code("gift")})
    repo.git("revert", "--no-edit", bad)
    repo.git("branch", "feat/fresh")
    for number, subject in enumerate(
        [
            "feat: add retry with backoff to webhook delivery",
            "fix: ログイン画面でパスワードが消える不具合を修正",
            "feat: 注文履歴のページネーションを実装",
            "feat: add product image upload",
            "WIP: inventory reservation locking",
            "feat: add Stripe client",
            "fix: typo in invoice footer",
            "Handle empty baskets\n\nFixes #77",
            "test: skip flaky shipping estimate test",
            "feat: add dark mode toggle",
            "feat: 会員ランクの表示を追加",
            "chore: bump eslint to 9",
            "Remove newsletter signup banner",
            "送料無料ラインを 5000 円に変更",
            "ステージングの DB を PostgreSQL 16 に移行",
            "Enable gzip compression for responses",
            "Add sorting to suppliers endpoint",
            "Add logging to debug slow thumbnail worker",
            "住所入力の自動補完を実装",
            "Add liveness probe route",
            "定期購入の申込フローを作成",
            "Support API key rotation",
        ]
    ):
        repo.on(f"08-{number + 1:02}").commit(subject, {f"src/part{number}.py": code(str(number))})
    repo.on("08-25").commit("ギフト券発行バッチのテストを追加", {"tests/voucher.py": code("voucher")})
    repo.on("08-26").commit("docs: plan for loyalty points expiry", {"docs/plan.md": code("plan 2")})


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_"))]:
            patch.delenv(name)
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
        repo = Repo(tmp_path_factory.mktemp("code").resolve() / "shop")
        build_shop(repo)
    return repo


@pytest.fixture
def judge(empty, home, shop):
    config = home / ".config/tasuki/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text(f'[vaults]\n"{shop.root}" = "{empty.root}"\n')

    def judge(*arguments, **options):
        empty.write(empty.memory, memo(*arguments, **options))
        (row,) = empty.json("evidence")
        assert row["unchecked"] == []
        return row

    return judge


@pytest.mark.parametrize(
    ("action", "flag", "kinds"),
    [
        ("7/10 までに legacy_tax.py を消す", "done", ["deleted"]),
        ("src/legacy_tax.pyを来週中に削除する", "done", ["deleted"]),
        ("税計算の旧コード（`src/legacy_tax.py`）を消す", "done", ["deleted"]),
        ("legacy_tax.py と kiln.py の削除", "done", ["deleted", "deleted"]),
        ("Delete the old `src/legacy_tax.py` after the release", "done", ["deleted"]),
        ("`legacy_tax.py` can be removed", "done", ["deleted"]),
        ("legacy_tax.py はもう要らないので消しておく", "done", ["deleted"]),
        ("`src/legacy_tax.py` を git rm する", "done", ["deleted"]),
        ("ｌｅｇａｃｙ＿ｔａｘ．ｐｙを消す", "done", ["deleted"]),
        ("legacy_tax.py: delete", "done", ["deleted"]),
        ("Add docs/runbook.md to the sidebar", None, ["created"]),
        ("docs/runbook.md をサイドバーに追加する", None, ["created"]),
        ("Check whether #140 was merged", "done", ["merged"]),
        ("Wrap up feat/coupons", "done", ["merged"]),
        ("feat/coupons を main に入れる", "done", ["merged"]),
        ("build:legacy スクリプトを消す", "done", ["name_gone"]),
        ("remove old/", "done", ["deleted"]),
        ("docs/料金表.mdを削除", "done", ["deleted"]),
        ("Delete legacy_tax.py and keep.py", None, ["deleted"]),
        ("legacy_tax.py を消して README を更新する", None, ["deleted"]),
        ("Delete legacy_tax.py, then tell support", None, ["deleted"]),
        ("src/keep.py を消す", None, []),
        ("legacy_tax.py は削除しない", "outdated", ["deleted"]),
        ("Do not delete legacy_tax.py yet", "outdated", ["deleted"]),
        ("legacy_tax.py の削除処理を直す", "outdated", ["deleted"]),
        ("Remove the debug print from src/kiln.py", "outdated", ["deleted"]),
        ("edit `src/kiln.py`", "outdated", ["deleted"]),
        ("src/kiln.py:42 の TODO を片付ける", "outdated", ["deleted"]),
        ("Restore src/kiln.py from history", None, ["deleted"]),
        ("src/old_mailer.py にリトライを足す", "outdated", ["renamed"]),
        ("Rename old_mailer.py to something clearer", "done", ["renamed"]),
        ("src/old_mailer.py を src/mail/ に移動する", "done", ["renamed", "changed"]),
        ("Read src/hop.py", "outdated", ["renamed"]),
        ("Compress the images in assets/", "outdated", ["renamed"]),
        ("Check logo.svg", None, ["changed"]),
        ("Fix index.ts", None, []),
        ("Read src/back.py", None, ["changed"]),
        ("Read src/early.py", None, []),
        ("src/cart.py を見直す", None, ["changed"]),
        ("docs/runbook.md を書く", "done", ["created"]),
        ("障害対応の手順を docs/runbook.md にまとめる", "done", ["created"]),
        ("Write tests for src/part3.py", None, ["created"]),
        ("docs/runbook.md をレビューする", None, ["created"]),
        ("Write docs/faq.md and src/new_thing.py", None, []),
        ("Return application/json from /api/orders, and/or use CI/CD", None, []),
        ("PR #140 のマージを待つ", "done", ["merged"]),
        ("ＰＲ＃１４０のレビュー待ち", "done", ["merged"]),
        ("Wait for #151 to land", "done", ["merged"]),
        ("Get https://example.com/acme/shop/pull/151 reviewed", "done", ["merged"]),
        ("Get https://example.com/acme/library/pull/151 reviewed", None, []),
        ("Wait for vendor/sdk#140", None, []),
        ("Wait for issue #140", None, []),
        ("PR #14 のマージを待つ", None, []),
        ("Merge PR #1400", None, []),
        ("Merge #140 and #141", None, ["merged"]),
        ("PR #140 がマージされたら本番に反映する", None, ["merged"]),
        ("Once #151 is merged, announce it", None, ["merged"]),
        ("#140 のレビューで出た指摘を別 PR で直す", None, ["merged"]),
        ("Merge PR #160", None, []),
        ("feat/coupons を仕上げる", "done", ["merged"]),
        ("Finish the `fix/rounding` branch", "done", ["merged"]),
        ("Finish feat/wishlist", None, []),
        ("Finish feat/fresh", None, []),
        ("Finish feat/coupon", None, []),
        ("Delete the feat/coupons branch on the remote", None, ["merged"]),
        ("Merge the branch main", None, []),
        ("`calc_total()` に丸めを足す", "outdated", ["name_gone"]),
        ("calc_total を削除する", "done", ["name_gone"]),
        ("Remove `keep_me`", None, []),
        ("Speed up moved_fn()", None, []),
        ("Write `calc_discount`", None, []),
        ("Cancel the SendGrid contract", None, []),
        ("Run `npm run build:legacy` and compare", "outdated", ["name_gone"]),
        ("npm run lint を通す", "outdated", ["name_gone"]),
        ("npm run test を通す", None, []),
        ("npm run e2e を通す", None, []),
        ("src/kiln.py を消してよいか経理に確認する", "outdated", ["deleted"]),
        ("src/kiln.py を消すかどうか検討する", "outdated", ["deleted"]),
        ("src/kiln.py を消す必要はない", "outdated", ["deleted"]),
        ("src/kiln.py の削除は保留", "outdated", ["deleted"]),
        ("Ask support whether we can delete src/kiln.py", "outdated", ["deleted"]),
        ("No need to delete src/kiln.py", "outdated", ["deleted"]),
        ("本番サーバーの src/kiln.py を消す", None, ["deleted"]),
        ("Remove src/kiln.py from the production server", None, ["deleted"]),
        ("src/kiln.py is unused, delete it", "done", ["deleted"]),
        ("src/kiln.py はもう使っていない。削除する", "done", ["deleted"]),
        ("old_mailer.py を postman.py にリネームする", "outdated", ["renamed"]),
        ("old_mailer.py → sender.py にリネーム", "done", ["renamed", "changed"]),
        ("Move src/old_mailer.py to src/post/", "outdated", ["renamed"]),
        ("Move src/kiln.py to src/post/", "outdated", ["deleted"]),
        ("Rename `calc_total` to `sum_total`", "outdated", ["name_gone"]),
        ("Rename `calc_total` to `keep_me`", "done", ["name_gone"]),
        ("#151 はまだマージしない", "outdated", ["merged"]),
        ("Don't merge #151 yet", "outdated", ["merged"]),
        ("#151 をレビューしてマージする", "done", ["merged"]),
        ("Review #151, then merge", "done", ["merged"]),
        ("docs/outline.md を書く", None, ["created"]),
    ],
)
def test_hard_facts(judge, action, flag, kinds):
    row = judge("あの件", action)
    assert (flag_of(row), kinds_of(row)) == (flag, kinds)


@pytest.mark.parametrize(
    ("title", "action", "subject"),
    [
        ("Webhook delivery has no retry", "Add retry with backoff", "retry with backoff"),
        ("ログイン画面でパスワードが消える", "原因を調べて直す", "パスワードが消える"),
        ("注文履歴のページネーション", "続きをやる", "ページネーション"),
        ("商品画像のアップロード", "実装する", "image upload"),
        ("Crash at checkout", "Look into #77", "empty baskets"),
        ("Newsletter banner", "Remove the signup banner", "newsletter"),
        ("送料無料ライン", "送料無料ラインを 5,000 円に変更する", "送料無料"),
        ("住所入力の自動補完", "郵便番号 API で実装する", "自動補完"),
        ("ESLint is old", "Upgrade eslint", "eslint"),
    ],
)
def test_commits_that_did_the_work(judge, title, action, subject):
    row = judge(title, action)
    assert row["looks_done"] and subject in row["commits"][0]["subject"]


TOLD_BY_THE_NEXT_ACTION = [
    ("住所入力の自動補完", "海外の表記にも広げる"),
    ("定期購入の解約フロー", "解約フローを作る"),
    ("API key rotation", "Rotate the API key in production"),
]
NEAR_MISSES = [
    ("送料無料ライン", "送料無料ラインを 3000 円に変更する"),
    ("DB を PostgreSQL 16 に移行", "本番の DB を PostgreSQL 16 に移行する"),
    ("gzip compression", "Disable gzip compression for responses"),
    ("Sorting", "Add sorting to warehouses endpoint"),
    ("Slow thumbnail worker", "Fix the slow thumbnail worker"),
    ("住所入力の自動補完", "住所入力の自動補完のドキュメントを書く"),
    ("Liveness probe route", "Add alerts for the liveness probe route"),
    ("ギフト券発行バッチ", "ギフト券発行バッチを実装する"),
    ("移植", "#140 を release/1.2 にバックポートする"),
]
ONLY_THE_TOPIC = [
    ("CSV export for orders", "Add the CSV export for orders"),
    ("Inventory reservation locking", "Finish the locking"),
    ("Loyalty points expiry", "Implement the expiry"),
    ("Gift wrapping option", "Add gift wrapping"),
    ("Stripe の手数料の見積もり", "経理に確認する"),
    ("Stripe 本番アカウントの審査", "必要書類をそろえて提出する"),
    ("Stripe payouts are late", "Compare the payout dates with the bank statement"),
    ("Invoice numbers are not sequential", "Fix the invoice counter"),
    ("Flaky shipping estimate test", "Fix the shipping estimate test"),
    ("Dark mode toggle", "Ask design whether to keep it"),
    ("Dark mode toggle", "Remove the dark mode toggle"),
    ("Dark mode breaks the charts", "Pick chart colours for dark mode"),
    ("Newsletter signup banner", "Translate the newsletter signup banner"),
    ("会員ランクの降格ルール", "降格の条件を決めて実装する"),
    ("注文履歴の CSV ダウンロード", "注文履歴に CSV ボタンを付ける"),
    ("ログイン画面のデザイン刷新", "新しいロゴに差し替える"),
    ("Webhook signatures", "Add signature verification to the webhook"),
    ("Product image upload", "Add tests for the product image upload"),
    ("Product image alt text", "Add alt text to product images"),
]


@pytest.mark.parametrize(("title", "action"), ONLY_THE_TOPIC + NEAR_MISSES + TOLD_BY_THE_NEXT_ACTION)
def test_a_shared_topic_is_not_the_work(judge, title, action):
    assert flag_of(judge(title, action)) is None


@pytest.mark.usefixtures("judge")
def test_nor_is_it_in_a_list(empty):
    empty.write("TODO.md", "".join(f"- [ ] 2026-07-01 {one}: {action}\n" for one, action in ONLY_THE_TOPIC))
    assert [flag_of(row) for row in empty.json("evidence", "--file", "TODO.md")] == [None] * len(
        ONLY_THE_TOPIC
    )


@pytest.mark.parametrize(
    ("background", "flag"),
    [
        ("計算は src/kiln.py にある", "outdated"),
        ("src/kiln.py は廃止予定", None),
        ("This replaces src/kiln.py", None),
        ("Follows PR #140", None),
    ],
)
def test_the_background(judge, background, flag):
    row = judge("あの件", background=background)
    assert flag_of(row) == flag and row["facts"]


@pytest.mark.usefixtures("judge")
@pytest.mark.parametrize("action", [action for _, action in NEAR_MISSES])
def test_nor_is_it_at_the_top_of_a_list_that_is_well_under_way(empty, action):
    items = [
        action,
        "legacy_tax.py を消す",
        "Add retry with backoff to webhook delivery",
        "Add product image upload",
    ]
    empty.write("TODO.md", "".join(f"- [ ] 2026-07-01 {item}\n" for item in items))
    assert [flag_of(row) for row in empty.json("evidence", "--file", "TODO.md")] == [None, *["done"] * 3]


def test_a_ticked_step_names_nothing_that_is_still_needed(judge):
    assert flag_of(judge("あの件", background="途中\n  - [x] src/kiln.py を直す")) is None


def test_the_title_counts_where_the_action_names_nothing(judge):
    assert judge("legacy_tax.py を消す", "一週間様子を見る")["looks_done"]
    assert not judge("PR #140 のレビュー", "マージ後にリリースノートを書く")["looks_done"]
    assert not judge("docs/runbook.md を書く", "3 章の続きから")["looks_done"]


def test_the_row(judge, shop, empty, monkeypatch):
    row = judge("税計算の旧コードを消す", "legacy_tax.py を消す")
    commit = shop.git("log", "--format=%H", "--grep=#140")
    assert row["facts"][0]["text"] == "src/legacy_tax.py was deleted on 2026-07-08"
    assert row["commits"] == [
        {
            "hash": commit,
            "date": "2026-07-08",
            "subject": "旧税計算を削除して新 API に寄せる (#140)",
            "repository": str(shop.root),
        }
    ]
    assert (row["file"], row["line"], row["related"]) == ("memory/working-memory.md", 1, [])
    assert empty.json("evidence", row["id"]) == [row]
    monkeypatch.setenv("TASUKI_LANG", "ja")
    assert "[looks-done]" in (shown := empty.ok("evidence").out) and "2026-07-08 に削除されています" in shown
    assert "jump.py" in judge("あの件", "Read src/hop.py")["facts"][0]["text"]


PIECES = [
    *"` ( ) 「 」 / . .. ~ # ＃ - _ : \\ * [[ ]] ]( を消す と PR 140 branch Delete feat/coupons".split(),  # noqa: SIM905
    *(
        " ",
        "\n",
        "\u3099",
        "src/kiln.py",
        "calc_total",
        "npm run ",
        "--output=x",
        "https://",
        "T00",
        "9" * 30,
    ),
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_judged(judge, text):
    row = judge("あの件", "x" + text.replace("\n", "\n  "))
    assert not row["looks_done"] or row["commits"]
