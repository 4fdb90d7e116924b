# The items of an ordering, on the scale of `pairs_fit()`.

#' Each item's value, rising toward the end of an order
#'
#' Thurstone's model is fitted to how often each item came before each other,
#' with a tie as half.
#'
#' @param answers List from `new_answers()`.
#' @return Double vector with a mean of 0, and `NA` for an item in no pair.
#' @noRd
item_values <- function(answers) {
  n <- answers$n_items
  # A list of k items says about as much as 3 k / 2 separate pairs.
  answers$count <- answers$count * 3 / (diff(answers$start) + 1)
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
  found[!seq_len(n) %in% c(first, second)] <- NA
  found - mean(found, na.rm = TRUE)
}

#' Where the places of an order lie
#'
#' The items' values are sorted into their places. An item without one lies
#' between its neighbours.
#'
#' @param position Integer vector: each item's position in the order.
#' @inheritParams item_values
#' @return Double vector over the places, rising.
#' @noRd
place_spacing <- function(answers, position) {
  values <- item_values(answers)
  known <- sort(position[!is.na(values)])
  stats::approx(known, sort(values), seq_along(position), rule = 2)$y
}

# Where a prior group clearly agrees with the order, its gaps count too: the
# witnesses' bias cannot undo what does not rest on them.
truth_spacing <- function(task) {
  gaps <- diff(place_spacing(task$witnesses, task$median))
  if (!is.null(task$prior)) {
    usual <- diff(item_values(task$prior)[order(task$median)])
    gaps <- pmax(gaps, usual, na.rm = TRUE)
  }
  cumsum(c(0, gaps))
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
