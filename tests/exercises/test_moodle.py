"""The question bank is read back as Moodle's importer would, and answered with NumPy."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import pcaexplain

GAP = re.compile(r"\{(\d+):NUMERICAL:([^{}]*)\}")
ANSWER = re.compile(r"(=|%0%)(-?\d+\.\d+):(\d+\.\d+)(?:#([^~}\\]+))?")


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    task = pcaexplain.exercise(3, count=3, seed=2, title="A/B ]]> & <c>")
    task.save(folder, formats="moodle")
    category, *questions = ElementTree.parse(folder / "teacher" / "moodle.xml").getroot()
    return task, category, questions


def gaps(question):
    found = GAP.findall(question.findtext("questiontext/text"))
    return [
        (int(weight), [ANSWER.fullmatch(answer).groups() for answer in answers.split("~")])
        for weight, answers in found
    ]


def test_there_is_one_category_with_a_cloze_question_for_each_variant(bank):
    _, category, questions = bank
    assert category.findtext("category/text") == "$course$/A//B ]]> & <c>"
    assert [question.get("type") for question in questions] == ["cloze"] * 3
    assert all("Sign rule" in question.findtext("questiontext/text") for question in questions)


def test_the_right_answers_follow_the_stated_sign_rule(bank):
    task, _, questions = bank
    for variant, question in zip(task.variants, questions, strict=True):
        matrix, means = np.cov(variant.data.T), variant.data.mean(axis=0)
        values, columns = np.linalg.eigh(matrix)
        vectors = [v * np.sign(v[abs(v).round(9).argmax()]) for v in columns.T[::-1]]
        expected = [
            *(means, matrix[np.triu_indices(3)], np.poly(matrix)[1:], values[::-1], *vectors),
            *(100 * values[::-1] / values.sum(), (variant.data - means) @ vectors[0]),
        ]
        right = [float(answers[0][1]) for _, answers in gaps(question)]
        np.testing.assert_allclose(right, np.concatenate(expected), atol=1e-4)


def test_wrong_answers_have_feedback_and_never_overlap_the_right_one(bank):
    for _, ((mark, right, tolerance, _), *wrong) in gaps(bank[2][0]):
        assert mark == "="
        assert all(abs(float(x) - float(right)) > 2 * float(tolerance) for _, x, _, _ in wrong)
        assert all(feedback for *_, feedback in wrong)
    assert "The sums were divided by n," in bank[2][0].findtext("questiontext/text")


def test_the_weights_share_out_the_marks(bank):
    task, _, questions = bank
    weights = [weight for weight, _ in gaps(questions[0])]
    assert sum(weights[:3]) / sum(weights) == task.steps["means"] / sum(task.steps.values())
