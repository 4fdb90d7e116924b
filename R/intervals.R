check_level <- function(level, call = caller_env()) {
  check_number(level, 0, 1, open = TRUE, call = call)
}

#' A symmetric interval
#' @param estimate,se Double vectors.
#' @param level Number: the coverage.
#' @param df Numeric vector: the degrees of freedom of t.
#' @return List: `lower` and `upper`.
#' @noRd
interval <- function(estimate, se, level, df = Inf) {
  margin <- stats::qt((1 + level) / 2, df) * se
  list(lower = estimate - margin, upper = estimate + margin)
}

#' An interval for a mean of ratings, inside their scale
#'
#' Ratings vary more toward the middle of a scale, so that arm is Wilson's
#' (1927), for the share of the way along it.
#'
#' @param ends Two numbers.
#' @inherit interval params return
#' @noRd
interval_on_scale <- function(estimate, se, level, df, ends) {
  width <- diff(ends)
  share <- (estimate - ends[[1]]) / width
  # A mean at an end still has the spread of one a standard error inside it.
  inside <- pmin(pmax(pmin(share, 1 - share), se / width), 0.5)
  k <- (stats::qt((1 + level) / 2, df) * se / width)^2 / (inside * (1 - inside))
  wilson <- function(sign) {
    root <- sqrt(k * share * (1 - share) + k^2 / 4)
    ends[[1]] + width * (share + k / 2 + sign * root) / (1 + k)
  }
  plain <- interval(estimate, se, level, df)
  list(
    lower = pmax(pmin(plain$lower, wilson(-1)), ends[[1]]),
    upper = pmin(pmax(plain$upper, wilson(1)), ends[[2]])
  )
}

#' A total gain as a percentage of a total error, with its standard error
#'
#' The ratio estimator of survey sampling, by the delta method.
#'
#' @param gain,error Double vectors with one element per independent unit.
#' @return Double vector: `estimate`, and `se`, which is `NA` for one unit.
#' @noRd
percent_gain <- function(gain, error) {
  if (sum(error) == 0) {
    return(c(estimate = NA_real_, se = NA_real_))
  }
  ratio <- sum(gain) / sum(error)
  spread <- stats::sd((gain - ratio * error) / mean(error))
  100 * c(estimate = ratio, se = spread / sqrt(length(gain)))
}

# broom's conventions. Table-making packages pass these and other arguments to
# every tidy() method.
tidy_level <- function(level, ..., call = caller_env()) {
  check_level(list(...)[["conf.level"]] %||% level, call)
}

tidy_intervals <- function(table, ...) {
  ends <- c("conf.low", "conf.high")
  at <- match(c("lower", "upper"), names(table))
  if (!anyNA(at)) names(table)[at] <- ends
  if (isFALSE(list(...)[["conf.int"]])) table <- table[!names(table) %in% ends]
  table
}
