#' Weights and other tables from a fit to ratings
#'
#' A positive weight on an earlier rating draws the present one toward it
#' (assimilation). A negative weight on an earlier impression pushes the present
#' rating away from it (contrast). Weights that are equal and opposite mean that
#' only the *error* of the earlier rating carries over, as in slow drift. The
#' ridge of [i3_fit()] biases the weights; to report them, use [i3_mixed()].
#'
#' @param x,object A fit from [i3_fit()] or [i3_mixed()].
#' @param component String: which table `tidy()` gives.
#' @param level Number between 0 and 1: the coverage of the intervals.
#' @param effects For a mixed fit, any of `"fixed"`, `"ran_pars"` and
#'   `"ran_vals"`: the coefficients, the standard deviations and correlations,
#'   and the random effects, with the columns that broom.mixed gives them.
#'   Slopes are those of [`VarCorr()`][fixef.i3_mixed], for neutral codes.
#' @param ... As in broom, `tidy()` takes `conf.level` for `level`, and
#'   `conf.int = FALSE` to leave out `conf.low` and `conf.high`. It ignores any
#'   other argument.
#' @return `coef()` gives a named vector: `(Intercept)`, which in a mixed fit is
#'   the overall mean; `impression_lag0`, which is held at 1; `impression_lag1`
#'   onward; and `rating_lag1` onward. Any coefficients of `carryover` and
#'   `conditions` follow, and the intercept is then that of `conditions`.
#'   `nobs()` counts the ratings that were fitted.
#'
#'   `tidy()` gives a tibble of:
#'   * `"coefficients"`: `term` and `estimate`. A mixed fit adds `std.error`,
#'     `statistic`, `p.value`, `conf.low` and `conf.high`: see
#'     [`confint()`][vcov.i3_mixed].
#'   * `"tuning"`: each candidate `h`, and whether it was `chosen`. I3 adds
#'     `ridge`, the mean squared `error` on the later trials, its percentage
#'     `reduction` from plain means, and that reduction's `se`. A mixed fit adds
#'     `df`, and the `logLik` and `AIC` of the one that was fitted. Those near
#'     it have a `forecast` of their log likelihood.
#'   * `"convergence"`: the `objective` at each `iteration`. For a mixed fit it
#'     is the deviance, which is exact only at the end, and can rise on the way.
#'
#'   `glance()` gives one row: `h`, `n_participants`, `n_stimuli`, `nobs`,
#'   `sigma` and `converged`. For I3, `sigma` is the root mean squared residual,
#'   and `ridge` is added (`NA` if `h` is 0). For a mixed fit, `sigma` is
#'   that of [`sigma()`][fixef.i3_mixed], and `logLik`, `df`, `AIC`, `BIC` and
#'   `reliability` are added, with the `statistic` and `p.value` of
#'   [anova.i3_mixed()], the terms that the fit kept, in `allow_for`, and its
#'   `family`. Reliability is the variance of the latent impressions over that
#'   variance plus their mean squared standard error.
#' @examples
#' fit <- i3_mixed(sim_morality, h = 0:3)
#' coef(fit)
#' tidy(fit)
#' tidy(fit, "tuning")
#' glance(fit)
#' @export
tidy.judgr_ratings <- function(x,
                               component = c(
                                 "coefficients", "tuning", "convergence"
                               ),
                               level = 0.95, ..., effects = NULL) {
  x <- check_ratings_fit(x)
  level <- tidy_level(level, ...)
  if (!is.null(effects)) {
    if (!identical(effects, "fixed")) x <- check_ratings_fit(x, "i3_mixed")
    table <- tidy_effects(x, effects, level, rlang::current_env())
    return(tidy_intervals(table, ...))
  }
  table <- switch(
    check_choice(component, c("coefficients", "tuning", "convergence")),
    coefficients = tidy_coefficients(x, level), tuning = tidy_tuning(x),
    convergence = tibble::tibble(
      iteration = seq_along(x$objective) - 1L, objective = x$objective
    )
  )
  tidy_intervals(table, ...)
}

tidy_coefficients <- function(fit, level) {
  UseMethod("tidy_coefficients")
}

#' @export
tidy_coefficients.i3_fit <- function(fit, level) {
  tibble::enframe(fit$coefficients, "term", "estimate")
}

#' @export
tidy_coefficients.i3_mixed <- function(fit, level) {
  coefficient_table(fit, level)
}

# The rows of `tidy(effects = )`, as broom.mixed names them.
tidy_effects <- function(fit, effects, level, call) {
  kinds <- c("fixed", "ran_pars", "ran_vals")
  tables <- lapply(effects, function(effect) {
    effect <- check_choice(effect, kinds, "effects", call = call)
    tibble::tibble(effect = effect, switch(effect,
      fixed = tidy_coefficients(fit, level), ran_pars = tidy_variances(fit),
      ran_vals = tidy_units(fit)
    ))
  })
  vctrs::vec_rbind(!!!tables)
}

tidy_variances <- function(fit) {
  parts <- VarCorr.i3_mixed(fit)
  tibble::tibble(
    group = parts$grp,
    term = ifelse(is.na(parts$var2),
      paste0("sd__", ifelse(is.na(parts$var1), "Observation", parts$var1)),
      paste0("cor__", parts$var1, ".", parts$var2)
    ),
    estimate = parts$sdcor
  )
}

tidy_units <- function(fit) {
  tables <- lapply(ranef.i3_mixed(fit), function(x) {
    tibble::tibble(
      level = rep(rownames(x), ncol(x)), term = rep(names(x), each = nrow(x)),
      estimate = unlist(x, use.names = FALSE)
    )
  })
  vctrs::vec_rbind(!!!tables, .names_to = "group")
}

tidy_tuning <- function(fit, call = caller_env()) {
  grid <- fit$tuning$grid
  if (is.null(grid)) {
    abort_judgr("not_tuned", c(
      "This fit was not tuned.",
      i = "Give {.fn i3_fit} several values of {.arg h} or {.arg ridge}."
    ), call = call)
  }
  mark_choice(fit, grid)
}

mark_choice <- function(fit, grid) {
  UseMethod("mark_choice")
}

#' @export
mark_choice.i3_fit <- function(fit, grid) {
  grid$chosen <- grid$h == fit$h & grid$ridge %in% fit$ridge
  grid
}

#' @export
mark_choice.i3_mixed <- function(fit, grid) {
  grid$AIC <- 2 * (grid$df - grid$logLik)
  grid$chosen <- grid$h == fit$h
  grid
}

#' @rdname tidy.judgr_ratings
#' @export
glance.judgr_ratings <- function(x, ...) {
  x <- check_ratings_fit(x)
  check_no_dots(...)
  tibble::tibble(
    h = x$h, ridge = x[["ridge"]], !!!ratings_size(x$trials)[1:2],
    nobs = stats::nobs(x), !!!glance_model(x)
  )
}

glance_model <- function(fit) {
  UseMethod("glance_model")
}

#' @export
glance_model.i3_fit <- function(fit) {
  rows <- explain_rows(fit)
  list(sigma = sqrt(mean(rows$.resid[rows$.used]^2)), converged = fit$converged)
}

#' @export
glance_model.i3_mixed <- function(fit) {
  rated <- fit$trials$cells$n > 0
  spread <- stats::var(fit$impression[rated])
  list(
    sigma = residual_sd(fit), logLik = fit$log_lik, df = fit$df,
    AIC = stats::AIC(fit), BIC = stats::BIC(fit),
    reliability = spread / (spread + mean(fit$impression_se[rated]^2)),
    statistic = fit$evidence$statistic %||% NA_real_,
    p.value = fit$evidence$p.value %||% NA_real_, converged = fit$converged,
    allow_for = if (length(fit$terms) > 0) toString(fit$terms) else "none",
    family = fit$family$name
  )
}

ratings_size <- function(trials) {
  rated <- trials$cells$n > 0
  list(
    n_participants = length(unique(trials$cells$person[rated])),
    n_stimuli = length(unique(trials$cells$stimulus[rated])),
    n_ratings = sum(trials$cells$n),
    n_missing = sum(is.na(given_ratings(trials)))
  )
}

#' @rdname tidy.judgr_ratings
#' @export
coef.judgr_ratings <- function(object, ...) {
  object <- check_ratings_fit(object)
  coefficients <- c(object$coefficients, object[["carryover"]])
  if (is.null(object[["conditions"]])) {
    return(coefficients)
  }
  fixed <- fixef.i3_mixed(object)
  c(fixed[1], coefficients[-1], fixed[-1])
}

#' @rdname tidy.judgr_ratings
#' @export
nobs.judgr_ratings <- function(object, ...) {
  object <- check_ratings_fit(object)
  sum(used_trials(object))
}

# The rows of `tidy()` that are weights, with each one's `source` and `lag`.
tidy_lags <- function(fit) {
  weights <- tidy(fit)
  weights <- weights[
    grepl("^(impression|rating)_lag[1-9][0-9]*$", weights$term),
  ]
  weights$lag <- as.integer(sub(".*_lag", "", weights$term))
  weights$source <- ifelse(
    startsWith(weights$term, "rating"), "Rating", "Impression"
  )
  weights
}
