#' Uncertainty of a mixed fit's weights
#'
#' The covariance is the inverse of the average of the observed and expected
#' information, and the intervals are Wald intervals. Both take `h` as given.
#'
#' @param object A fit from [i3_mixed()].
#' @param parm Names or positions of coefficients; by default, all.
#' @param level Number between 0 and 1: the coverage of the intervals.
#' @param ... Not used.
#' @return `vcov()` and `confint()` give matrices with a row for each element of
#'   [`coef()`][tidy.judgr_ratings]; `impression_lag0` is held, and has no
#'   variance. `logLik()` gives the maximised marginal log-likelihood, so that
#'   [AIC()] and [BIC()] work.
#' @examples
#' fit <- i3_mixed(sim_morality, h = 2)
#' confint(fit)
#' logLik(fit)
#' @export
vcov.i3_mixed <- function(object, ...) {
  check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  object$vcov
}

#' @rdname vcov.i3_mixed
#' @export
confint.i3_mixed <- function(object, parm, level = 0.95, ...) {
  check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  terms <- names(object$coefficients)
  if (missing(parm)) parm <- terms
  if (!all(parm %in% if (is.numeric(parm)) seq_along(terms) else terms)) {
    abort_argument(parm, "among the coefficients", "parm", rlang::current_env())
  }
  stats::confint.default(object, parm, check_level(level))
}

#' @rdname vcov.i3_mixed
#' @export
logLik.i3_mixed <- function(object, ...) {
  check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  structure(
    object$log_lik,
    df = object$df, nobs = stats::nobs(object), class = "logLik"
  )
}

#' Test for a sequential effect
#'
#' Compares the likelihood of a mixed fit with that of the same model without
#' lags.
#'
#' If the fit was given several values of `h`, the test is of the one with the
#' least AIC. A chi-squared *p* value would then be too small, because the best
#' of several gains something by luck. The one given is the chance, with no
#' effect, that any of the candidates gains as much in AIC. With one `h` the two
#' are the same. The test is of shared weights, whatever the `susceptibility`.
#'
#' @param object A fit from [i3_mixed()].
#' @param ... Further fits to the same ratings. If there are any, each is
#'   compared with the next smaller by an ordinary likelihood-ratio test.
#' @return A data frame of class `anova`, with a row for each model and the
#'   columns `h`, `npar`, `AIC`, `logLik`, `Chisq`, `Df` and `Pr(>Chisq)`.
#' @seealso [i3_placebo()] for a test that does not assume normal errors.
#' @examples
#' anova(i3_mixed(sim_morality, h = 0:3))
#' @export
anova.i3_mixed <- function(object, ...) {
  fits <- list(object, ...)
  for (fit in fits) check_ratings_fit(fit, "i3_mixed")
  if (length(fits) > 1) {
    return(compare_mixed(fits))
  }
  grid <- object$tuning$grid
  test <- test_lags(grid)
  if (is.null(test)) {
    abort_no_lags("There is nothing to test", rlang::current_env())
  }
  table <- anova_table(
    grid[grid$h %in% c(0, test$h), ],
    if (test$candidates > 1) {
      sentence("The p value allows for choosing the best of {test$candidates}
                values of h.")
    }
  )
  table[["Pr(>Chisq)"]][[2]] <- test$p.value
  table
}

abort_no_lags <- function(what, call) {
  abort_judgr("no_lags", c(
    "{what}: this fit was given only {.code h = 0}.",
    i = "Fit again with a larger {.arg h}."
  ), call = call)
}

compare_mixed <- function(fits, call = caller_env()) {
  coded <- lapply(fits, function(fit) fit$trials[c("cell", "rating", "cells")])
  depths <- lapply(Filter(function(fit) fit$h > 0, fits), function(fit) {
    fit$trials$depth
  })
  if (length(unique(coded)) > 1 || length(unique(depths)) > 1) {
    abort_judgr(
      "argument", "The fits must be to the same ratings, in the same runs.",
      call = call
    )
  }
  models <- do.call(rbind, lapply(fits, glance.judgr_ratings))
  models <- models[order(models$df), ]
  # A model with individual susceptibility has one parameter beyond its lags.
  if (is.unsorted(models$df - 2 * models$h) || anyDuplicated(models$df)) {
    abort_judgr(
      "argument", "Each fit must contain the next smaller, and add to it.",
      call = call
    )
  }
  chosen <- vapply(fits, function(fit) length(fit$settings$h) > 1, logical(1))
  anova_table(models, if (any(chosen)) {
    "An h was chosen from these data, so the p values are too small."
  })
}

anova_table <- function(models, note) {
  statistic <- c(NA, pmax(2 * diff(models$logLik), 0))
  df <- c(NA, diff(models$df))
  structure(
    data.frame(
      h = models$h, npar = models$df, AIC = 2 * (models$df - models$logLik),
      logLik = models$logLik, Chisq = statistic, Df = df,
      "Pr(>Chisq)" = stats::pchisq(statistic, df, lower.tail = FALSE),
      check.names = FALSE
    ),
    heading = c("Likelihood-ratio test of the pull of earlier trials", note),
    class = c("anova", "data.frame")
  )
}

# confint(), AIC() and BIC() reach these too.
#' @export
anova.i3_fit <- function(object, ...) abort_no_likelihood()

#' @export
logLik.i3_fit <- function(object, ...) abort_no_likelihood()

#' @export
vcov.i3_fit <- function(object, ...) abort_no_likelihood()

abort_no_likelihood <- function(call = caller_env()) {
  abort_judgr("no_likelihood", c(
    "{.fn i3_fit} has no likelihood, and so no standard errors or tests.",
    i = "Use {.fn i3_mixed} for those, or test this fit with {.fn i3_placebo}."
  ), call = call)
}
