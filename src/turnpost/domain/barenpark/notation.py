"""Reading a move. A legal move is checked by itself; only a refusal lists the others."""

from turnpost.domain.barenpark.components import CREW, ICONS, TAKEN_WITH, WHEELBARROW, Tile
from turnpost.domain.barenpark.grid import MAX_AREAS, SIDE, around, shape_of
from turnpost.domain.barenpark.moves import (
    AddArea,
    Move,
    Pass,
    Place,
    Take,
    can_place,
    legal_moves,
    may_cover_pits,
    within_reach,
)
from turnpost.domain.barenpark.plan import ENTRANCE, LETTERS, Cell, Plan, Site, beside
from turnpost.domain.barenpark.state import State
from turnpost.domain.barenpark.suggestions import suggest
from turnpost.domain.barenpark.vocabulary import ARTICLES, BEARINGS, CELL, words_of
from turnpost.domain.errors import Ambiguous, Illegal, MoveError, Unreadable
from turnpost.domain.notation import MAX_MOVE_LENGTH, tidy

_AREA_FORM = "Name a pile, a direction and one of your areas, as in “area 1 north A”."
_SITE_FILLERS = frozenset({"of", "pile"})


def parse(state: State, text: str) -> Move:
    if len(text) > MAX_MOVE_LENGTH:
        raise Unreadable(f"A move has at most {MAX_MOVE_LENGTH} characters.")
    verb, *words = words_of(tidy(text)) or [""]
    try:
        return _READERS.get(verb, _read_nonsense)(state, words)
    except MoveError as error:
        error.suggestions = error.suggestions or suggest(state, [verb, *words])
        raise


def _read_nonsense(_state: State, _words: list[str]) -> Move:
    raise Unreadable("A move starts with place, take, area or pass.")


def _read_place(state: State, words: list[str]) -> Move:
    cells, naming = _cells_among(words, state.park.land.plan)
    named = _tiles_named(state, naming) if naming else None
    if not cells:
        raise Unreadable("Name the cells that the tile covers, as in “place A1 A2”.")
    _refuse_during_icons(state)
    _, names, bits = zip(*sorted(cells), strict=True)
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise Unreadable(f"{twice} is named twice.")
    mask = sum(bits)
    _check_cells(state, mask)
    tile = _tile_with_shape(state, mask, named)
    if state.park.covered and not around(mask) & state.park.covered:
        raise Illegal("The tile must share an edge with a tile or statue in your park.", rule="B4")
    return Place(tile.name, mask, names)


def _cells_among(words: list[str], plan: Plan) -> tuple[list[Cell], list[str]]:
    """Return the cells that `words` name, and the other words."""
    cells, others = [], []
    for word in words:
        if cell := plan.cells.get(word):
            cells.append(cell)
        elif CELL.fullmatch(word):
            raise _no_such_cell(word.upper(), plan)
        elif word not in ("on", "at"):
            others.append(word)
    return cells, others


def _no_such_cell(name: str, plan: Plan) -> MoveError:
    if name[0] in LETTERS[len(plan.sites) :]:
        return Illegal(f"{name} is outside your park: you have no area {name[0]}.", rule="B4")
    last = f"{LETTERS[len(plan.sites) - 1]}{SIDE * SIDE}"
    return Unreadable(f"There is no cell {name}. Areas have 16 cells, and yours are A1 to {last}.")


def _check_cells(state: State, cells: int) -> None:
    park = state.park
    if covered := cells & park.covered:
        raise Illegal(f"{park.land.plan.names(covered)[0]} is already covered.", rule="B4")
    if (pits := cells & park.land.pits) and not may_cover_pits(state, park, cells):
        pit = park.land.plan.names(pits)[0]
        if state.pit_variant:
            raise Illegal(f"{pit} is a pit, and this is not your last turn.", rule="B16")
        raise Illegal(f"{pit} is a pit.", rule="B4")


def _tile_with_shape(state: State, cells: int, named: list[Tile] | None) -> Tile:
    tile, hand = state.box.by_shape.get(shape_of(cells)), dict(state.park.hand)
    if tile and tile.name in hand and (named is None or tile in named):
        return tile
    if tile is None:
        fault = "Those cells do not make the shape of any tile."
    elif named and tile not in named:
        fault = f"Those cells make the shape of {tile.name}, not {_either(named)}."
    else:
        fault = f"Those cells make the shape of {tile.name}, which is not in your hand."
    raise Illegal(f"{fault} You hold: {', '.join(hand) or 'nothing'}.", rule="B4")


def _read_take(state: State, words: list[str]) -> Move:
    named = _tiles_named(state, words)
    if not state.icons:
        raise _too_early(state, "Tiles are taken with the icons that you cover.")
    return Take(_one_of(state, "take", named, state.icons))


def _read_pass(state: State, words: list[str]) -> Move:
    named = _tiles_named(state, words) if words else []
    _refuse_during_icons(state)
    if can_place(state, state.park):
        raise Illegal("You can place a tile, so you may not pass.", rule="B6")
    if any(tile.kind == "green" for tile in named):
        return Pass(_one_of(state, "pass", named, WHEELBARROW))
    if named:
        raise Illegal("Only a green tile can be taken when you pass.", rule="B6")
    if greens := within_reach(state, WHEELBARROW):
        choices = [str(Pass(name)) for name in greens]
        raise Illegal(
            "When you pass you take a green tile. Name it.", rule="B6", suggestions=choices
        )
    return Pass(None)


def _tiles_named(state: State, words: list[str]) -> list[Tile]:
    """Return the tile with this name, or else those with these words in theirs: "koala"."""
    if tile := state.box.tiles.get("-".join(words)):
        return [tile]
    wanted = set(words) - ARTICLES
    if not wanted:
        raise Unreadable("Name the tile, such as river or koala-house.")
    tiles = [t for t in state.box.tiles.values() if wanted <= {t.kind, *words_of(t.name)}]
    if not tiles:
        raise Unreadable(f"No tile is called “{' '.join(words):.40}”.")
    return tiles


def _one_of(state: State, verb: str, named: list[Tile], icons: str) -> str:
    """Return the only tile of `named` that is left and that `icons` can take."""
    left = [tile for tile in named if state.supply.tiles[tile.slot]]
    if not left:
        rule = "B6" if verb == "pass" else "B8"
        raise Illegal(f"The supply has no {_either(named)} left.", rule=rule)
    allowed = [tile.name for tile in left if set(TAKEN_WITH[tile.kind]).intersection(icons)]
    if not allowed:
        needed = " or ".join(ICONS[icon] for icon in TAKEN_WITH[left[0].kind])
        fault = f"To take {left[0].name} you must cover this icon: {needed}."
        raise Illegal(f"{fault} {_still_to_use(icons)}", rule="B7")
    if len(allowed) > 1:
        raise Ambiguous(
            "Several tiles fit that name.", suggestions=[f"{verb} {n}" for n in allowed]
        )
    return allowed[0]


def _read_area(state: State, words: list[str]) -> Move:
    pile, direction, letter = _area_parts(words)
    _check_crew(state)
    if pile and not state.supply.piles[pile - 1]:
        raise Illegal(f"Pile {pile} is empty.", rule="B7")
    plan = state.park.land.plan
    sites = _sites_named(plan, direction, letter)
    if pile and len(sites) == 1:
        return AddArea(pile, sites[0], plan.open_sites[sites[0]])
    areas = [move for move in legal_moves(state) if isinstance(move, AddArea)]
    fitting = [move for move in areas if move.site in sites and pile in (None, move.pile)]
    if len(fitting) > 1:
        raise Ambiguous(f"That fits several moves. {_AREA_FORM}", suggestions=map(str, fitting))
    return fitting[0]


def _area_parts(words: list[str]) -> tuple[int | None, str | None, str | None]:
    """Return the pile, the direction and the area's letter, as far as they are given."""
    pile = direction = letter = None
    for word in words:
        if word in ("1", "2") and not pile:
            pile = int(word)
        elif word in BEARINGS and not direction:
            direction = BEARINGS[word]
        elif len(word) == 1 and word.upper() in LETTERS and not letter:
            letter = word.upper()
        elif word.isdigit() and not pile:
            raise Unreadable(f"There is no pile {word:.10}, only piles 1 and 2.")
        elif word not in _SITE_FILLERS:
            raise Unreadable(f"“{word:.20}” does not belong in this move. {_AREA_FORM}")
    return pile, direction, letter


def _check_crew(state: State) -> None:
    if len(state.park.land.areas) == MAX_AREAS:
        raise Illegal("Your park already has its four areas.", rule="B9")
    if not state.icons:
        raise _too_early(state, "An area is added when you cover a crew.")
    if CREW not in state.icons:
        raise Illegal(f"Only a crew adds an area. {_still_to_use(state.icons)}", rule="B7")


def _sites_named(plan: Plan, direction: str | None, letter: str | None) -> list[Site]:
    areas = dict(zip(LETTERS, plan.sites, strict=False))
    if letter and letter not in areas:
        raise Illegal(f"You have no area {letter}.", rule="B9")
    origins = [areas[letter]] if letter else plan.sites
    bearings = [direction] if direction else BEARINGS.values()
    named = [beside(origin, bearing) for origin in origins for bearing in bearings]
    if sites := [site for site in plan.open_sites if site in named]:
        return sites
    if named[0][1] > ENTRANCE[1]:
        raise Illegal("No area may lie further south than your entrance.", rule="B9")
    raise Illegal(f"Area {LETTERS[plan.sites.index(named[0])]} already lies there.", rule="B9")


def _refuse_during_icons(state: State) -> None:
    if state.icons:
        raise Illegal(f"You have placed this turn's tile. {_still_to_use(state.icons)}", rule="B7")


def _too_early(state: State, reason: str) -> Illegal:
    if can_place(state, state.park):
        return Illegal(f"Place a tile first. {reason}", rule="B4")
    return Illegal(f"You cannot place a tile, so you must pass. {reason}", rule="B6")


def _still_to_use(icons: str) -> str:
    return f"Still to use: {', '.join(ICONS[icon] for icon in icons)}."


def _either(tiles: list[Tile]) -> str:
    return " or ".join(tile.name for tile in tiles)


_READERS = {"place": _read_place, "take": _read_take, "area": _read_area, "pass": _read_pass}
