"""How long one script takes to save ten pictures, from start to exit: python -m benchmarks.pictures

The target is 10 s, with Python's imports and the browser's start included.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.meter import options, print_table
from benchmarks.opening import time_to_run

TARGET_S = 10
FIGURES = "criterion counts staircase forced-choice confusion precision-recall costs zroc psychometric saturation"
SCRIPT = """
import sys, rocviz
folder, kind, *names = sys.argv[1:]
for name in names:
    rocviz.figure(name).save(f"{folder}/{name}.{kind}")
"""


def row(folder: Path, kind: str, names: list[str], rounds: int) -> list[str]:
    times = [time_to_run(sys.executable, "-c", SCRIPT, folder, kind, *names) / 1000 for _ in range(rounds)]
    seconds = statistics.median(times)
    target = f"{TARGET_S}, {'met' if seconds <= TARGET_S else 'missed'}" if len(names) == 10 else ""
    size = statistics.mean((folder / f"{name}.{kind}").stat().st_size for name in names) / 1000
    return [f"{len(names)} {kind.upper()}", f"{seconds:.1f}", target, f"{size:.0f}"]


if __name__ == "__main__":
    rounds = 3 if options(__doc__).parse_args().long else 1
    jobs = {"svg": FIGURES.split(), "png": FIGURES.split(), "pdf": FIGURES.split(), "gif": ["criterion"]}
    with tempfile.TemporaryDirectory() as temporary:
        rows = (row(Path(temporary), kind, names, rounds) for kind, names in jobs.items())
        print_table(["Pictures", "Seconds", "Target", "Mean size, kB"], rows)
