"""One module a figure, named after it. The first line of its docstring is the title, and it has three functions:

- ``compute(run: Runner, quick: bool) -> DataFrame`` gives every number that the figure shows, bounds included;
- ``draw(table) -> Figure`` and ``caption(table) -> str`` get that table as it was read back from its CSV file.
"""

NAMES = (
    "risk-vs-n",
    "risk-vs-dimension",
    "holder-rates",
    "poisson-by-the-mean",
    "contamination",
    "deviation-tail",
    "suprema",
    "constants",
    "early-stop",
    "selection-multiplier",
    "selection-rates",
    "selection-outliers",
)
