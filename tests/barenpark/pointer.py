"""Making a move on a game's page as a player with a mouse would."""

from tests.barenpark.tables import COMPONENTS
from turnpost.domain.barenpark.components import open_box
from turnpost.domain.barenpark.grid import mask_of, shape_of
from turnpost.service.boards.barenpark.shapes import middle_first

# After these, a tile has lain in all eight ways.
_REORIENTING = ("Turn", "Turn", "Turn", "Flip", "Turn", "Turn", "Turn")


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
    plot = page.locator(f'[data-park] [data-cell="{cell}"] > rect')
    plot.evaluate("plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = plot.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def move_in_the_air(page):
    return page.locator(".park-ghost").get_attribute("data-move")


def _place(page, move, cells):
    names = {_position(page, cell): cell for cell in cells}
    tile = open_box(COMPONENTS, 2).by_shape[shape_of(mask_of(names))]
    _target(page, f"hand-{tile.name}").click()
    for button in (*_REORIENTING, None):
        spot = point_at(page, names[middle_first(names)[0]])
        page.mouse.move(*spot)
        if move_in_the_air(page) == move:
            page.mouse.click(*spot)
            return
        assert button, f"No way of turning {tile.name} gives {move}."
        page.locator(".park-controls").get_by_role("button", name=button).click()


def _position(page, cell):
    at = page.locator(f'[data-park] [data-cell="{cell}"]').get_attribute("data-at")
    return tuple(map(int, at.split()))


def _target(page, key):
    """Wait until a script has made the thing clickable."""
    return page.locator(f'[data-target="{key}"][tabindex]')
