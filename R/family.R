# A family says how a latent normal value becomes the rating that was given. Its
# likelihood is in src/family/<name>.c, and the rest is the list
# `<name>_family` in R/family-<name>.R:
#
# * `linear`: is the rating itself the latent value?
# * `start(rating)`: its `new_family()` for some ratings, with a latent value of
#   about mean 0 and variance 1.
# * `bounds(family, rating)`: a matrix of the `lower` and `upper` latent value
#   that each rating allows. They are equal where the rating has a density.
# * `name` and `method(family)`: what printing and a Method section say of it.
family_kind <- function(family) {
  get(paste0(family$name, "_family"), mode = "list")
}

#' @param name String.
#' @param values Double vector, in the ratings' units.
#' @param cuts Double vector, on the latent scale. The family's C file says what
#'   these two are.
#' @param weight Double vector: how many ratings bear on each cut.
#' @param mass Two flags: do ratings pile up at each end?
#' @param barrier Number: the ratings' worth of prior that keeps cuts apart.
#' @return List of those, and of the `scores` that place a `rating` on the
#'   latent scale when it pulls on later trials.
#' @noRd
new_family <- function(name, values = double(), cuts = double(),
                       weight = double(), mass = c(FALSE, FALSE),
                       barrier = 0) {
  list(
    name = name, values = as.double(values), cuts = as.double(cuts),
    weight = weight, mass = as.integer(mass), barrier = barrier,
    scores = list(rating = c(0, 1), score = c(0, 1))
  )
}

is_linear <- function(family) {
  family_kind(family)$linear
}

is_binary <- function(family) length(family$values) == 2

#' The expected rating, where the latent value is normal
#' @param family List from `new_family()`.
#' @param mean,variance Double vectors. With no variance, it is the rating at
#'   `mean`.
#' @noRd
expected_rating <- function(family, mean, variance) {
  .Call(
    C_family_expected, family, as.double(mean),
    rep_len(as.double(variance), length(mean))
  )
}

#' An expected rating with its standard error and interval
#'
#' The interval is the latent one carried over, so it stays inside the scale.
#' The standard error is the one that the width of a 95% interval implies.
#'
#' @param se Double vector: the doubt about `mean`.
#' @param level Number: the coverage.
#' @inheritParams expected_rating
#' @return List: `estimate`, `se`, `lower` and `upper`.
#' @noRd
expected_interval <- function(family, mean, se, variance, level) {
  if (is_linear(family)) {
    return(c(list(estimate = mean, se = se), interval(mean, se, level)))
  }
  at <- function(x) expected_rating(family, x, variance)
  ends <- lapply(interval(mean, se, level), at)
  usual <- if (level == 0.95) ends else lapply(interval(mean, se, 0.95), at)
  estimate <- expected_rating(family, mean, variance + se^2)
  list(
    estimate = estimate,
    se = (usual$upper - usual$lower) / (2 * stats::qnorm(0.975)),
    lower = pmin(ends$lower, estimate), upper = pmax(ends$upper, estimate)
  )
}

rating_scores <- function(family, rating) {
  .Call(C_family_score, family$scores, as.double(rating))
}

#' A family that gives each value of the ratings its mean latent value as score
#' @param rating,latent Double vectors.
#' @inheritParams expected_rating
#' @noRd
with_scores <- function(family, rating, latent) {
  values <- sort(unique(rating))
  means <- group_means(latent, match(rating, values), length(values))
  n <- length(values)
  kept <- unique(c(1, round(seq(2, n - 1, length.out = min(n - 2, 200))), n))
  family$scores <- list(rating = values[kept], score = means[kept])
  family
}

# The mean of a standard normal over the share of it that each rating has.
normal_scores <- function(rating) {
  index <- match(rating, sort(unique(rating)))
  share <- tabulate(index) / length(index)
  density <- stats::dnorm(stats::qnorm(pmin(c(0, cumsum(share)), 1)))
  (-diff(density) / share)[index]
}

#' The ways in which cuts may move while their mean and spread stay put
#'
#' Those two would only shift and stretch the whole latent scale. A family whose
#' unit is set otherwise has `moves` of its own.
#'
#' @inheritParams expected_rating
#' @return Matrix with a row for each cut.
#' @noRd
cut_moves <- function(family) {
  n <- length(family$cuts)
  if (n <= 2) {
    return(family$moves %||% matrix(0, n, 0))
  }
  held <- qr(family$weight * cbind(1, family$cuts))
  qr.Q(held, complete = TRUE)[, -(1:2), drop = FALSE]
}

#' A family in other units
#' @param rating,latent Functions that carry over a rating, and a latent value.
#' @inheritParams expected_rating
#' @noRd
convert_family <- function(family, rating, latent) {
  if (is_linear(family)) {
    return(family)
  }
  family[c("values", "cuts")] <- list(
    rating(family$values), latent(family$cuts)
  )
  family$scores <- list(
    rating = rating(family$scores$rating), score = latent(family$scores$score)
  )
  family
}

#' Ratings as standard normals, if the predictions are right
#'
#' A rating that covers a stretch of the latent scale gets a point in it by
#' chance (Dunn and Smyth, 1996). The seed is fixed.
#'
#' @param rating Double vector.
#' @inheritParams expected_rating
#' @noRd
quantile_residuals <- function(family, rating, mean, variance) {
  z <- (family_kind(family)$bounds(family, rating) - mean) / sqrt(variance)
  # The lower tail keeps its digits.
  side <- ifelse(z[, 1] + z[, 2] > 0, -1, 1)
  ends <- stats::pnorm(side * z)
  share <- with_own_seed(1L, stats::runif(length(rating)))
  drawn <- side * stats::qnorm(ends[, 1] + share * (ends[, 2] - ends[, 1]))
  pmin(pmax(drawn, z[, 1]), z[, 2])
}

#' Are all the ratings of some group at an end that has mass?
#'
#' Their latent mean could then be any distance beyond it.
#'
#' @param rating Double vector, in any units.
#' @param group Vector, as long as `rating`.
#' @inheritParams expected_rating
#' @noRd
is_separated <- function(family, rating, group) {
  index <- vctrs::vec_group_id(group)
  any(vapply(range(rating)[family$mass == 1], function(end) {
    min(tabulate(index[rating != end], attr(index, "n"))) == 0
  }, logical(1)))
}
