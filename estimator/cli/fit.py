"""``rho-estimator fit``."""

from pathlib import Path
from typing import Annotated

import typer

from rhotheory.cli.shell import AsJson, print_json
from rhotheory.errors import InputError

_PLOT_KINDS = (".pdf", ".png", ".svg")


def fit(
    data: Annotated[Path, typer.Argument(help="A CSV file with a header line.")],
    formula: Annotated[str, typer.Argument(help='A formula as in R, such as "y ~ a + log(b) + group".')],
    family: Annotated[
        str, typer.Option(help="bernoulli, binomial, poisson, negative_binomial, exponential, gamma or gaussian.")
    ],
    link: Annotated[
        str | None,
        typer.Option(help="By default logit, log or identity. Also probit, cloglog, softplus and softplus_rate."),
    ] = None,
    offset: Annotated[str | None, typer.Option(metavar="EXPR", help='Added to the predictor: "log(hours)".')] = None,
    trials: Annotated[str | None, typer.Option(metavar="COL", help="The binomial's number of trials.")] = None,
    sigma: Annotated[float | None, typer.Option(help="The Gaussian's standard deviation, if it is known.")] = None,
    shape: Annotated[float | None, typer.Option(help="The known shape of the gamma or negative binomial.")] = None,
    slack: Annotated[
        str, typer.Option(help="1 (the 2020 text), 18.8 (the revision), or auto: 18.8 plus the rows discounted.")
    ] = "auto",
    seed: Annotated[int, typer.Option(min=0, help="The seed of the searches.")] = 0,
    subset: Annotated[str | None, typer.Option(metavar="EXPR", help='Fit only these rows: "hours > 0".')] = None,
    drop_missing: Annotated[bool, typer.Option("--drop-missing", help="Leave out rows with a missing value.")] = False,
    encoding: Annotated[str, typer.Option(help="The file's encoding, such as cp1252 or utf-16.")] = "utf-8",
    decimal: Annotated[str | None, typer.Option(help="The decimal mark, if the numbers leave it open.")] = None,
    certify: Annotated[bool, typer.Option("--certify", help="Prove or refute that υ is within the slack.")] = False,
    timeout: Annotated[float, typer.Option(help="Seconds allowed to --certify.")] = 20.0,
    plot: Annotated[Path | None, typer.Option(metavar="OUT", help="Save diagnostics as .pdf, .png or .svg.")] = None,
    as_json: AsJson = False,
) -> None:
    """Fit the ρ-estimator to a CSV file."""
    if plot and plot.suffix.lower() not in _PLOT_KINDS:
        raise InputError(f"--plot takes a name that ends in one of {', '.join(_PLOT_KINDS)}, not {plot}.")
    if plot and not plot.parent.is_dir():
        raise InputError(f"There is no folder {plot.parent} for the plot.")

    from estimator.files import read_model_data
    from estimator.files.report import fit_file

    rows = read_model_data(
        data,
        formula,
        offset=offset,
        trials=trials,
        subset=subset,
        drop_missing=drop_missing,
        encoding=encoding,
        decimal=decimal,
    )
    report = fit_file(
        rows,
        family,
        link,
        slack=slack,
        sigma=sigma,
        shape=shape,
        seed=seed,
        certify_within=timeout if certify else None,
    )
    if as_json:
        print_json(report.to_dict())
    else:
        print(report)
    if plot:
        report.model.plot().savefig(plot)
