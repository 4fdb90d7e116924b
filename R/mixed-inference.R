#' Uncertainty of a mixed fit's weights
#'
#' Real raters differ in their weights, so each weight is judged in two ways: by
#' the model's information, and by how far people differ in what they say about
#' it (a sandwich estimator, with one degree of freedom less than there are
#' people). Its standard error is the larger of the two, and its interval the
#' wider of the two *t* intervals. So with few people an interval is cautious,
#' and with one person it is about that person alone. Both take `h` and the
#' terms as given.
#'
#' @param object A fit from [i3_mixed()].
#' @param parm Names or positions of coefficients; by default, all.
#' @param level Number between 0 and 1: the coverage of the intervals.
#' @param full Flag: should `vcov()` have a row for each element of
#'   [`coef()`][tidy.judgr_ratings], or only for those of
#'   [`fixef()`][fixef.i3_mixed]? By default it has the first without
#'   `conditions` and, as in lme4, the second with them.
#' @param complete Flag. No coefficient is ever aliased, so it changes nothing.
#' @param ... Not used.
#' @return `confint()` and a full `vcov()` give matrices with a row for each
#'   element of `coef()`; `impression_lag0` is held, and has no
#'   variance, and weights are taken to be uncorrelated with the rest.
#'   `logLik()` gives the maximised marginal log-likelihood, so that [AIC()] and
#'   [BIC()] work; `vignette("models")` says when it is an approximation.
#'   Compare only fits of one `family`.
#' @examples
#' fit <- i3_mixed(sim_morality, h = 2)
#' confint(fit)
#' logLik(fit)
#' @export
vcov.i3_mixed <- function(object, complete = TRUE, ..., full = NULL) {
  object <- check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  check_flag(complete)
  fixed <- fixed_effects(object)
  effects <- fixed$users %*% fixed$covariance %*% t(fixed$users)
  if (!check_flag(full %||% is.null(object$conditions), "full")) {
    return(effects)
  }
  terms <- names(stats::coef(object))
  covariance <- matrix(
    0, length(terms), length(terms), dimnames = list(terms, terms)
  )
  weights <- seq_len(nrow(object$vcov))
  covariance[weights, weights] <- object$vcov
  places <- c(1, seq_along(terms)[-weights])
  covariance[places, places] <- effects
  covariance
}

#' @rdname vcov.i3_mixed
#' @export
confint.i3_mixed <- function(object, parm, level = 0.95, ...) {
  object <- check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  terms <- names(stats::coef(object))
  if (missing(parm)) parm <- terms
  if (!all(parm %in% if (is.numeric(parm)) seq_along(terms) else terms)) {
    abort_argument(parm, "among the coefficients", "parm", rlang::current_env())
  }
  level <- check_level(level)
  ends <- as.matrix(
    coefficient_table(object, level)[c("conf.low", "conf.high")]
  )
  percent <- format(50 + c(-50, 50) * level, trim = TRUE, digits = 3)
  dimnames(ends) <- list(terms, paste(percent, "%"))
  ends[parm, , drop = FALSE]
}

#' @rdname vcov.i3_mixed
#' @export
logLik.i3_mixed <- function(object, ...) {
  object <- check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  structure(
    object$log_lik,
    df = object$df, nobs = stats::nobs(object), class = "logLik"
  )
}

#' Test for a sequential effect
#'
#' Tests whether ratings depend on the trials before them, beyond what drift,
#' shifts between runs, a run's first trial, and differences in scale and noise
#' could explain. Those are allowed for whatever the fit's `allow_for`, with
#' spread in place of the last two in an experiment. The
#' evidence for each lag is measured from its mean over shuffled orders, so what
#' the model gets wrong about people does not pass for carry-over.
#'
#' It is a score test, which holds from one participant up. The statistic is the
#' smaller of two: the model's, and one that takes people as the units. So
#' `Chisq` is not twice the difference in `logLik`, which is that of the fit's
#' own terms: `anova()` fits each row's model to find it.
#'
#' If the fit was given several values of `h`, the test is of the one whose
#' statistic stands out most, which need not be the `h` that was kept. A
#' chi-squared *p* value would then be too small, because the best of several
#' gains something by luck. The one given is the chance, with no effect, that
#' any of the candidates stands out as much. The test is of shared weights,
#' whatever the `susceptibility`.
#'
#' @param object A fit from [i3_mixed()].
#' @param ... Further fits to the same ratings. If there are any, each is
#'   compared with the next smaller by an ordinary likelihood-ratio test, which
#'   takes the smaller model to be right in all else. Fits that chose their own
#'   terms are first given those of the one with the most lags.
#' @return A data frame of class `anova`, with a row for each model and the
#'   columns `h`, `npar`, `AIC`, `logLik`, `Chisq`, `Df` and `Pr(>Chisq)`.
#' @seealso [i3_placebo()] for a test that does not assume normal errors.
#' @examples
#' anova(i3_mixed(sim_morality, h = 0:3))
#' @export
anova.i3_mixed <- function(object, ...) {
  fits <- list(object, ...)
  fits <- lapply(fits, check_ratings_fit, "i3_mixed", rlang::current_env())
  if (length(fits) > 1) {
    return(compare_mixed(fits))
  }
  fit <- fits[[1]]
  test <- fit$evidence
  if (is.null(test)) abort_no_lags(rlang::current_env())
  grid <- fit$tuning$grid[fit$tuning$grid$h %in% c(0, test$h), ]
  for (row in which(is.na(grid$logLik))) {
    settings <- replace(chosen_settings(fit), "h", grid$h[[row]])
    grid$logLik[[row]] <-
      new_ratings_fit("i3_mixed", fit$trials, settings, NULL, FALSE)$log_lik
  }
  table <- anova_table(
    grid, "Test of the pull of earlier trials",
    if (test$candidates > 1) {
      sentence("The p value allows for choosing the best of {test$candidates}
                values of h.")
    }
  )
  table[2, c("Chisq", "Pr(>Chisq)")] <- test[c("statistic", "p.value")]
  table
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
  if (length(unique(lapply(fits, function(fit) fit$family$name))) > 1) {
    abort_judgr("argument", c(
      "The fits must have the same {.arg family}.",
      i = "A probability cannot be compared with a density."
    ), call = call)
  }
  chosen <- vapply(fits, function(fit) length(fit$settings$h) > 1, logical(1))
  fits <- share_terms(fits)
  fits <- fits[order(vapply(fits, `[[`, integer(1), "df"))]
  models <- do.call(rbind, lapply(fits, glance.judgr_ratings))
  parts <- lapply(fits, function(fit) {
    c(
      names(stats::coef(fit)), fit$terms, fit$settings$groups,
      names(fit$susceptibility)
    )
  })
  lost <- unlist(Map(setdiff, utils::head(parts, -1), parts[-1]))
  if (length(lost) > 0 || anyDuplicated(models$df)) {
    abort_judgr(
      "argument", "Each fit must contain the next smaller, and add to it.",
      call = call
    )
  }
  anova_table(models, "Likelihood-ratio tests", if (any(chosen)) {
    "An h was chosen from these data, so the p values are too small."
  })
}

# Without its lags a model may choose other terms, such as drift. So fits that
# chose their own are given those of the one with the most lags.
share_terms <- function(fits) {
  size <- function(fit) fit$h + 0.5 * !is.null(fit$susceptibility)
  terms <- fits[[which.max(vapply(fits, size, double(1)))]]$terms
  lapply(fits, function(fit) {
    if (!identical(fit$settings$allow_for, "auto") ||
      setequal(fit$terms, terms)) {
      return(fit)
    }
    allow_for <- if (length(terms) > 0) terms else "none"
    inform_judgr(
      "refit", "Refitting the model with h = {fit$h} with
                {.code allow_for = {deparse(allow_for)}}, to match the other."
    )
    fit$settings[c("h", "allow_for")] <- list(fit$h, allow_for)
    new_ratings_fit("i3_mixed", fit$trials, fit$settings, NULL)
  })
}

anova_table <- function(models, title, note) {
  statistic <- c(NA, pmax(2 * diff(models$logLik), 0))
  df <- c(NA, diff(models$df))
  structure(
    data.frame(
      h = models$h, npar = models$df, AIC = 2 * (models$df - models$logLik),
      logLik = models$logLik, Chisq = statistic, Df = df,
      "Pr(>Chisq)" = stats::pchisq(statistic, df, lower.tail = FALSE),
      check.names = FALSE
    ),
    heading = c(title, note),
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
