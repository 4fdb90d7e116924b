chosen_at <- function(seed, ...) withr::with_seed(seed, choices_simulate(...))

# Draws of the scores, less their mean, by Gibbs sampling of the impressions.
# `items` has a row for each trial, with its best item first and its worst last.
sample_scores <- function(items, variance, draws) {
  n <- max(items)
  k <- ncol(items)
  seen <- matrix(rev(seq_len(k)), nrow(items), k, byrow = TRUE) / k
  shown <- outer(c(items), seq_len(n), `==`)
  precision <- 2 * colSums(shown) + 1 / variance
  extreme <- \(f, at) do.call(f, asplit(seen[, at, drop = FALSE], 2))
  score <- double(n)
  kept <- matrix(0, draws, n)
  for (draw in seq_len(draws)) {
    for (j in seq_len(k)) {
      low <- if (j == k) -Inf else extreme(pmax, if (j == 1) -1 else k)
      high <- if (j == 1) Inf else extreme(pmin, if (j == k) -k else 1)
      own <- score[items[, j]]
      ends <- lapply(list(low, high), stats::pnorm, own, sqrt(0.5))
      seen[, j] <- stats::qnorm(
        stats::runif(nrow(items), ends[[1]], ends[[2]]), own, sqrt(0.5)
      )
    }
    score <- stats::rnorm(
      n, 2 * crossprod(shown, c(seen)) / precision, 1 / sqrt(precision)
    )
    kept[draw, ] <- score - mean(score)
  }
  kept[-(1:100), ]
}
