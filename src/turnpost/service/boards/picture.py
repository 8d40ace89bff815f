"""A panel as a PNG, for mail clients that do not show SVG."""

from functools import lru_cache
from importlib.resources import files

import resvg_py

from turnpost.service.boards.board import PANEL_WIDTH

PICTURE_WIDTH = PANEL_WIDTH * 3 // 2
"""Clear on a phone. Drawing is most of the work of sending a mail, and grows with the pixels."""

# resvg drops text silently when it finds no font, so the system's fonts are never relied on.
FONT_FILES = {
    weight: str(files("font_roboto") / "files" / f"Roboto-{weight}.ttf")
    for weight in ("Regular", "Bold")
}


@lru_cache(maxsize=64)
def png(svg: str) -> bytes:
    """Cached, since an answer and the next turn mail often show the same panel."""
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=str(svg),
            width=PICTURE_WIDTH,
            skip_system_fonts=True,
            font_files=list(FONT_FILES.values()),
            font_family="Roboto",
            sans_serif_family="Roboto",
        )
    )
