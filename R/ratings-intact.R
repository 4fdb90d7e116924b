#' Check that `fit` is a whole fit to ratings
#' @param fit The user's argument.
#' @param makers Character vector: the functions that it may come from.
#' @param call Environment of the function that the user called.
#' @noRd
check_ratings_fit <- function(fit, makers = c("i3_fit", "i3_mixed"),
                              call = caller_env()) {
  check_fit(fit, makers, makers, ratings_fit_is_whole, call)
}

ratings_fit_is_whole <- function(fit) {
  trials <- fit[["trials"]]
  columns <- unlist(fit[["columns"]])
  settings <- fit[["settings"]]
  named <- setdiff(names(formals(ratings_model(fit))), c("data", "..."))
  trials_are_whole(trials, nrow(fit[["data"]])) && all(
    named %in% c(names(fit[["columns"]]), names(settings)),
    c("rating", "stimulus") %in% names(columns),
    columns %in% names(fit[["data"]]), is.call(fit[["call"]]),
    rlang::is_scalar_integer(fit[["h"]]), is.integer(settings$h),
    rlang::is_bool(fit[["converged"]]), is.double(fit[["objective"]]),
    are_numbers(fit[["coefficients"]], 2 * fit[["h"]] + 2),
    are_numbers(fit[["impression"]], length(trials$cells$n)),
    are_numbers(fit[["level"]], length(trials$participants)),
    if (is_mixed(fit)) mixed_parts_are_whole(fit) else i3_parts_are_whole(fit)
  )
}

i3_parts_are_whole <- function(fit) {
  tuning <- fit[["tuning"]]
  all(
    "tuning" %in% names(fit), rlang::is_scalar_double(fit[["ridge"]]),
    fit$h == 0 || fit$ridge > 0,
    is.null(tuning) || (has_grid(tuning) && is.integer(tuning$n_scored))
  )
}

mixed_parts_are_whole <- function(fit) {
  n_people <- length(fit$trials$participants)
  n_stimuli <- length(fit$trials$stimuli)
  own <- fit[["susceptibility"]]
  all(
    c("held", "susceptibility") %in% names(fit), fit$held %in% names(fit$sd),
    are_numbers(fit[["impression_se"]], length(fit$impression)),
    are_numbers(fit[["stimulus_effect"]], n_stimuli),
    "stimulus" %in% fit$held || are_numbers(fit[["stimulus_se"]], n_stimuli),
    are_numbers(fit[["offset"]], n_people),
    rlang::is_string(fit[["anchor"]], c("start", "average")),
    rlang::is_bool(fit[["noiseless"]]), rlang::is_scalar_integer(fit[["df"]]),
    are_numbers(fit[["sd"]], 4), are_numbers(fit[["log_lik"]], 1),
    are_numbers(fit[["vcov"]], length(fit$coefficients)^2),
    has_grid(fit[["tuning"]]),
    is.null(own) || are_numbers(unlist(own), 2 * n_people + 1)
  )
}

has_grid <- function(tuning) {
  is.data.frame(tuning[["grid"]]) && is.integer(tuning[["dropped"]])
}

are_numbers <- function(x, n) {
  is.double(x) && length(x) == n && all(is.finite(x))
}

# Are all of `index` whole numbers from 1 to `n`?
within_range <- function(index, n) {
  is.integer(index) && !anyNA(index) && min(index) >= 1 && max(index) <= n
}

trials_are_whole <- function(trials, n_rows) {
  cells <- trials$cells
  per_trial <- trials[c("row", "person", "stimulus", "depth", "rating", "cell")]
  all(lengths(per_trial) == n_rows) && all(
    lengths(cells[c("stimulus", "n", "baseline")]) == length(cells$person),
    length(trials$level) == length(trials$participants),
    within_range(trials$row, n_rows),
    within_range(trials$cell, length(cells$person)),
    within_range(cells$person, length(trials$participants)),
    within_range(cells$stimulus, length(trials$stimuli)),
    identical(cells$person[trials$cell], trials$person),
    identical(cells$stimulus[trials$cell], trials$stimulus),
    !is.unsorted(trials$person), is.integer(trials$depth),
    trials$depth == 0 | trials$depth == c(-1, trials$depth[-n_rows]) + 1,
    is.double(trials$rating), is.finite(c(cells$baseline, trials$level))
  )
}
