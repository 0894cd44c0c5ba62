"""The figures that are held, and the rule for when one has got worse."""
import statistics
from typing import NamedTuple

Measured = dict[str, float | None]  # None where there was nothing to measure, as when every ray missed
Recorded = dict[str, tuple[float, float]]  # the mean, and the noise

# A full run makes some 200 comparisons, so three standard deviations would often fail by chance.
DEVIATIONS = 4


class Figure(NamedTuple):
    more_is_better: bool
    step: float  # the least that it can move by: the scorer's last digit, one ray, or one count. 0 for a verdict


FIGURES = {
    "first_try": Figure(True, 0),
    "up_right": Figure(True, 0),
    "scale_right": Figure(True, 0),
    "misleads": Figure(False, 0),
    "place": Figure(True, 0),
    "passes_check": Figure(True, 0),
    "offset_cm": Figure(False, 0.01),
    "within_5cm": Figure(True, 0.02),
    "phantom": Figure(False, 0.02),
    "leak": Figure(False, 0.02),
    "floor_cm": Figure(False, 0.01),
    "floor_holes": Figure(False, 0.07),
    "floor_tilt": Figure(False, 0.1),
    "backfaces": Figure(False, 0.02),
    "pierced": Figure(False, 0.01),
    "fragments": Figure(False, 1),
    "slivers": Figure(False, 0.01),
    "non_manifold": Figure(False, 1),
    "triangles": Figure(False, 1),
    "walkable_m2": Figure(True, 0.01),
    "fell": Figure(False, 1),
    "stuck": Figure(False, 1),
}


def sound_runs(runs: list[Measured]) -> list[Measured]:
    """A run that lost a figure which another has is a failure, not noise: it would make any later loss pass."""
    counts = [sum(value is not None for value in run.values()) for run in runs]
    return [run for run, count in zip(runs, counts) if count == max(counts)]


def summarise(runs: list[Measured]) -> Recorded:
    """A figure that some run could not measure is not recorded, and a verdict is recorded at its worst."""
    recorded: Recorded = {}
    for name, figure in FIGURES.items():
        values = [value for run in runs if (value := run.get(name)) is not None]
        if len(values) < len(runs):
            continue
        if figure.step == 0:
            recorded[name] = (min(values) if figure.more_is_better else max(values), 0)
        else:
            recorded[name] = (round(statistics.fmean(values), 3), round(DEVIATIONS * statistics.stdev(values) + figure.step, 3))
    return recorded


def is_worse(figure: Figure, value: float | None, than: float | None, noise: float) -> bool:
    if value is None or than is None:
        return value is None and than is not None
    loss = than - value if figure.more_is_better else value - than
    return round(loss, 6) > noise
