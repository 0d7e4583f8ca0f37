"""The figures, in one style, each drawn from a table saved beside it."""
