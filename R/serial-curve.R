# The curve of serial dependence, and distances on a circle or a line.

#' A difference, the short way round
#' @param x Numeric vector or matrix.
#' @param period Number, or `NULL` on a line.
#' @noRd
wrapped <- function(x, period) {
  if (is.null(period)) x else x - period * round(x / period)
}

#' A derivative of a Gaussian that peaks at 1, where the distance is `peak`
#' @param distance Numeric vector or matrix.
#' @param peak Number.
#' @noRd
pull_curve <- function(distance, peak) {
  u <- distance / peak
  u * exp((1 - u * u) / 2)
}

# How that curve changes with the log of its `peak`.
widening_curve <- function(distance, peak) {
  pull_curve(distance, peak) * ((distance / peak)^2 - 1)
}

#' The distance from a stimulus to something earlier
#'
#' Halfway round a circle has no direction, and so pulls as no distance does.
#'
#' @param earlier Numeric vector, or matrix with a row for each `stimulus`.
#' @inheritParams wrapped
#' @noRd
pull_distance <- function(earlier, stimulus, period) {
  distance <- wrapped(earlier - stimulus, period)
  if (!is.null(period)) distance[abs(distance) > period * (0.5 - 1e-9)] <- 0
  distance
}
