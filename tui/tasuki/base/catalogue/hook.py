MESSAGES = {
    "help": (
        "Answer a client's hook event, read as JSON from stdin.",
        "クライアントのフックイベント（標準入力の JSON）に応答します。",
    ),
    "help_mcp": (
        "Serve the memory to an MCP client over stdio.",
        "標準入出力で MCP サーバーとして動きます。",
    ),
    "bad_input": (
        "The hook's input was not a JSON object with hook_event_name.",
        "フックの入力が、hook_event_name を持つ JSON オブジェクトではありませんでした。",
    ),
    "unknown_client": (
        "tasuki knows no client “{name}”, so its hook did nothing. The clients are: {clients}",
        "「{name}」というクライアントには対応していないため、フックは何もしませんでした。対応クライアント: {clients}",
    ),
    "needs": ("This action needs: {names}", "この操作には次の引数が必要です: {names}"),
    "no_tool": (
        "There is no tool “{name}”. The tools are: {tools}",
        "「{name}」というツールはありません。使えるツール: {tools}",
    ),
    "bad_arguments": ("Nothing was done. Arguments: {faults}", "何も実行していません。引数の誤り: {faults}"),
    "next_page": (
        "[{total} characters in all; go on with offset={offset}]",
        "[全 {total} 文字。続きは offset={offset}]",
    ),
    "last_runs": ("Hooks of {client}, last run:", "{client} のフックの最終実行:"),
    "never": ("never", "未実行"),
    "faults": ("Hook faults of the last 7 days:", "過去 7 日間のフックの失敗:"),
}
