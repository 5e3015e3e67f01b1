"""The styles that text roles get from a palette."""

from functools import cache

from rich.style import Style
from textual.theme import BUILTIN_THEMES, Theme

from tasuki.desk_state.theme_files import UNSET, Palette
from tasuki.ui.drawing.lines import MARGINS


def textual_theme(palette: Palette) -> Theme:
    """For the text boxes and the ground behind dialogs, which Textual draws itself."""
    if palette.background == UNSET:
        return BUILTIN_THEMES["ansi-dark" if palette.dark else "ansi-light"]
    colour = {
        role: value if value[0] == "#" else f"ansi_{value}"
        for role, value in zip(palette._fields[1:], palette[1:], strict=True)
    }
    return Theme(
        f"tasuki-{hash(palette)}",
        primary=colour["accent"],
        foreground=colour["text"],
        background=colour["background"],
        surface=colour["bar"],
        panel=colour["cursor"],
        dark=palette.dark,
        variables={"input-cursor-background": colour["accent"], "text-disabled": colour["muted"]},
    )


@cache
def style_of(palette: Palette, roles: str) -> Style:
    """`roles` is words such as `bold`, `warning` and `on-cursor`. A later word overrides an earlier."""
    style = Style(color=palette.text, bgcolor=palette.background)
    for role in roles.split():
        if role.startswith("on-"):
            style += Style(bgcolor=getattr(palette, role[3:]))
        elif role in Palette._fields:
            style += Style(color=getattr(palette, role))
        elif role not in MARGINS:
            style += Style.parse(role)
    if palette.cursor == UNSET and "on-cursor" in roles:
        return style + Style(color=palette.text, reverse=True)
    return style + Style(underline=True) if palette.bar == UNSET and "on-bar" in roles else style
