"""A downloaded notebook runs solutions and starter code in line with the other cells, where the
page sets them apart. So the cells also run in each notebook's order, to see that it is the same."""

from collections.abc import Iterator

from jigen_site.lesson.model import Cell, Lesson
from jigen_site.lesson.steps import Owner, Replay, Step, plan


def schedule(lesson: Lesson) -> list[tuple[Owner, Step]]:
    """The plan, with the replays put in where the notebooks first part from the page."""
    steps = list(plan(lesson))
    apart = (at for at, (owner, _) in enumerate(steps) if isinstance(owner, Cell) and _apart(owner))
    first = next(apart, len(steps))
    cells = [owner for owner, _ in steps[first:] if isinstance(owner, Cell)]
    return [*steps[:first], *_replays(cells), *steps[first:]]


def _replays(cells: list[Cell]) -> Iterator[tuple[Owner, Step]]:
    bare = [cell for cell in cells if not cell.scope]
    if bare == cells[: len(bare)]:  # then the notebook with solutions begins with the other
        bare = []
    for scope, solutions, chosen in ((-1, True, cells), (-2, False, bare)):
        # Without starter code, only a solution can disturb, and only what follows it.
        needed = any(cell.exercise for cell in chosen) or (solutions and len(chosen) > 1)
        for cell in chosen if needed else []:
            step = Step("cell", cell.code, scope, cell.raises, tuple(cell.warns), replay=True)
            yield Replay(cell.place, solutions), step


def _apart(cell: Cell) -> bool:
    return bool(cell.scope or cell.exercise)
