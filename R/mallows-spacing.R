# A Mallows model takes all neighbours to be equally far apart. Real items are
# unevenly spaced, as in Thurstone's model, where people sort noisy values. That
# can pass for camps, or for a difference in order between an able group and a
# poor one. These functions say what spacing alone would do.

#' The items' values, and each group's precision, that give some mean scores
#' @param means Matrix of groups by items, on the scale of `answer_scores()`.
#' @param weights Double vector over groups.
#' @param position Integer vector: an order to start from.
#' @return List: the `values`, and each group's `fitted` means, as a matrix.
#' @noRd
fit_spacing <- function(means, weights, position) {
  n <- ncol(means)
  items <- seq_len(n)
  gaps <- function(x, k) x[[n + k]] * outer(x[items], x[items], "-")
  fitted <- function(x, k) rowSums(2 * stats::pnorm(gaps(x, k)) - 1) / (n - 1)
  weights <- weights / sum(weights)
  groups <- seq_along(weights)
  loss <- function(x) {
    sum(weights * vapply(groups, \(k) sum((fitted(x, k) - means[k, ])^2), 1))
  }
  gradient <- function(x) {
    parts <- vapply(groups, function(k) {
      off <- fitted(x, k) - means[k, ]
      slopes <- 2 * stats::dnorm(gaps(x, k)) / (n - 1)
      2 * weights[[k]] * (rowSums(slopes) * off - drop(slopes %*% off))
    }, double(n))
    c(parts %*% x[-items], crossprod(parts, x[items]))
  }
  x <- stats::optim(
    c(scale(position), rep(0.5, length(groups))), loss, gradient,
    method = "L-BFGS-B", lower = rep(c(-Inf, 0), c(n, length(groups))),
    control = list(maxit = max(min(2e7 / n^2 / length(groups), 60), 3))
  )$par
  list(
    values = x[items] * x[[n + 1]],
    fitted = t(vapply(groups, fitted, double(n), x = x))
  )
}

# The share of the items that each answer covers.
coverage <- function(answers) {
  covered <- if (answers$last) answers$n_items else diff(answers$start)
  rep_len(covered / answers$n_items, length(answers$count))
}

#' A function that draws answers like these from one unevenly spaced order
#'
#' Each person keeps their ties and gaps, and about their own precision.
#'
#' @param answers List from `new_answers()`.
#' @param theta Double vector: each person's theta.
#' @inheritParams fit_spacing
#' @noRd
spaced_crowd <- function(answers, position, theta) {
  precision <- theta / mean(theta)
  covered <- covered_items(answers)
  draw <- function(values) {
    seen <- precision[covered$owner] * values[covered$item] +
      stats::rnorm(length(covered$item), sd = sqrt(0.5))
    with_items(answers, covered, order(covered$owner, seen))
  }
  mean_scores <- function(x) colSums(answer_scores(x)) / sum(coverage(x))
  # The fit is for whole lists by equal people, so it is aimed again.
  real <- aim <- mean_scores(answers)
  for (round in 1:3) {
    values <- fit_spacing(t(aim), 1, position)$values
    aim <- aim + real - rowMeans(replicate(4, mean_scores(draw(values))))
  }
  values <- fit_spacing(t(aim), 1, position)$values
  function() draw(values)
}
