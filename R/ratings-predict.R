#' Name the intercept and the 2h lag weights as `coef()` gives them
#' @param intercept Number.
#' @param weights Double vector: impression lags 1 to h, then rating lags.
#' @noRd
name_coefficients <- function(intercept, weights) {
  lags <- seq_len(length(weights) / 2)
  rlang::set_names(c(intercept, 1, weights), c(
    "(Intercept)", sprintf("impression_lag%d", c(0L, lags)),
    sprintf("rating_lag%d", lags)
  ))
}
