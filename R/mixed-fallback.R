# What goes when a model cannot be fitted: first what is least sure, and least
# missed.
fallback_order <- c(
  "susceptibility", "shared_taste", "lags", "scale", "noise", "spread",
  "first_trial", "drift", "runs"
)

#' Fit a model, or the nearest simpler one that can be fitted
#'
#' The part to go is the first whose loss is enough or, if none is, the first.
#'
#' @inheritParams fit_model
#' @return As `fit_model()`, with the parts that `failed`. Only the plain model
#'   can come back unconverged.
#' @noRd
fit_surely <- function(model, study, control, wanted = list()) {
  fit <- function(model) fit_model(model, study, control, wanted = wanted)
  fitted <- fit(model)
  parts <- intersect(fallback_order, c(model$terms, if (model$h > 0) "lags"))
  if (fitted$converged || length(parts) == 0) {
    if (!is.finite(fitted$deviance)) abort_numerical(study$call)
    return(fitted)
  }
  wider <- with_opening(model, study)
  wider <- if (!is.null(wider)) fit(wider)
  if (isTRUE(wider$converged)) {
    return(wider)
  }
  for (part in parts[length(parts) > 1]) {
    simpler <- fit(without_part(model, part))
    if (simpler$converged) {
      return(simpler)
    }
  }
  fit_surely(without_part(model, parts[[1]]), study, control, wanted)
}

without_part <- function(model, part) {
  model$failed <- c(model$failed, part)
  if (part == "lags") with_lags(model, 0L) else without_term(model, part)
}

# The model with a shift for more of a run's first trials, if it can have that.
with_opening <- function(model, study) {
  possible <- isTRUE(study$may_open) && model$h > 0 &&
    "first_trial" %in% setdiff(study$terms, model$failed)
  if (possible && n_opening(model) < model$h) {
    model$opening <- "first_trial" %in% model$terms
    replace(model, "terms", list(union(model$terms, "first_trial")))
  }
}
