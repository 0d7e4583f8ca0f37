# Fit robustbase's glmrob (Mqle, hat weights) to the data sets that peers.py wrote.
# Usage: Rscript glmrob.R FILE FAMILY LINK N D. Prints, for each data set, CPU seconds and the coefficients.
suppressMessages(library(robustbase))
args <- commandArgs(trailingOnly = TRUE)
n <- as.integer(args[4])
d <- as.integer(args[5])

softplus <- function(eta) pmax(eta, 0) + log1p(exp(-abs(eta)))
unsoftplus <- function(s) s + log(-expm1(-s))
custom <- function(linkfun, linkinv, mu.eta) {
  structure(list(linkfun = linkfun, linkinv = linkinv, mu.eta = mu.eta, valideta = function(eta) TRUE, name = args[3]),
            class = "link-glm")
}
link <- switch(args[3],
  softplus = custom(unsoftplus, softplus, plogis),
  softplus_rate = custom(function(mu) unsoftplus(1 / mu), function(eta) 1 / softplus(eta),
                         function(eta) -plogis(eta) / softplus(eta)^2),
  make.link(args[3]))
family <- switch(args[2], bernoulli = binomial, poisson = poisson, exponential = Gamma, gaussian = gaussian)(link = link)

fit <- function(X, y, start, weights) {
  tryCatch(suppressWarnings(glmrob(y ~ X, family = family, method = "Mqle", weights.on.x = weights, start = start)),
           error = function(e) NULL)
}

input <- file(args[1], "rb")
first <- TRUE
while (length(values <- readBin(input, "double", n * (d + 1))) > 0) {
  X <- matrix(values[seq_len(n * d)], n, d)
  y <- values[n * d + seq_len(n)]
  if (first && n <= 1e4) fit(X, y, NULL, "hat")  # loads and compiles the code
  first <- FALSE
  # Its own start diverges on some outliers. It then gets a start at the median, and only the last try is timed.
  at_median <- c(family$linkfun(if (args[2] == "bernoulli") 0.5 else median(y)), rep(0, d))
  for (try in list(list(NULL, "hat"), list(at_median, "hat"), list(at_median, "none"))) {
    before <- sum(proc.time()[1:2])
    model <- fit(X, y, try[[1]], try[[2]])
    seconds <- sum(proc.time()[1:2]) - before
    if (!is.null(model) && model$converged) break
  }
  cat(seconds, format(if (is.null(model)) at_median else coef(model), digits = 17), "\n")
}
