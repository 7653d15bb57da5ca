"""A model of the press that American shops assume (SWOP), for a book that names no profile.

A patch of halftone is a mixture of the sixteen ways in which four solid inks can overlap
(Neugebauer), and it is mixed in square roots, because light spreads in paper (Yule and Nielsen).
Colours are CIE L*a*b* on white paper, and amounts of ink run from 0 to 1.
"""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
D50 = np.array([0.9642, 1, 0.8249])
# Below this, L*a*b* follows a straight line and not a cube root.
FOOT = 6 / 29
# By cyan, magenta and yellow in binary order: without black, and with it.
SOLIDS = (
    ((100, 0, 0), (22, 1, 0)),
    ((95, -6, 95), (20, -2, 12)),
    ((54, 76, -7), (14, 16, 0)),
    ((54, 70, 45), (15, 12, 6)),
    ((64, -41, -48), (17, -8, -10)),
    ((59, -68, 27), (17, -13, 4)),
    ((31, 20, -48), (11, 8, -9)),
    ((29, 0, -1), (12, 1, 0)),
)
# How much a dot of one half spreads.
GAIN = 0.06
# A colour that the press cannot reach should lose its brilliance, and keep its lightness.
WEIGHTS = np.array([2, 1, 1])
MOST_INK = 2.38
# The L* of solid black over as much grey as that allows.
DARKEST = 16
ROUNDS = 12


def printed(inks: Numbers) -> Numbers:
    """The colour of each row of cyan, magenta, yellow and black."""
    covered = inks + 4 * GAIN * inks * (1 - inks)
    shares = np.ones((1, len(inks)))
    for ink in covered.T[::-1]:
        shares = np.concatenate([shares * (1 - ink), shares * ink])
    return _lab((shares.T @ np.sqrt(_light(np.array(SOLIDS, float).reshape(16, 3)))) ** 2)


def lifted(colours: Numbers) -> Numbers:
    """Returns them with black raised to the press's darkest, and white left as it is."""
    darkest = _light(np.array([[DARKEST, 0, 0]]))
    return _lab(darkest + _light(colours) * (1 - darkest))


def inks_for(colours: Numbers) -> Numbers:
    """The inks that come nearest to each colour, by damped Gauss-Newton steps.

    Four inks have a choice in making three numbers. Leaning lightly against the least of cyan,
    magenta and yellow gives the grey part of every colour to black, which uses the least ink.
    """

    def miss(inks: Numbers) -> Numbers:
        excess = np.maximum(inks.sum(axis=1) - MOST_INK, 0)
        grey = inks[:, :3].prod(axis=1) / (inks[:, :3] ** 2).sum(axis=1).clip(1e-3)
        return np.column_stack([WEIGHTS * (printed(inks) - colours), 100 * excess, 10 * grey])

    inks, nudge = np.full((len(colours), 4), 0.3), 1e-4
    for damping in np.geomspace(1000, 10, ROUNDS):
        now = miss(inks)
        slopes = np.stack([(miss(inks + step) - now) / nudge for step in nudge * np.eye(4)], 1)
        pull = -(slopes @ now[..., None])[..., 0]
        # An ink that is pulled past none or all takes no part in this step.
        free = ~(((inks <= 0) & (pull < 0)) | ((inks >= 1) & (pull > 0)))
        slopes *= free[..., None]
        normal = slopes @ slopes.transpose(0, 2, 1) + damping * np.eye(4)
        inks = (inks + np.linalg.solve(normal, (pull * free)[..., None])[..., 0]).clip(0, 1)
    return inks


def _light(lab: Numbers) -> Numbers:
    """X, Y and Z, as shares of the paper's."""
    middle = (lab[:, 0] + 16) / 116
    roots = np.column_stack([middle + lab[:, 1] / 500, middle, middle - lab[:, 2] / 200])
    return np.where(roots > FOOT, roots**3, 3 * FOOT**2 * (roots - 4 / 29))


def _lab(light: Numbers) -> Numbers:
    x, y, z = np.where(light > FOOT**3, np.cbrt(light), light / (3 * FOOT**2) + 4 / 29).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])
