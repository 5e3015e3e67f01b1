import pytest
from rich.color import Color, ColorSystem

from tasuki.desk_state.theme_files import bundled_folder
from tasuki.desk_state.theme_schema import validated

THEMES = sorted(bundled_folder().glob("*.toml"))


def luminance(colour, system):
    channels = Color.parse(colour).downgrade(system).get_truecolor().normalized
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("path", THEMES, ids=lambda path: path.stem)
@pytest.mark.parametrize("system", [ColorSystem.TRUECOLOR, ColorSystem.EIGHT_BIT])
def test_a_bundled_theme_is_valid_and_legible(path, system):
    theme = validated(path)
    if path.stem == "terminal":
        assert "#" not in str(theme)
        return
    for ink in ("text", "muted", "accent", "danger", "warning", "success"):
        for ground in ("background", "bar", "cursor"):
            darker, lighter = sorted((luminance(theme[ink], system), luminance(theme[ground], system)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, ground)
