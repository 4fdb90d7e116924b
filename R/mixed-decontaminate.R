# New people's sites have settled to a millionth after this many rounds. A fixed
# number, of plain steps, keeps each person's result apart from everyone else's.
new_people_rounds <- 25L

#' New people's impressions under a mixed fit: its `score_new_people()`
#'
#' The model is the fit's, with all that people share held at what the pool
#' found, and the doubt about it added to the variance of taste.
#'
#' @noRd
#' @export
score_new_people.i3_mixed <- function(fit, # nolint: object_name_linter.
                                      trials, level, call) {
  parts <- c(names(fit$trials$codings), if (!is.null(fit$groups)) "groups")
  if (length(parts) > 0) {
    abort_judgr("conditions", c(
      "A fit with {.arg {parts}} cannot be lent to new people.",
      i = "Fit them together with the pool, or fit the pool without."
    ), call = call)
  }
  check_mixed_size(trials, "new people", call)
  known <- match_labels(trials$stimuli, fit$trials$stimuli)
  if (anyNA(known)) {
    inform_judgr(
      "new_stimulus",
      "The pool did not rate {.val {label_text(trials$stimuli[is.na(known)])}},
       so nothing is borrowed for {?it/them}."
    )
  }
  study <- pool_study(fit, trials, known, call)
  model <- pool_model(fit, study)
  if (!is_linear(fit$family) || !is.null(fit$noise)) {
    model <- fit_model(
      model, study, mixed_control(0, 0, 0, new_people_rounds, 0L)
    )
  }
  at <- ask_model(model, study, FALSE)
  spread <- fit$sd[["error"]]
  of <- function(...) spread * posterior_of(at, study, ...)

  fit[c("trials", "missing")] <- list(trials, "integrated")
  fit$level <- fit$coefficients[[1]] + of("own_level")
  fit$impression <- fit$coefficients[[1]] + of("impression")
  fit[c("level_se", "impression_se")] <- lapply(
    c("own_level", "impression"),
    function(name) sqrt(spread * pmax(of(name, "variance"), 0))
  )
  fit[c("stimulus_effect", "susceptibility", "scale", "shared_taste")] <-
    list(NULL)
  if (!is.null(fit$runs)) fit$runs$offset <- spread * run_offsets(at, study)
  if (!is.null(fit$noise)) {
    fit$noise$estimate <- sqrt(noise_variances(at, study))
  }
  if (!is.null(fit$drift)) fit$drift$path <- of("drift")
  cell_impressions(anchor_impressions(fit), level)
}

#' A study of new people, in units of the fit's error, with its `pool`
#' @param fit An `i3_mixed`.
#' @param known Integer vector: each stimulus's place in the fit, or `NA`.
#' @inheritParams mixed_study
#' @noRd
pool_study <- function(fit, trials, known, call) {
  spread <- fit$sd[["error"]]
  units <- list(centre = fit$coefficients[[1]], spread = spread)
  study <- new_study(trials, units, character(), call)
  in_units <- function(x) standardise(x, units)
  study$family <- convert_family(fit$family, in_units, in_units)
  study$solvers <- list(choosing = FALSE, reporting = FALSE)
  study$start <- list(
    error = 1, taste = 1, level = 1, stimulus = 1,
    guess = double(length(trials$cell))
  )
  stimulus <- known[trials$cells$stimulus]
  doubt <- pick(fit$stimulus_se, stimulus, fit$sd[["stimulus"]]) / spread
  study$pool <- list(
    mean = 0, effect = pick(fit$stimulus_effect, known, 0) / spread,
    first_trial = if (!is.null(fit$first_trial)) fit$first_trial / spread,
    noise_df = fit$noise$prior_df,
    doubt = doubt^2 * (1 + sum(fit$scale$sd^2))
  )
  taste <- fit$shared_taste
  if (!is.null(taste)) {
    by_cell <- function(x, otherwise) {
      x <- x[stimulus, , drop = FALSE]
      replace(x, is.na(x), otherwise)
    }
    study$pool$factors <- by_cell(taste$factors, 0)
    study$pool$doubt <- study$pool$doubt +
      drop(by_cell(taste$factor_variance, 1) %*% (taste$sd / spread)^2)
  }
  describe_study(study, fit$terms, fit$h)
}

pool_model <- function(fit, study) {
  spread <- fit$sd[["error"]]
  sd <- c(
    fit$sd[!names(fit$sd) %in% c("scale", "shared_taste")],
    scale = fit$scale$sd * spread,
    rlang::set_names(
      as.double(fit$shared_taste$sd), factor_names(length(fit$shared_taste$sd))
    )
  )
  variances <- (sd / spread)^2
  # A pool of one says nothing of how levels vary, so a new level is left free.
  variances[["level"]] <- if ("level" %in% fit$held) {
    variance_bounds[[2]]
  } else {
    variances[["level"]] - sum(fit$scale$sd * fit$scale$level / spread)^2
  }
  values <- c(
    pmax(variances, variance_bounds[[1]]), fit$coefficients[-(1:2)],
    "scale:level" = fit$scale$level / spread,
    "drift:carry" = drift_carry(fit$drift$trials)
  )
  model <- with_lags(with_terms(plain_model(study), fit$terms), fit$h)
  model$opening <- length(fit$first_trial) > 1
  model$factors <- length(fit$shared_taste$sd)
  model$parameters[names(values)] <- values
  model
}
