"""Text, entries and Markdown as styled lines. No widget is here."""
