"""Observations on the first two components, alone and with the variables."""

from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from pcaexplain.arrays import Floats
from pcaexplain.document import Plot
from pcaexplain.narration.plots import frame
from pcaexplain.narration.plots.cloud import LEGEND_WIDTH, MOST_NAMED, MOST_POINTS, Cloud
from pcaexplain.narration.plots.lettering import Labels, fitted
from pcaexplain.narration.plots.palette import GROUP_COLOURS, INK, MUTED, component_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_NAMED_SMALL, MOST_OUTERMOST = 60, 6


def component_axes(axes: "Axes", shown: Floats, titles: Sequence[str]) -> Labels:
    frame.show_equally(axes, shown)
    for c, axis in enumerate([axes.xaxis, axes.yaxis]):
        frame.label_axis(axis, titles[c], component_colour(c))
    frame.add_zero_lines(axes)
    return Labels(axes)


def scores_plot(cloud: Cloud, titles: Sequence[str], *, has_names: bool) -> Plot:
    ellipses = cloud.ellipses
    corners = np.vstack([cloud.corners(), *ellipses.values()])
    margin = LEGEND_WIDTH if cloud.groups else frame.RIGHT

    def draw(figure: "Figure") -> None:
        axes = frame.add_axes(figure, right=margin)
        labels = component_axes(axes, corners, titles)
        cloud.draw(axes)
        for style, outline in ellipses.items():
            axes.plot(*outline.T, color=GROUP_COLOURS[style], linewidth=0.8, zorder=4)
        cloud.draw_legend(axes)
        if has_names and MOST_NAMED < len(cloud.points) <= MOST_POINTS:
            outermost = np.argsort(-np.hypot(*cloud.points.T), kind="stable").tolist()
            named = outermost if len(outermost) <= MOST_NAMED_SMALL else outermost[:MOST_OUTERMOST]
            cloud.label(labels, named, MUTED, size=7)
        else:
            cloud.label(labels)

    return Plot(frame.WIDTH, frame.height_for(corners, frame.WIDTH - margin, most=3.0), draw)


def rotated_cloud(cloud: Cloud, titles: Sequence[str]) -> Plot:
    def draw(figure: "Figure") -> None:
        axes = frame.add_axes(figure)
        labels = component_axes(axes, cloud.corners(), titles)
        cloud.draw(axes)
        cloud.label(labels)

    return Plot(frame.HALF_WIDTH, frame.HALF_WIDTH - 0.15, draw)


def biplot(cloud: Cloud, titles: Sequence[str], tips: Floats, names: Sequence[str]) -> Plot:
    """`tips` are the variables' arrows, already scaled, longest first."""
    shown = np.vstack([cloud.corners(), tips * 1.1])

    def draw(figure: "Figure") -> None:
        axes = frame.add_axes(figure)
        labels = component_axes(axes, shown, titles)
        Cloud(cloud.points, cloud.name).draw(axes, faint=len(cloud.points) > MOST_NAMED)
        labels.avoid(cloud.points[:300], 1)
        add_variables(labels, tips, names)
        cloud.label(labels, colour=MUTED)

    return Plot(frame.WIDTH, frame.height_for(shown, frame.WIDTH, least=2.6, most=3.7), draw)


def chosen_arrows(tips: Floats, most: int) -> list[int]:
    """All the variables, longest first; of too many, the longest in each direction."""
    order = np.argsort(-np.round(np.hypot(*tips.T), 12), kind="stable")
    if len(tips) <= most:
        return list(order.tolist())
    order = order[np.hypot(*tips[order].T) > 0.25 * np.hypot(*tips[order[0]])]
    angles = np.arctan2(tips[:, 1], tips[:, 0])
    for degrees in count(12, 3):  # ever further apart, until no direction is left out
        chosen, left = [], order
        while len(left):
            chosen.append(int(left[0]))
            left = left[np.cos(angles[left] - angles[left[0]]) < np.cos(np.radians(degrees))]
        if len(chosen) <= most:
            break
    return chosen


def add_variables(labels: Labels, tips: Floats, names: Sequence[str]) -> None:
    frame.add_arrows(labels.axes, tips, [INK] * len(tips), 0.8)
    for tip in tips:
        labels.avoid_line(np.zeros(2), tip)
    for tip, name in zip(tips, names, strict=True):
        labels.place(fitted(name, 105), tip, towards=tip)
