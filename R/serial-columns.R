# The regressors of serial dependence, centred on other orders of the trials.
#
# A bias over the stimulus makes responses gather in some places, so the curve
# at the last response says something about the stimulus alone, and passes for a
# pull. Each trial's value is therefore set against those that other trials
# would have given in the last one's place. Were the trials shuffled, that
# difference would have a mean of zero, whatever the bias.

# The stand-ins are this many trials beyond the last lag: too far back to pull,
# and near enough to share any slow change in the stimuli or the person.
stand_in_lags <- 5:20

#' The trials that stand in for each trial's earlier ones
#'
#' They are counted round its run, or its participant's trials if that is short.
#'
#' @param study List from `serial_study()`.
#' @param rows Integer vector of trials.
#' @return Integer matrix with a row for each, and `NA` where there are too few.
#' @noRd
stand_ins <- function(study, rows) {
  lags <- max(study$terms$lag)
  first <- study$cycle_first[rows]
  size <- study$cycle_size[rows]
  back <- outer(size, lags + stand_in_lags, function(size, lag) lag %% size)
  unusable <- back <= lags | back >= size - lags | col(back) > size
  replace(first + (rows - first - back) %% size, unusable, NA)
}

# Adds each trial's cycle: the first trial, and the size, of what it counts
# round.
with_cycles <- function(study) {
  run <- cumsum(study$depth == 0)
  short <- tabulate(run)[run] < 4 * max(study$terms$lag) + 8
  study$cycle_first <- ifelse(
    short, match(study$person, study$person), match(run, run)
  )
  study$cycle_size <- ifelse(
    short, tabulate(study$person)[study$person], tabulate(run)[run]
  )
  study
}

#' The distances that one term pulls by, with `NA` where it has none
#' @param term Whole number: a row of the study's `terms`.
#' @inheritParams stand_ins
#' @noRd
term_distances <- function(study, rows, term) {
  lag <- study$terms$lag[[term]]
  earlier <- replace(rows - lag, study$depth[rows] < lag, NA)
  earlier <- study[[study$terms$source[[term]]]][earlier]
  pull_distance(earlier, study$stimulus[rows], study$period)
}

#' What one unit's errors are regressed on
#'
#' @param rows Integer vector: the unit's trials.
#' @param curves List by source, of lists of functions of a distance.
#' @param working Double vector over all trials, from `fit_biases()`.
#' @inheritParams stand_ins
#' @return List: `y`; the `plain` and the `centred` columns, for each curve
#'   within each term; the `recent_errors()`; and the `df` that are left. All
#'   are free of the bias.
#' @noRd
unit_columns <- function(study, rows, curves, working) {
  others <- stand_ins(study, rows)
  on_curves <- function(distance, curves) {
    known <- !is.na(distance)
    distance[!known] <- 0
    sums <- vapply(curves, function(curve) rowSums(curve(distance)), 0 * rows)
    list(sums = sums, n = rowSums(known))
  }
  usual <- Map(function(curves, source) {
    earlier <- array(study[[source]][others], dim(others))
    distance <- pull_distance(earlier, study$stimulus[rows], study$period)
    on_curves(distance, curves)
  }, curves, names(curves))
  terms <- Map(function(term, source) {
    own <- on_curves(cbind(term_distances(study, rows, term)), curves[[source]])
    mean <- (own$sums + usual[[source]]$sums) / (1 + usual[[source]]$n)
    list(plain = own$sums, centred = own$n * (own$sums - mean))
  }, seq_len(nrow(study$terms)), study$terms$source)
  bias <- bias_basis(study, rows)
  free <- function(x) x - bias %*% crossprod(bias, x)
  bound <- function(part) do.call(cbind, lapply(terms, `[[`, part))
  list(
    y = drop(free(working[rows])), plain = free(bound("plain")),
    centred = free(bound("centred")), df = length(rows) - ncol(bias),
    recent = free(recent_errors(study, rows, working))
  )
}

# Drift makes neighbouring errors alike. That would pass for a pull of the last
# response, which holds the last error, unless stimuli fall evenly round a
# circle.
minds_drift <- function(study) {
  "response" %in% study$terms$source && !study$even
}

#' Running means of a person's earlier errors, over three spans and over all
#'
#' The last is what the errors still to come in a run must make up, since they
#' all sum to zero.
#'
#' @inheritParams unit_columns
#' @return Matrix, with no columns unless the study `minds_drift()`.
#' @noRd
recent_errors <- function(study, rows, working) {
  if (!minds_drift(study)) {
    return(matrix(0, length(rows), 0))
  }
  errors <- working[rows]
  runs <- split(seq_along(rows), vctrs::vec_group_id(study$cycle_first[rows]))
  means <- lapply(runs, function(own) {
    earlier <- c(0, errors[own])[seq_along(own)]
    running <- lapply(exp(-1 / c(2.5, 8, 25)), function(carry) {
      c(stats::filter(earlier, carry, "recursive"))
    })
    do.call(cbind, c(running, list(cumsum(earlier) / rev(seq_along(own)))))
  })
  do.call(rbind, means)[order(unlist(runs)), , drop = FALSE]
}
