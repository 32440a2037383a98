"""Further rows, for a PCA that has been fitted already."""

from typing import Any

import numpy as np

from pcaexplain.arrays import Floats
from pcaexplain.reading.table import Table


def read_new_rows(data: Any, fitted: Table) -> Floats:
    return np.array(data, dtype=float).reshape(-1, len(fitted.columns))
