"""Long tables are worked a block of rows at a time, which fits the cache and saves a copy."""

from collections.abc import Iterator

BLOCK_ROWS = 4096


def row_blocks(n: int, p: int) -> Iterator[slice]:
    # A block much taller than wide shrinks under QR.
    height = max(BLOCK_ROWS, 8 * p)
    return (slice(start, start + height) for start in range(0, n, height))
