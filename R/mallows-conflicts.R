#' The items that the witnesses put elsewhere than the prior group does
#'
#' The prior charges an item for every place that it moves, so one unusual event
#' costs as much as many mistakes, and vanishes. So for each item we ask how
#' much better the witnesses are explained if it may stand anywhere. It
#' conflicts if that Bayes factor would outweigh odds of one such item in two
#' tasks.
#'
#' @param task List from `sample_until_mixed()`, with a prior group.
#' @param power Number: how much each witness counts toward the `chances`.
#' @return List: a `table` of the items' `index`, their places for the
#'   `witnesses` and the `prior`, and the `bayes_factor`; and the `chances` of
#'   each place for each of them, from the witnesses alone.
#' @noRd
find_conflicts <- function(task, power) {
  n <- length(task$items)
  draws <- task$draws
  work <- n^2 * max(length(task$witnesses$count), 20)
  kept <- spread_draws(nrow(draws$position), max(min(2e7 / work, 200), 1))
  moved <- .Call(
    C_mallows_moved_log_lik, task$model, task$witnesses,
    t(draws$position[kept, , drop = FALSE]), draws$hyper[kept, ]
  )
  log_factor <- matrix(0, n, length(kept))
  chances <- matrix(0, n, n)
  for (k in seq_along(kept)) {
    log_lik <- moved[, , k]
    natural <- draws$prior_position[kept[[k]], ]
    passed <- sign(outer(
      natural[order(draws$position[kept[[k]], ])], natural, "-"
    ))
    log_prior <- -draws$theta_star[[kept[[k]]]] *
      apply(rbind(0, matrix(passed[passed != 0], n - 1)), 2, cumsum)
    log_factor[, k] <- column_log_sums(log_lik) - log(n) -
      column_log_sums(log_lik + log_prior) + column_log_sums(log_prior)
    tempered <- power * log_lik
    chances <- chances +
      exp(tempered - rep(column_log_sums(tempered), each = n))
  }
  table <- tibble::tibble(
    index = seq_len(n), witnesses = max.col(t(chances), "first"),
    prior = group_median(task, "prior"),
    bayes_factor = exp(apply(log_factor, 1, log_mean_exp))
  )
  found <- table$bayes_factor > 2 * n & abs(table$witnesses - table$prior) > 1
  list(table = table[found, ], chances = chances[, found, drop = FALSE])
}

column_log_sums <- function(x) {
  top <- x[cbind(max.col(t(x), "first"), seq_len(ncol(x)))]
  top + log(colSums(exp(x - rep(top, each = nrow(x)))))
}

#' Move each conflicting item, in some draws, to where either side puts it
#'
#' In half of them it goes where the witnesses say, and in a tenth to the
#' prior's place, so that a 95% interval reaches both.
#'
#' @param draws Integer matrix of positions, draws by items.
#' @param conflicts List from `find_conflicts()`.
#' @noRd
reach_both <- function(draws, conflicts) {
  for (k in seq_len(nrow(conflicts$table))) {
    item <- conflicts$table$index[[k]]
    from <- to <- draws[, item]
    side <- stats::runif(length(from))
    to[side < 0.5] <- sample.int(
      ncol(draws), sum(side < 0.5), TRUE, conflicts$chances[, k]
    )
    to[side > 0.9] <- conflicts$table$prior[[k]]
    draws <- draws + (draws < from & draws >= to) - (draws > from & draws <= to)
    draws[, item] <- to
  }
  draws
}

conflict_table <- function(task) {
  found <- task$conflicts
  tibble::tibble(
    item = task$items[found$index], witnesses = as.integer(found$witnesses),
    prior = as.integer(found$prior),
    bayes_factor = as.double(found$bayes_factor)
  )
}

conflict_doubt <- function(task, label, words) {
  if (NROW(task$conflicts) == 0) {
    return(NULL)
  }
  found <- conflict_table(task)
  shown <- utils::head(found, 5)
  places <- sprintf(
    "\"%s\" (%d for the %s, %d for the prior group)",
    short_labels(shown$item), shown$witnesses, words$people, shown$prior
  )
  if (nrow(found) > 5) places <- c(places, paste(nrow(found) - 5, "more"))
  doubt("item_conflict", "The {words$people} and the prior group
    conflict{in_task(label)} on the position of {places}.
    {words$item_conflict}", items = found$item)
}
