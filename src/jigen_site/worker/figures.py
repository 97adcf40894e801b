"""Turns a matplotlib figure into an SVG file and a record."""

import io
import re
from collections.abc import Iterator

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import Arc, FancyArrowPatch, Patch
from matplotlib.quiver import Quiver
from matplotlib.text import Annotation, Text
from matplotlib.ticker import LogFormatter, ScalarFormatter
from numpy.typing import ArrayLike

from jigen_site.records import Record, Series
from jigen_site.steps import Picture

DENSE = 1500  # marks in one artist; beyond this a bitmap is smaller than the vectors
_COORDINATES = re.compile(r' [dxy]="[^"]*"')
_FURTHER_DIGITS = re.compile(r"(?<=\.\d{3})\d+")


def picture(figure: Figure) -> Picture:
    for axes in figure.axes:
        for marks in axes.collections:
            if max(np.shape(marks.get_offsets())[0], np.size(marks.get_array())) > DENSE:  # type: ignore[arg-type]
                marks.set_rasterized(True)
    # A thousandth of a point cannot be seen, and the further digits do not compress.
    svg = _COORDINATES.sub(lambda match: _FURTHER_DIGITS.sub("", match[0]), _svg(figure)).encode()
    width, height = (round(inches * 96) for inches in figure.get_size_inches())
    empty = not any(axes.has_data() or axes.texts or axes.tables for axes in figure.axes)
    return Picture(svg, width, height, _record(figure), empty)


def _svg(figure: Figure) -> str:
    """What `savefig` writes, without the trial drawing that it makes first."""
    buffer, canvas, dpi = io.StringIO(), figure.canvas, figure.dpi
    figure.dpi = 144  # of the bitmaps within
    try:
        with mpl.rc_context({"svg.hashsalt": "jigen", "svg.fonttype": "path"}):
            FigureCanvasSVG(figure).print_svg(buffer, metadata={"Date": None, "Creator": None})  # type: ignore[no-untyped-call]
    finally:
        figure.set_canvas(canvas)
        figure.dpi = dpi
    return buffer.getvalue()


def _record(figure: Figure) -> Record:
    texts = [text.get_text() for part in (figure, *figure.subfigs) for text in part.texts]
    texts += [text.get_text() for legend in figure.legends for text in legend.findobj(Text)]
    data: list[Series] = []
    all_axes = [axes for parent in figure.axes for axes in (parent, *parent.child_axes)]
    for number, axes in enumerate(all_axes, start=1):
        if not isinstance(axes, Axes):  # a secondary axis, which holds no data
            texts += [axes.get_xlabel(), axes.get_ylabel()]
            continue
        texts += _texts(axes)
        data += [_series(f"axes {number} {name}", values) for name, values in _axes_numbers(axes)]
    return Record(texts=[text for text in texts if text], data=[s for s in data if s["count"]])


def _texts(axes: Axes) -> Iterator[str]:
    yield from (axes.get_title(side) for side in ("left", "center", "right"))
    for axis in (axes.xaxis, axes.yaxis, *([axes.zaxis] if hasattr(axes, "zaxis") else [])):
        yield axis.get_label_text()
        yield "" if axis.get_scale() == "linear" else f"({axis.get_scale()} scale)"
        # Automatic ticks follow from the data, and their number from the layout.
        if not isinstance(axis.get_major_formatter(), ScalarFormatter | LogFormatter):
            yield from (label.get_text() for label in axis.get_ticklabels())
    for holder in (*axes.texts, *axes.tables, *axes.artists, axes.get_legend()):
        if holder and holder.get_visible():
            yield from (text.get_text() for text in holder.findobj(Text))


def _axes_numbers(axes: Axes) -> Iterator[tuple[str, ArrayLike]]:
    if axes.get_label() == "<colorbar>":
        yield "range", [*axes.get_xlim(), *axes.get_ylim()]
        return
    if axes.get_adjustable() == "box":  # otherwise the layout moves the limits
        if not axes.get_autoscalex_on():
            yield "x limits", axes.get_xlim()
        if not axes.get_autoscaley_on():
            yield "y limits", axes.get_ylim()
    # Bars and labels come by the dozen, so artists of one class share their series.
    merged: dict[str, list[ArrayLike]] = {}
    for artist in (*axes.lines, *axes.collections, *axes.patches, *axes.images, *axes.texts):
        if artist.get_visible():
            for name, values in _numbers(artist):
                flat = np.ma.filled(np.ma.ravel(np.ma.asarray(values, dtype=float)), np.nan)
                merged.setdefault(f"{type(artist).__name__} {name}", []).append(flat)
    yield from ((name, np.concatenate(parts)) for name, parts in merged.items())


def _numbers(artist: Artist) -> Iterator[tuple[str, ArrayLike]]:
    points: ArrayLike = []
    if hasattr(artist, "get_data_3d") or hasattr(artist, "_offsets3d"):
        yield "xyz", getattr(artist, "_offsets3d", None) or artist.get_data_3d()  # type: ignore[attr-defined]
    elif isinstance(artist, AxLine):
        end = artist.get_xy2()
        points = np.array([artist.get_xy1(), (1, artist.get_slope()) if end is None else end])
    elif isinstance(artist, Line2D):
        points = artist.get_xydata()
    elif isinstance(artist, Annotation):
        tail = artist.anncoords == "data"  # an offset in points depends on font metrics
        points = [_in_units(artist, xy) for xy in [artist.xy, artist.xyann][: 1 + tail]]
    elif isinstance(artist, Text):
        points = [_in_units(artist, artist.get_position())]
    elif isinstance(artist, FancyArrowPatch):
        points = artist._posA_posB or []  # type: ignore[attr-defined]
    elif isinstance(artist, Patch):
        if isinstance(artist, Arc):
            yield "angles", [artist.theta1, artist.theta2]
        points = artist.get_patch_transform().transform(artist.get_path().vertices)
    elif isinstance(artist, AxesImage):
        yield "values", np.ma.asarray(artist.get_array())
        yield "extent and colour range", [*artist.get_extent(), *artist.get_clim()]
    elif isinstance(artist, Collection):
        if (values := artist.get_array()) is not None:
            yield "values", values
        elif len(colours := artist.get_facecolor()) > 1:
            yield "colours", np.asarray(colours)
        if isinstance(artist, Quiver):
            yield "arrows", np.ma.concatenate([artist.U, artist.V])
        if isinstance(artist, PathCollection) and len(artist.get_sizes()) > 1:
            yield "sizes", artist.get_sizes()
        if isinstance(artist, PathCollection | Quiver):
            points = artist.get_offsets()
        elif isinstance(artist, QuadMesh):
            points = artist.get_coordinates()
        else:
            points = [vertex for path in artist.get_paths() for vertex in np.asarray(path.vertices)]
    yield from zip("xy", np.ma.asarray(points, dtype=float).reshape(-1, 2).T, strict=True)


def _in_units(text: Text, xy: tuple[float, float]) -> list[float]:
    """A position on a date or category axis, as numbers."""
    return [float(text.convert_xunits(xy[0])), float(text.convert_yunits(xy[1]))]  # type: ignore[no-untyped-call]


def _series(name: str, values: ArrayLike) -> Series:
    numbers = np.asarray(values, dtype=float)
    finite = np.isfinite(numbers)
    # The legacy generator's stream is frozen. Regular weights would miss a mirrored image.
    weights = np.random.RandomState(0).random(numbers.size)[finite]
    numbers = numbers[finite]
    summary = [0.0] * 4
    if numbers.size:
        summary = [
            numbers.min(),
            numbers.max(),
            numbers.mean(),
            weights @ (numbers - numbers.mean()),
        ]
    low, high, mean, weighted = (float(f"{round(value, 13) + 0.0:.12g}") for value in summary)
    return Series(of=name, count=numbers.size, min=low, max=high, mean=mean, weighted=weighted)
