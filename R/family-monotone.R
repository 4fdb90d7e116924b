# The latent value is a smooth rising curve of the rating. An end that several
# ratings reach covers all of the latent scale beyond it.
monotone_family <- list(
  linear = FALSE, name = "monotone",
  start = function(rating) {
    ends <- range(rating)
    mass <- c(sum(rating == ends[[1]]), sum(rating == ends[[2]])) > 1
    knots <- monotone_knots(rating)
    # A coefficient is about the curve's height halfway between two knots.
    at <- c(ends[[1]], knots[-1] - diff(knots) / 2, ends[[2]])
    sorted <- sort(rating)
    below <- findInterval(at, sorted, left.open = TRUE)
    below[[1]] <- findInterval(ends[[1]], sorted)
    below <- (below + seq_along(at) - 0.5) / (length(rating) + length(at))
    weight <- diff(c(0, below[-1] - diff(below) / 2, 1))
    new_family("monotone", knots, stats::qnorm(below), weight, mass, 0.5)
  },
  bounds = function(family, rating) {
    n <- length(rating)
    heights <- .Call(C_family_observe, family, rating, double(n), rep(1, n))
    latent <- drop(family$cuts %*% matrix(heights$shift, ncol = n))
    beyond <- function(end, value) family$mass[[end]] & rating == value
    cbind(
      lower = replace(latent, beyond(1, min(family$values)), -Inf),
      upper = replace(latent, beyond(2, max(family$values)), Inf)
    )
  },
  method = function(family) {
    ends <- c("the lowest", "the highest")[family$mass == 1]
    paste0(
      "Ratings were treated as a smooth rising function of a latent normal ",
      "value (a quadratic spline with ",
      count_of(length(family$values), "knot"), ")",
      if (length(ends) > 0) {
        paste0(", censored at ", paste(ends, collapse = " and "), " rating")
      },
      "."
    )
  }
)

# Knots go at quantiles of the ratings between the ends, closer in the tails.
# Two need some ratings and some distinct values between them, or the curve
# could steepen at each value and lie flat between.
monotone_knots <- function(rating) {
  values <- sort(unique(rating))
  last <- length(values)
  inner <- sort(match(rating, values))
  inner <- inner[inner > 1 & inner < last]
  n <- length(inner)
  shares <- c(0.5, 0.1, 0.9, 0.3, 0.7, 0.02, 0.98, 0.002, 0.998)
  kept <- c(1, last)
  for (knot in inner[ceiling(shares * n)]) {
    tried <- sort(c(kept, knot))
    if (min(diff(tried)) >= 3 && min(diff(findInterval(tried, inner))) >= 10) {
      kept <- tried
    }
  }
  values[kept]
}
