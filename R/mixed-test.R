#' Test the best number of lags against none
#'
#' The best is the one with the least AIC. Its likelihood ratio is the largest
#' of several, so a chi-squared p value would be too small. This one is the
#' chance, with no effect, that any candidate gains as much in AIC. With one
#' candidate the two are the same.
#'
#' @param grid Tibble of `h` and `logLik`, ascending from `h = 0`.
#' @return List: `h`, `statistic`, `df`, `p.value`, the AIC `gain`, and the
#'   number of `candidates`. `NULL` if there is only `h = 0`.
#' @noRd
test_lags <- function(grid) {
  h <- grid$h[-1]
  if (length(h) == 0) {
    return(NULL)
  }
  ratio <- pmax(2 * (grid$logLik[-1] - grid$logLik[[1]]), 0)
  gain <- ratio - 4 * h
  best <- which.max(gain)
  list(
    h = h[[best]], statistic = ratio[[best]], df = 2L * h[[best]],
    p.value = crossing_chance(h, gain[[best]] + 4 * h), gain = gain[[best]],
    candidates = length(h)
  )
}

#' The chance that some likelihood ratio exceeds its bound, with no effect
#'
#' Each lag adds an independent chi-squared with 2 degrees of freedom, so the
#' ratio at h lags is the time of arrival number h in a Poisson process of rate
#' one half. It exceeds a bound if fewer than h have arrived by then.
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

choose_lags <- function(grid) {
  test <- test_lags(grid)
  if (test$p.value < 0.05) test$h else 0L
}
