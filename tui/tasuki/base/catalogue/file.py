MESSAGES = {
    "missing": ("{file}: no such file or folder", "{file}: 見つかりません"),
    "denied": ("{file}: permission denied", "{file}: アクセス権がありません"),
    "read_only": ("{file}: the file is read-only", "{file}: 読み取り専用です"),
    "read_only_folder": ("{file}: its folder is read-only", "{file}: フォルダが読み取り専用です"),
    "disk_full": ("{file}: the disk is full", "{file}: ディスクの空きがありません"),
    "not_regular": ("{file}: not a regular file", "{file}: 通常のファイルではありません"),
    "link_loop": ("{file}: its links form a loop", "{file}: リンクが循環しています"),
    "failed": ("{file}: {cause}", "{file}: {cause}"),
    "too_large": ("{file}: over the 64 MB limit", "{file}: 上限の 64 MB を超えています"),
    "not_text": (
        "{file}:{line}: not text in UTF-8, UTF-16 with a BOM or Shift-JIS: it holds a NUL",
        "{file}:{line}: NUL 文字があり、UTF-8・BOM 付き UTF-16・Shift-JIS のテキストとして読めません",
    ),
    "bad_byte": (
        "{file}:{line}: byte {byte} is not valid {encoding}; mend this line, or save the file as UTF-8",
        "{file}:{line}: {encoding} として読めないバイト {byte} があります。この行を直すか、UTF-8 で保存し直してください",
    ),
    "too_little_shift_jis": (
        "{file} would hold too little Japanese to be recognised as Shift-JIS; save it as UTF-8 first",
        "{file}: 日本語が少なくなり、Shift-JIS と判別できなくなります。先に UTF-8 で保存し直してください",
    ),
    "unencodable": (
        "{file}: {encoding} has no {character}; leave it out, or save the file as UTF-8",
        "{file}: {character} は {encoding} で書けません。外すか、ファイルを UTF-8 で保存し直してください",
    ),
    "bad_now": (
        "TASUKI_NOW is not an ISO time: {value}",
        "TASUKI_NOW が ISO 形式の日時ではありません: {value}",
    ),
    "no_editor": (
        "Cannot find the editor '{editor}'. Set EDITOR.",
        "エディタ「{editor}」が見つかりません。EDITOR を設定してください",
    ),
    "bug": (
        "A bug in tasuki ({error} at {places}). Please report it.",
        "tasuki の不具合です（{error}: {places}）。ご報告ください",
    ),
}
