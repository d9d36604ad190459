"""Generate the puzzles' file. The result is always the same, and CI checks that it is."""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from piramides.puzzles import catalogue, generator


def line(number: int) -> str:
    puzzle = generator.generate(*generator.orders()[number])
    return json.dumps(puzzle.to_json(), separators=(",", ":"))


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        lines = list(pool.map(line, range(len(generator.orders()))))
    Path(catalogue.__file__).with_name(catalogue.FILE).write_text(
        "[\n" + ",\n".join(lines) + "\n]\n"
    )
    print(f"{catalogue.FILE}: {len(lines)} puzzles")
