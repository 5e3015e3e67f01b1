"""The machine around us: git, other programs, the clipboard, the user's folders."""
