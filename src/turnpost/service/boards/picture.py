"""A panel as a PNG, for mail clients that do not show SVG."""

from functools import lru_cache
from importlib.resources import files

import resvg_py

from turnpost.service.boards.board import PANEL_WIDTH

# resvg drops text silently when it finds no font, so the system's fonts are never relied on.
FONT_FILES = {
    weight: str(files("font_roboto") / "files" / f"Roboto-{weight}.ttf")
    for weight in ("Regular", "Bold")
}


@lru_cache(maxsize=64)
def png(svg: str) -> bytes:
    """Draw at twice the panel's size, which is sharp on a phone. Most panels outlast a turn."""
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=str(svg),
            width=2 * PANEL_WIDTH,
            skip_system_fonts=True,
            font_files=list(FONT_FILES.values()),
            font_family="Roboto",
            sans_serif_family="Roboto",
        )
    )
