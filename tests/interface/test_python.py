"""`pcaexplain.explain`, with scikit-learn as the oracle."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pcaexplain
from pcaexplain import InputError

FRAME = pd.DataFrame(
    np.random.default_rng(4).normal(size=(40, 4)).cumsum(axis=1) * [1, 5, 20, 2], columns=[*"abcd"]
)


@pytest.mark.parametrize("scale", [False, True])
def test_new_rows_go_there_and_back_as_in_scikit_learn(scale):
    old, new = FRAME[:30], FRAME[30:]
    model = make_pipeline(StandardScaler(with_std=scale), PCA(2)).fit(old)
    pca = pcaexplain.explain(old, scale=scale, k=2, like="sklearn")
    scores = pca.transform(new[[*"dcba"]])
    np.testing.assert_allclose(pca.eigenvalues[:2], model[-1].explained_variance_)
    np.testing.assert_allclose(scores, model.transform(new))
    np.testing.assert_allclose(pca.inverse_transform(scores), model.inverse_transform(scores))


def test_new_columns_in_another_order_are_matched_or_refused():
    unnamed = pd.DataFrame(FRAME.to_numpy())
    pca = pcaexplain.explain(unnamed)
    np.testing.assert_allclose(pca.transform(unnamed[[2, 1, 3, 0]]), pca.scores)
    with pytest.raises(InputError, match="either way"):
        pcaexplain.explain(FRAME, columns="d,c,b,a").transform(FRAME.to_numpy())


def test_the_result_and_the_callers_array_are_independent():
    data = FRAME.to_numpy().copy()
    pca = pcaexplain.explain(data, k=4)
    np.testing.assert_array_equal(data, FRAME)
    data[:] = 0
    np.testing.assert_allclose(pca.inverse_transform(pca.scores), FRAME)


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: pcaexplain.explain(FRAME, n_components=2), "n_components"),
        (lambda: pcaexplain.explain(FRAME, paper="a5"), "letter"),
        (lambda: pcaexplain.explain(FRAME, k=[2]), "whole number"),
        (lambda: pcaexplain.explain(FRAME, scale="no"), "True or False"),
        (lambda: pcaexplain.explain(object()), "object"),
        (lambda: pcaexplain.explain(FRAME).transform(FRAME[["a", "b"]]), "'c'"),
        (lambda: pcaexplain.explain(FRAME).inverse_transform([[1] * 5]), "rows of numbers"),
        (lambda: pcaexplain.explain(FRAME).step("nothing"), "covariance"),
    ],
)
def test_misuse_raises_the_one_exception(misuse, cause):
    with pytest.raises(InputError, match=cause):
        misuse()
