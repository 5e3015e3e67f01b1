"""Draw `screenshots/` from the real app: `make screenshots`, or `screenshots.py FOLDER` for every screen.

Each character is placed on the cell grid, since SVG exports misplace Japanese.
Needs fontconfig, DejaVu Sans Mono and Noto Sans Mono CJK JP (Debian: fonts-dejavu-core, fonts-noto-cjk).
"""

import asyncio
import subprocess
import sys
from functools import cache
from pathlib import Path

import setups
from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from scenes import PROJECT, SCENES, change_as_an_agent, come_to_rest, demo, fix_the_world

from tasuki.demo.agent import add_entry
from tasuki.demo.workspace import TO_COME
from tasuki.desk_state.theme_files import load_palette, theme_files

CELL_WIDTH, CELL_HEIGHT, MARGIN = 11, 25, 12
NARROW, WIDE, TINY = (44, 30), (120, 26), (30, 12)
SHORT = (44, 21)
SIDE_BY_SIDE = ["desk", "triage", "source"]
# Each setup, and the keys that reach its entry that looks done.
SETUPS = {
    "auto-memory": (setups.auto_memory, "j j"),
    "vault": (setups.vault, "j j j"),
    "worktrees": (setups.worktrees, ""),
}


@cache
def font(is_wide: bool, is_bold: bool) -> ImageFont.FreeTypeFont:
    family = "Noto Sans Mono CJK JP" if is_wide else "DejaVu Sans Mono"
    command = ["fc-match", "-f", "%{family}\n%{index}\n%{file}", family + (":bold" if is_bold else "")]
    found, index, file = subprocess.check_output(command, text=True).splitlines()
    # fc-match always answers, and its stand-in would draw Japanese as empty boxes.
    if family not in found:
        sys.exit(f"Install the font {family} first.")
    return ImageFont.truetype(file, 20 if is_wide else 18, int(index))


def picture(ui) -> Image.Image:
    columns, rows = ui.app.size
    palette = ui.app.palette
    size = (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, palette.background)
    draw = ImageDraw.Draw(image)
    for row, strip in enumerate(ui.strips):
        x, y = MARGIN, MARGIN + row * CELL_HEIGHT
        for text, style, _ in strip:
            ink = style.color.get_truecolor().hex if style and style.color else palette.text
            ground = style.bgcolor.get_truecolor().hex if style and style.bgcolor else palette.background
            if style and style.reverse:
                ink, ground = ground, ink
            for character in text:
                width = cell_len(character) * CELL_WIDTH
                draw.rectangle((x, y, x + width, y + CELL_HEIGHT - 1), ground)
                face = font(width > CELL_WIDTH, bool(style and style.bold))
                draw.text((x + width / 2, y + CELL_HEIGHT - 6), character, ink, face, anchor="ms")
                x += width
    return image


def beside(images: list[Image.Image]) -> Image.Image:
    sheet = Image.new("RGBA", (sum(image.width + MARGIN for image in images) - MARGIN, images[0].height))
    for index, image in enumerate(images):
        sheet.paste(image, (index * (image.width + MARGIN), 0))
    return sheet


async def shoot(scene: str, language: str, size: tuple[int, int], theme: str | None = None) -> Image.Image:
    async with demo(language, size) as ui:
        if theme:
            ui.app.theme_name = theme
            ui.app.use_palette(load_palette(theme_files()[theme]))
        if scene == "changes":
            await change_as_an_agent(ui)
        return await picture_after(ui, *SCENES[scene][1])


async def picture_after(ui, *keys: str) -> Image.Image:
    await come_to_rest(ui)
    await ui.press(*keys)
    await come_to_rest(ui)
    return picture(ui)


async def guide_pictures(folder: Path, language: str) -> None:
    for name, (setup, keys) in SETUPS.items():
        async with demo(language, SHORT, setup) as ui:
            save(await picture_after(ui, *keys.split()), folder / f"{name}-{language}.png")
    async with demo(language, NARROW) as ui:
        evening = [await picture_after(ui, *keys.split()) for keys in ("p", "escape c", "escape w")]
        save(beside(evening), folder / f"evening-{language}.png")
    async with demo(language, NARROW) as ui:
        await change_as_an_agent(ui)
        save(beside([picture(ui), await picture_after(ui, "C")]), folder / f"desk-{language}.png")


async def animation(path: Path, language: str) -> None:
    """An old entry is cleared on its evidence, its repeat with one key, and an agent adds a new one."""
    story = [("", 2), ("t", 4), ("enter", 2), ("j j enter", 3), ("escape j enter", 3), ("escape escape", 1.5)]
    story += [("d", 3), ("=", 2), ("escape", 1.5)]
    frames = []
    async with demo(language, NARROW) as ui:
        for keys, _ in story:
            frames.append(await picture_after(ui, *keys.split()))
        add_entry(ui.app.workspace.root, TO_COME[0])
        await come_to_rest(ui)
        frames.append(picture(ui))
    durations = [seconds * 1000 for _, seconds in story] + [3000]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def save(image: Image.Image, path: Path) -> None:
    image.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def published(folder: Path) -> None:
    for language in ("ja", "en"):
        save(
            beside([await shoot(scene, language, NARROW) for scene in SIDE_BY_SIDE]),
            folder / f"{language}.png",
        )
        await animation(folder / f"triage-{language}.gif", language)
        await guide_pictures(folder, language)
    save(await shoot("review", "en", WIDE), folder / "review.png")
    save(await shoot("lessons", "en", WIDE), folder / "lessons.png")
    save(
        beside([await shoot("desk", "ja", NARROW, theme) for theme in ("ai", "washi", "contrast")]),
        folder / "themes.png",
    )


async def every_screen(folder: Path) -> None:
    for language, size, across in (("ja", NARROW, 4), ("en", (120, 40), 1), ("ja", TINY, 5)):
        images = [await shoot(scene, language, size) for scene in SCENES]
        for first in range(0, len(images), across):
            save(beside(images[first : first + across]), folder / f"{language}-{size[0]}-{first}.png")


if __name__ == "__main__":
    fix_the_world()
    asyncio.run(every_screen(Path(sys.argv[1])) if sys.argv[1:] else published(PROJECT / "screenshots"))
