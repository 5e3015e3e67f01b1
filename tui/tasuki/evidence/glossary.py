"""English for common Japanese terms, since a Japanese entry is often done by an English commit."""

from functools import lru_cache
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.evidence.words import words_in

_ENGLISH = {
    "認証": "auth", "認可": "auth", "ログイン": "login signin", "ログアウト": "logout",
    "登録": "register signup", "検索": "search", "削除": "delete remove", "一覧": "list", "詳細": "detail",
    "編集": "edit", "更新": "update", "設定": "config setting", "画面": "page screen view",
    "通知": "notification", "履歴": "history", "画像": "image", "管理": "admin manage", "テスト": "test",
    "ユーザー": "user", "エラー": "error", "キャッシュ": "cache", "テーブル": "table",
    "マイグレーション": "migration", "スキーマ": "schema", "モデル": "model", "コンポーネント": "component",
    "フォーム": "form", "ボタン": "button", "アップロード": "upload", "ダウンロード": "download",
    "エクスポート": "export", "インポート": "import", "バリデーション": "validation", "検証": "validation",
    "決済": "payment", "注文": "order", "在庫": "stock inventory", "請求": "invoice billing",
    "メール": "mail email", "パスワード": "password", "トークン": "token", "セッション": "session",
    "権限": "permission role", "ログ": "log", "ドキュメント": "docs", "依存": "dependency",
    "環境変数": "env", "移行": "migration migrate", "生成": "generate", "保存": "save", "初期化": "init",
    "インストール": "install", "ページ": "page", "ファイル": "file", "データ": "data", "サーバー": "server",
    "クライアント": "client", "サービス": "service", "プロジェクト": "project",
    "ダッシュボード": "dashboard", "プレビュー": "preview", "レイアウト": "layout", "フィルタ": "filter",
    "ソート": "sort", "タグ": "tag", "コメント": "comment", "リトライ": "retry", "再試行": "retry",
    "ビルド": "build", "エンドポイント": "endpoint", "ミドルウェア": "middleware", "修正": "fix",
    "型": "type", "仕様": "spec", "設計": "design", "制限": "limit", "同期": "sync", "取得": "fetch get",
    "送信": "send", "表示": "show display", "カート": "cart", "クーポン": "coupon", "商品": "product",
    "価格": "price pricing", "料金": "price pricing", "税": "tax", "配送": "shipping", "返金": "refund",
    "予約": "booking reservation", "顧客": "customer", "アカウント": "account", "プロフィール": "profile",
    "メッセージ": "message", "メニュー": "menu", "ヘッダー": "header", "フッター": "footer",
    "モーダル": "modal", "テーマ": "theme", "ダークモード": "dark", "翻訳": "translation",
    "タイムアウト": "timeout", "タイムゾーン": "timezone", "インデックス": "index", "クエリ": "query",
    "キュー": "queue", "ジョブ": "job", "バッチ": "batch", "バックアップ": "backup", "デプロイ": "deploy",
    "リリース": "release", "監視": "monitor", "証明書": "certificate", "暗号化": "encrypt",
    "署名": "signature", "重複": "duplicate", "集計": "aggregate", "レポート": "report",
    "ページネーション": "pagination", "リダイレクト": "redirect", "リファクタ": "refactor",
    "スクリプト": "script", "コマンド": "command", "テンプレート": "template", "パーサー": "parser",
    "計算": "calculate", "日付": "date", "サムネイル": "thumbnail",
}  # fmt: skip
_BRAND = r"[A-Z](?<![A-Za-z].)[a-z]{0,2}[A-Z]{1,2}[a-z]+(?![A-Za-z])"
_ASCII_TERM, _TERM = lazy(_BRAND), lazy("|".join([*sorted(_ENGLISH, key=len, reverse=True), _BRAND]))


def translations_in(text: str) -> dict[str, frozenset[str]]:
    """For the words of each known term in `text`, the English words that may stand for them.

    Likewise, `eslint` stands for both parts of `ESLint`.
    """
    terms = (_ASCII_TERM if text.isascii() else _TERM)().findall(normalize("NFKC", text))
    return {word: _english(term) for term in terms for word in words_in(term)}


def with_terms_apart(text: str) -> str:
    """So that 商品画像 is 商品 and 画像, and no word is made of the two halves that touch."""
    return (_ASCII_TERM if text.isascii() else _TERM)().sub(r" \g<0> ", normalize("NFKC", text))


@lru_cache(maxsize=1024)
def _english(term: str) -> frozenset[str]:
    return frozenset(words_in(_ENGLISH.get(term) or term.lower()))
