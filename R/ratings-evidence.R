# Evidence for carry-over, where several numbers of lags were tried.

#' The best of several numbers of lags, against none
#'
#' The best is the one whose statistic exceeds twice its degrees of freedom by
#' most, as in AIC. It is the largest of several, so a chi-squared p value would
#' be too small. This one is the chance, with no effect, that any candidate
#' gains as much. With one candidate the two are the same.
#'
#' @param h Integer vector, ascending and above 0.
#' @param statistics Double vector: a chi-squared on 2h df for each.
#' @return List: `h`, `statistic`, `df`, `p.value`, the `gain`, and the number
#'   of `candidates`.
#' @noRd
best_of_lags <- function(h, statistics) {
  gain <- statistics - 4 * h
  best <- which.max(gain)
  list(
    h = h[[best]], statistic = statistics[[best]], df = 2L * h[[best]],
    p.value = crossing_chance(h, gain[[best]] + 4 * h), gain = gain[[best]],
    candidates = length(h)
  )
}

#' The chance that some statistic exceeds its bound, with no effect
#'
#' Each lag adds an independent chi-squared with 2 degrees of freedom, so the
#' statistic at h lags is the time of arrival number h in a Poisson process of
#' rate one half. It exceeds a bound if fewer than h have arrived by then.
#'
#' @param h Integer vector, ascending.
#' @param bounds Double vector, ascending.
#' @noRd
crossing_chance <- function(h, bounds) {
  counts <- seq_len(max(h)) - 1
  uncrossed <- as.double(counts == 0)
  waits <- diff(c(0, pmax(bounds, 0)))
  chance <- 0
  for (i in seq_along(h)) {
    arrivals <- stats::dpois(outer(counts, counts, "-"), waits[[i]] / 2)
    uncrossed <- drop(matrix(arrivals, length(counts)) %*% uncrossed)
    chance <- chance + sum(uncrossed[counts < h[[i]]])
    uncrossed[counts < h[[i]]] <- 0
  }
  min(chance, 1)
}

abort_no_lags <- function(call) {
  abort_judgr("no_lags", c(
    "There is nothing to test: this fit was given only {.code h = 0}.",
    i = "Fit again with a larger {.arg h}."
  ), call = call)
}
