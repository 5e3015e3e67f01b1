"""Every message as (English, Japanese). The key `area.name` is `MESSAGES[name]` in `area.py`."""
