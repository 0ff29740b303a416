"""Solving a small zero-sum game, in which one side picks a row and the other a column."""

_TINY = 1e-9


def equilibrium(worths: list[list[float]]) -> tuple[list[float], list[float]]:
    """The odds of each row and of each column with which neither side can be outguessed.

    `worths` are what the side that picks the row wins. This is the simplex method, with Bland's rule.
    """
    height, width, least = len(worths), len(worths[0]), min(map(min, worths))
    table = [
        [*(worth - least + 1 for worth in row), *(float(n == slack) for slack in range(height)), 1.0]
        for n, row in enumerate(worths)
    ]
    table.append([-1.0] * width + [0.0] * (height + 1))
    basis = list(range(width, width + height))
    while (column := next((n for n, cost in enumerate(table[-1]) if cost < -_TINY), None)) is not None:
        limits = [
            (row[-1] / row[column], basis[n], n) for n, row in enumerate(table[:-1]) if row[column] > _TINY
        ]
        leaving = min(limits)[2]
        pivot = [cell / table[leaving][column] for cell in table[leaving]]
        table = [[cell - row[column] * step for cell, step in zip(row, pivot, strict=True)] for row in table]
        table[leaving], basis[leaving] = pivot, column
    solved = {column: row[-1] for column, row in zip(basis, table, strict=False)}
    return _odds(table[-1][width:-1]), _odds([solved.get(column, 0.0) for column in range(width)])


def _odds(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total if weight > _TINY else 0.0 for weight in weights]
