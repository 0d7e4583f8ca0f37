"""The prover on inequalities from the concentration and information literature: share proved, and CPU times.

    python benchmarks/prover.py [--timeout 5] [--all] [FILE]

A line of the corpus is ``name | statement | ranges | conditions``; ``n:=1..oo`` is a range of integers, and
conditions are separated by semicolons. Every statement in it is true.
"""

import argparse
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rhotheory.prover import prove

CORPUS = Path(__file__).with_name("inequalities.txt")


def read(path: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The heading, the name and the arguments of ``prove`` for each line."""
    heading = ""
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        if line.startswith("#"):
            heading = line.lstrip("# ")
            continue
        name, statement, ranges, conditions = (field.strip() for field in [*line.split("|"), "", ""][:4])
        spans = dict(span.split("=") for span in ranges.split())
        yield (
            heading,
            name,
            {
                "statement": statement,
                "over": {variable.rstrip(":"): span for variable, span in spans.items()},
                "assume": [condition for condition in conditions.split(";") if condition],
                "integer": [variable[:-1] for variable in spans if variable.endswith(":")],
            },
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--timeout", type=float, default=5)
    parser.add_argument("--all", action="store_true", help="list every statement, not only the slow and the unproved")
    options = parser.parse_args()
    groups: dict[str, list[tuple[bool, float]]] = {}
    print("| Statement | Verdict | Seconds |\n|---|---|---|")
    for heading, name, arguments in read(options.corpus):
        start = time.process_time()
        proof = prove(**arguments, timeout=options.timeout)
        seconds = time.process_time() - start
        groups.setdefault(heading, []).append((proof.verdict == "proved", seconds))
        if options.all or proof.verdict != "proved" or seconds > 1:
            print(f"| {name} | {proof.verdict} {proof.witness or ''} | {seconds:.2f} |", flush=True)
    groups["All"] = [result for results in groups.values() for result in results]
    print("\n| Group | Proved | Median ms | Slowest proof, s |\n|---|---|---|---|")
    for heading, results in groups.items():
        times = [seconds for proved, seconds in results if proved] or [float("nan")]
        count = sum(proved for proved, _ in results)
        print(f"| {heading} | {count} of {len(results)} | {1000 * statistics.median(times):.0f} | {max(times):.2f} |")


if __name__ == "__main__":
    main()
