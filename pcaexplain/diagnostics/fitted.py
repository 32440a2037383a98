"""The numbers inside a fitted scikit-learn model."""

import sys
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pcaexplain.arrays import Floats, Integers
from pcaexplain.errors import InputError

UNDERSTOOD = "`audit` takes a scikit-learn PCA, or a Pipeline of a StandardScaler and a PCA."


@dataclass(frozen=True, eq=False)
class Fitted:
    description: str
    names: tuple[str, ...] | None  # of the columns, if it was fitted on a frame
    n: int
    means: Floats  # in the data's own units
    stds: Floats | None  # None if it does not standardise
    components: Floats
    eigenvalues: Floats
    total_variance: float
    is_whitened: bool
    solver: str
    epsilon: float  # of the floats that it was fitted in

    def with_columns(self, order: Integers) -> "Fitted":
        return replace(
            self,
            names=None,
            means=self.means[order],
            stds=None if self.stds is None else self.stds[order],
            components=self.components[:, order],
        )


def read_model(model: Any) -> Fitted:
    steps = _steps(model)
    pca, scaler = steps[-1], steps[0] if len(steps) == 2 else None
    means, stds = np.asarray(pca.mean_, dtype=np.float64), None
    if scaler is not None and scaler.with_std:
        stds = np.asarray(scaler.scale_, dtype=np.float64)
        means = means * stds
    if scaler is not None and scaler.with_mean:
        means = means + scaler.mean_
    if not len(pca.components_) or not pca.explained_variance_[0] > 0:
        raise InputError("The model explains no variance, so there is nothing to audit.")
    names = getattr(steps[0], "feature_names_in_", None)
    return Fitted(
        " followed by ".join(type(step).__name__ for step in steps),
        None if names is None else tuple(names),
        int(pca.n_samples_),
        means,
        stds,
        np.asarray(pca.components_, dtype=np.float64),
        np.asarray(pca.explained_variance_, dtype=np.float64),
        float(pca.explained_variance_[0] / pca.explained_variance_ratio_[0]),
        bool(pca.whiten),
        # For "auto", only this says which solver ran.
        getattr(pca, "_fit_svd_solver", pca.svd_solver),
        float(np.finfo(pca.components_.dtype).eps),
    )


def _steps(model: Any) -> list[Any]:
    if "sklearn" not in sys.modules:
        raise InputError(f"Cannot audit a {type(model).__name__}. {UNDERSTOOD}")
    from sklearn.decomposition import PCA
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler

    steps = [step for _, step in model.steps] if type(model) is Pipeline else [model]
    steps = [step for step in steps if step is not None and not isinstance(step, str)]
    if [type(step) for step in steps] not in ([PCA], [StandardScaler, PCA]):
        names = ", ".join(type(step).__name__ for step in steps)
        what = (
            f"Pipeline of {names or 'no steps'}"
            if type(model) is Pipeline
            else type(model).__name__
        )
        raise InputError(f"Cannot audit a {what}. {UNDERSTOOD}")
    for step in steps:
        if not hasattr(step, "n_features_in_"):
            raise InputError(f"This {type(step).__name__} has not been fitted. Call `fit` first.")
    return steps
