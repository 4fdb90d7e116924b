#' What share of some corrections is chance, and so should be made?
#'
#' The rest is the model's bias, which does not shrink as raters grow. The
#' answer is averaged over a flat prior on the root of the typical share, so
#' that a few corrections are never trusted outright. One in fifty is taken to
#' be ten times as wide as the rest: a stimulus or list that stands apart.
#'
#' @param shift Double vector: the corrections.
#' @param chance Double vector: the variance that chance alone would give them.
#' @param df Number: how many are independent.
#' @param n Numeric vector: the raters behind each.
#' @return List of vectors: the `mean` share, and its `variance`.
#' @noRd
chance_share <- function(shift, chance, df, n) {
  chance <- pmax(chance, 1e-12 * mean(shift^2), 1e-300)
  # Each counts as it does in the squared error of the norms.
  weight <- chance / mean(chance)
  weight <- weight * df / sum(weight^2)
  at <- function(root) {
    share <- 1 / (1 + (1 / root^2 - 1) * n / mean(n))
    squares <- share * shift^2 / chance
    odds <- log(49 * 10) - (squares - squares / 100) / 2
    apart <- stats::plogis(-odds, log.p = TRUE)
    list(
      share = share, usual = 1 - exp(apart),
      log_lik = sum(weight * (log(share) / 2 - squares / 200 - apart))
    )
  }
  roots <- stats::ppoints(200)
  log_lik <- vapply(roots, function(root) at(root)$log_lik, double(1))
  posterior <- proportions(exp(log_lik - max(log_lik)))
  mean <- square <- 0
  for (k in which(posterior > 1e-7)) {
    one <- at(roots[[k]])
    mean <- mean + posterior[[k]] * one$usual * one$share
    square <- square + posterior[[k]] * one$usual * one$share^2
  }
  list(mean = mean, variance = pmax(square - mean^2, 0))
}
