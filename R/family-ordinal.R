# Each value of the ratings covers the latent scale between two thresholds.
ordinal_family <- list(
  linear = FALSE, name = "ordinal",
  start = function(rating) {
    values <- sort(unique(rating))
    below <- cumsum(tabulate(match(rating, values)))[-length(values)] /
      length(rating)
    cuts <- stats::qnorm(below)
    new_family(
      "ordinal", values, cuts, stats::dnorm(cuts)^2 / (below * (1 - below)),
      mass = c(TRUE, TRUE)
    )
  },
  bounds = function(family, rating) {
    k <- match(rating, family$values)
    cbind(lower = c(-Inf, family$cuts)[k], upper = c(family$cuts, Inf)[k])
  },
  method = function(family) {
    paste0(
      "Ratings were treated as ordinal, with ",
      count_of(length(family$cuts), "threshold"),
      " on a latent normal scale (a probit model)."
    )
  }
)

#' The family that rounds a latent value, and keeps it between two whole numbers
#' @param ends Double vector.
#' @noRd
rounding_family <- function(ends) {
  values <- seq(ends[[1]], ends[[2]])
  new_family("ordinal", values, values[-1] - 0.5, mass = c(TRUE, TRUE))
}
