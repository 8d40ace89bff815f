"""A panel as a PNG, for mail clients that do not show SVG."""

import sys
from functools import lru_cache
from importlib.resources import files
from math import ceil
from pathlib import Path

from turnpost.service.boards.board import PANEL_WIDTH

PICTURE_WIDTH = PANEL_WIDTH * 3 // 2
"""Clear on a phone. Drawing is most of the work of sending a mail, and grows with the pixels."""

# resvg drops text silently when it finds no font, so the system's fonts are never relied on.
FONT_FILES = {
    weight: str(files("font_roboto") / "files" / f"Roboto-{weight}.ttf")
    for weight in ("Regular", "Bold")
}

# Two bindings of resvg draw the same picture. The first is three times as quick, but has no wheels
# for Python 3.15.
if sys.version_info < (3, 15):
    from resvg import render, usvg

    def _draw(svg: str) -> bytes:
        # New for each picture, since only the thread that made them may use them.
        options = usvg.Options.default()
        options.font_family = "Roboto"
        for path in FONT_FILES.values():
            # Given the path instead, resvg would open the file again for every glyph.
            options.load_font_data(Path(path).read_bytes())
        tree = usvg.Tree.from_str(svg, options)
        width, height = tree.int_size()
        zoom = PICTURE_WIDTH / width
        return render(tree, (zoom, 0, 0, 0, zoom, 0), bg_size=(PICTURE_WIDTH, ceil(height * zoom)))

else:
    from resvg_py import svg_to_bytes

    def _draw(svg: str) -> bytes:
        fonts = {"font_files": list(FONT_FILES.values()), "font_family": "Roboto"}
        return svg_to_bytes(str(svg), width=PICTURE_WIDTH, skip_system_fonts=True, **fonts)


@lru_cache(maxsize=64)
def png(svg: str) -> bytes:
    """Cached, since most panels stay the same from one mail of a game to the next."""
    try:
        return _draw(svg)
    except BaseException as error:
        # A fault may come as a Rust panic, which `except Exception` would let by.
        if type(error).__name__ == "PanicException":
            raise ValueError(f"The SVG cannot be drawn: {error}") from None
        raise
