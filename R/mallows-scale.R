#' Where the places of an order lie on the scale of `pairs_fit()`
#'
#' Thurstone's model is fitted to how often each item came before each other,
#' with a tie as half. Someone who agrees more with the order counts for more,
#' as far as their list is long enough to show it. The values are then sorted.
#'
#' @param answers List from `new_answers()`.
#' @param position Integer vector: each item's position in the order.
#' @return Double vector over the places, rising, with a mean of 0.
#' @noRd
place_spacing <- function(answers, position) {
  n <- answers$n_items
  placed <- diff(answers$start)
  agreement <- 1 - 2 * c(answer_distances(answers, position)) /
    pmax(answers$pairs, 1)
  usual <- stats::weighted.mean(agreement, answers$count * answers$pairs)
  weight <- pmax(usual + (agreement - usual) * placed / (placed + 25), 0.05)
  # A list of k items says about as much as 3 k / 2 separate pairs.
  answers$count <- answers$count * 3 / (placed + 1) *
    weight / stats::weighted.mean(weight, answers$count)
  before <- pair_counts(answers) + t(.Call(C_responses_margin, answers))
  cells <- which(before > 1e-9)
  cells <- cells[spread_draws(length(cells), 1e5)]
  count <- before[cells] / 2
  first <- (cells - 1L) %% n + 1L
  second <- (cells - 1L) %/% n + 1L
  # The ridge only keeps an item that is always first at a finite distance.
  loss <- function(x) {
    gap <- x[second] - x[first]
    sum(x^2) / 20 - sum(count * stats::pnorm(gap, log.p = TRUE))
  }
  gradient <- function(x) {
    gap <- x[second] - x[first]
    pull <- count *
      exp(stats::dnorm(gap, log = TRUE) - stats::pnorm(gap, log.p = TRUE))
    x / 10 + group_sums(pull, first, n) - group_sums(pull, second, n)
  }
  found <- stats::optim(double(n), loss, gradient, method = "L-BFGS-B")$par
  sort(found - mean(found))
}

# A matrix of how many people ordered, or tied, each pair of items.
pair_counts <- function(answers) {
  each <- item_counts(answers)
  last <- answers$last
  # If all had their items in one order, the margin would be that count.
  answers$item <- answers$item[order(answer_owners(answers), answers$item)]
  answers$level <- sequence(diff(answers$start))
  answers$last <- 0L
  both <- abs(.Call(C_responses_margin, answers))
  if (last) outer(each, each, `+`) - both - diag(2 * each) else both
}
