"""The true value of each symbol that a report prints, worked in 250 digits from the typed cells."""

from tests.narration.calculator import MP

ANY_LAMBDA = MP.mpf(7) / 13


def true_values(cells, scale, ddof, is_matrix, reported):
    """`reported` settles only what is a free choice: the signs of the components."""
    data = MP.matrix([[MP.mpf(cell) for cell in row] for row in cells])
    n, p = data.rows, data.cols
    known = {r"\lambda": ANY_LAMBDA, "I": MP.eye(p)}
    if is_matrix:
        covariance = known["S"] = data
    else:
        means = [_cleaned(sum(data[:, j]) / n, MP.norm(data[:, j])) for j in range(p)]
        centred = data - MP.ones(n, 1) * MP.matrix([means])
        covariance = centred.T * centred / (n - ddof)
    stds = [MP.sqrt(covariance[j, j]) for j in range(p)]
    rescale = MP.diag([1 / std if scale else 1 for std in stds])
    matrix, letter = rescale * covariance * rescale, "R" if scale else "S"
    values, vectors = MP.eigsy(matrix)
    values, trace = list(values)[::-1], sum(matrix[j, j] for j in range(p))
    values = [_cleaned(value, trace) for value in values]
    known |= {
        letter: matrix,
        rf"\operatorname{{tr}} {letter}": trace,
        rf"\det {letter}": MP.fprod(values),
        rf"\det({letter} - \lambda I)": MP.fprod(value - ANY_LAMBDA for value in values),
        r"f(\lambda)": MP.fprod(ANY_LAMBDA - value for value in values),
    }
    for j in range(p):
        known[rf"\lambda_{{{j + 1}}}"] = values[j]
        for k in range(p):
            known[f"{letter.lower()}_{{{j + 1}{k + 1}}}"] = matrix[j, k]
    components = {}
    for c, direction in enumerate(reported):
        if sum(abs(value - values[c]) <= 1e-10 * values[c] for value in values) == 1:
            vector = vectors[:, p - 1 - c]
            components[c] = vector * MP.sign(MP.fdot(vector, direction.tolist()))
            known[rf"\mathbf{{v}}_{{{c + 1}}}"] = components[c]
    if not is_matrix:
        prepared = centred * rescale
        known["n"] = MP.mpf(n)
        for j in range(p):
            known[rf"\bar{{x}}_{{{j + 1}}}"], known[f"s_{{{j + 1}}}"] = means[j], stds[j]
            known[f"d_{{1{j + 1}}}"], known[f"z_{{1{j + 1}}}"] = centred[0, j], prepared[0, j]
            known[rf"\sigma_{{{j + 1}}}"] = MP.sqrt(values[j] * (n - ddof))
        for c, component in components.items():
            known[f"t_{{1{c + 1}}}"] = (prepared[0, :] * component)[0]
        known[r"\operatorname{var}(t_1)"] = values[0]
    return known


def _cleaned(value, size):
    return value if abs(value) > size * MP.mpf(10) ** -200 else MP.zero
