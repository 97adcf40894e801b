"""A small SVG canvas in data coordinates. Colours are classes of drills.css, so they follow the
page into dark mode and print."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import hypot

from jigen_site.browser.drills.writing import Numbers, short

type Point = tuple[float, float]

_HEAD = 8  # the length of an arrow's head, in pixels


@dataclass
class Canvas:
    width: int
    height: int
    x: Point  # the values at the left and right of the plotting area
    y: Point  # at its bottom and top
    margins: tuple[int, int, int, int] = (0, 0, 0, 0)  # left, bottom, right, top
    parts: list[str] = field(default_factory=list)

    def at(self, x: float, y: float) -> Point:
        left, bottom, right, top = self.margins
        across = (float(x) - self.x[0]) / (self.x[1] - self.x[0])
        down = (self.y[1] - float(y)) / (self.y[1] - self.y[0])
        return left + across * (self.width - left - right), top + down * (
            self.height - top - bottom
        )

    def line(self, points: Iterable[Point], style: str) -> None:
        self._path([self.at(*point) for point in points], style)

    def arrow(self, start: Point, end: Point, style: str, clear: float = 0) -> None:
        """`clear` pixels are left free at both ends."""
        (x0, y0), (x1, y1) = self.at(*start), self.at(*end)
        length = hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        tip = (x1 - clear * dx, y1 - clear * dy)
        x, y, half = tip[0] - _HEAD * dx, tip[1] - _HEAD * dy, _HEAD / 2
        self._path([(x0 + clear * dx, y0 + clear * dy), tip], style)
        self._path([(x - half * dy, y + half * dx), tip, (x + half * dy, y - half * dx)], style)

    def dot(self, point: Point, style: str = "dot", radius: int = 3) -> None:
        x, y = self.at(*point)
        self.parts.append(f'<circle class="{style}" cx="{x:.1f}" cy="{y:.1f}" r="{radius}"/>')

    def text(self, point: Point, text: str, style: str = "", shift: Point = (0, 0)) -> None:
        """Centred on the point moved by `shift` pixels, right and down."""
        x, y = self.at(*point)
        styled = f' class="{style}"' if style else ""
        place = f'x="{x + shift[0]:.0f}" y="{y + shift[1] + 4:.0f}"'  # 4: half a digit's height
        self.parts.append(f"<text{styled} {place}>{text}</text>")

    def node(self, point: Point, name: str, radius: int) -> None:
        self.dot(point, "node", radius)
        self.text(point, name)

    def y_ticks(self, values: Numbers) -> None:
        for value in values:
            self.line([(self.x[0], value), (self.x[1], value)], "grid")
            self.text((self.x[0], value), short(value), "tick end", (-4, 0))

    def x_ticks(self, values: Numbers, grid: bool = True) -> None:
        for value in values:
            if grid:
                self.line([(value, self.y[0]), (value, self.y[1])], "grid")
            self.text((value, self.y[0]), short(value), "tick", (0, 11))

    def titles(self, x: str, y: str) -> None:
        self.text((sum(self.x) / 2, self.y[0]), x, "tick", (0, self.margins[1] - 9))
        self.text((self.x[0], self.y[1]), y, "tick start", (2 - self.margins[0], -15))

    def svg(self, description: str) -> str:
        size = f'viewBox="0 0 {self.width} {self.height}" width="{self.width}"'
        return (
            f'<svg class="sketch" {size} role="img" aria-label="{description}">'
            f"{''.join(self.parts)}</svg>"
        )

    def _path(self, pixels: list[Point], style: str) -> None:
        steps = " ".join(f"{x:.1f} {y:.1f}" for x, y in pixels)
        self.parts.append(f'<path class="{style}" d="M{steps}"/>')
