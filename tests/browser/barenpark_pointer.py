"""Making a move on a game's page as a player with a mouse would."""

from tests.barenpark.tables import COMPONENTS
from turnpost.domain.barenpark.components import open_box
from turnpost.domain.barenpark.grid import mask_of, shape_of
from turnpost.service.boards.barenpark.shapes import middle_first

_MIDDLE = """(selector) => {
    const plot = document.querySelector(selector);
    plot.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = plot.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""

_POSITIONS = """(cells) => cells
    .map((cell) => document.querySelector(`[data-park] [data-cell="${cell}"]`))
    .map((plot) => plot.dataset.at.split(" ").map(Number))"""


def play(page, move):
    """Add the canonical `move` to the draft. The page must already offer it."""
    match move.split():
        case ["place", *cells]:
            _place(page, move, cells)
        case ["area", pile, direction, letter]:
            _target(page, f"pile-{pile}").click()
            _target(page, f"site-{direction}-{letter}").click()
        case ["pass"]:
            page.get_by_role("button", name="pass").click()
        case [_, tile]:
            _target(page, f"supply-{tile}").click()


def point_at(page, cell):
    """Return the middle of a free cell on the screen. The tile in the air may lie over it."""
    return page.evaluate(_MIDDLE, f'[data-park] [data-cell="{cell}"] > rect')


def move_in_the_air(page):
    return page.evaluate("document.querySelector('.park-ghost').dataset.move")


def _place(page, move, cells):
    names = {
        tuple(at): cell for at, cell in zip(page.evaluate(_POSITIONS, cells), cells, strict=True)
    }
    tile = open_box(COMPONENTS, 2).by_shape[shape_of(mask_of(names))]
    _target(page, f"hand-{tile.name}").click()
    for _side in range(2):
        spot = point_at(page, names[middle_first(names)[0]])
        page.mouse.move(*spot)
        for _turn in range(4):
            if move_in_the_air(page) == move:
                page.mouse.click(*spot)
                return
            page.mouse.click(*spot, button="right")
        page.locator(".park-controls").get_by_role("button", name="Flip").click()
    raise AssertionError(f"No way of turning {tile.name} gives {move}.")


def _target(page, key):
    """Wait until a script has made the thing clickable."""
    return page.locator(f'[data-target="{key}"][tabindex]')
