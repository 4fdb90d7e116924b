# Do groups differ in order? If they do not, what is left of their scores, once
# each person's distance from the common order is allowed for, is zero in a
# Mallows model. In real crowds it is not, but it grows with a group's ability.
# So that is the null model, and people's signs are flipped to test it.

#' A pool with what the test of order needs
#' @param pool List from `group_pools()`.
#' @param accuracy Double vector over the study's orderings.
#' @inheritParams own_accuracies
#' @return `pool` with the common order's `position`; the answers' `scores` and
#'   `residuals`; and each one's `strength`, from 0 for a guess to 1 for the
#'   order, with the mean of that in its cell, the `cell_strength`.
#' @noRd
add_residuals <- function(pool, accuracy, study) {
  cell <- vctrs::vec_group_id(study$cell[pool$rows])
  in_cell <- function(x) group_means(x, cell, max(cell))[cell]
  # A group counts toward the common order by its theta, as in the model.
  weighted <- pool$answers
  accuracy <- in_cell(accuracy[pool$rows])
  weighted$count <- stats::approx(
    accuracy_grid, accuracy_model(rep(1L, weighted$n_items))$theta,
    pmax(replace(accuracy, is.na(accuracy), 0.7), 0.51), rule = 2
  )$y
  pool$position <- .Call(
    C_kemeny, .Call(C_responses_margin, weighted), weighted$n_items
  )$position
  found <- order_residuals(pool$answers, pool$position, 40)
  pool$scores <- answer_scores(pool$answers)
  strength <- 2 * found$accuracy - 1
  mean <- in_cell(strength)
  # No lack of ability puts a group below chance, so there nothing is allowed.
  # How far below is the plainest evidence, and counts twice.
  axis <- scale(pool$position) / sqrt(length(pool$position) - 1)
  below <- pool$scores[mean < 0, , drop = FALSE]
  pool$residuals <- found$residuals
  pool$residuals[mean < 0, ] <- below + below %*% axis %*% t(axis)
  pool$cell_strength <- pmax(abs(mean), 0.02)
  pool$strength <- pool$cell_strength + sign(mean) * (strength - mean)
  pool
}

#' What each person of a pool adds to the evidence for some columns
#'
#' @param x,others Matrices over the study's orderings: the columns to test, and
#'   those to allow for.
#' @param allow Flag: allow for ability?
#' @inheritParams add_residuals
#' @return `NULL` if the pool cannot tell. Otherwise a list: the `people`, and
#'   their `parts` of the `sums` for each item within each column, with leverage
#'   allowed for; the items' `slopes` on one column; and the `squares` that are
#'   left without the columns and with them.
#' @noRd
order_evidence <- function(pool, x, others, study, allow = TRUE) {
  y <- if (allow) pool$residuals else pool$scores
  weight <- if (allow) pool$cell_strength else 1
  others <- others[pool$rows, , drop = FALSE]
  given <- weight * x[pool$rows, , drop = FALSE]
  x <- beyond(given, weight * others)
  null <- qr(weight * others)
  df <- nrow(y) - null$rank
  if (ncol(x) == 0 || df <= ncol(x)) {
    return(NULL)
  }
  effects <- qr.coef(null, y)
  effects[is.na(effects)] <- 0
  left <- y - (if (allow) pool$strength else 1) * others %*% effects
  person <- study$person[pool$rows]
  kept <- pmax(1 - rowSums(basis(weight * others)^2), 0.01)
  sums <- crossprod(left, x)
  list(
    people = sort(unique(person)), sums = c(sums),
    parts = do.call(cbind, lapply(asplit(x, 2), function(column) {
      rowsum(left * c(column) / sqrt(kept), person)
    })),
    slopes = sums[, 1] / sum(x[, 1] * given[, 1]),
    squares = c(sum(left^2), (sum(left^2) - sum(sums^2)) * df / (df - ncol(x))),
    df = ncol(x) * (ncol(y) - 1)
  )
}

#' A statistic's p values, from flipping the signs of whole people
#'
#' Unlike shuffling labels, that leaves each group with its own spread.
#'
#' @param blocks List of `order_evidence()`s.
#' @param statistic Function of a block and a matrix of its sums, a row for each
#'   flip. It gives a number for each.
#' @param combine Function that joins two blocks' statistics.
#' @param observed Double vector of values to judge.
#' @param times Whole number of flips.
#' @noRd
flipped_p <- function(blocks, statistic, combine, observed, times) {
  people <- max(vapply(blocks, function(block) max(block$people), 1))
  batches <- tabulate(ceiling(seq_len(times) / ceiling(2e6 / people)))
  null <- unlist(lapply(batches, function(size) {
    signs <- matrix(sample(c(-1, 1), size * people, TRUE), size)
    Reduce(combine, lapply(blocks, function(block) {
      statistic(block, signs[, block$people, drop = FALSE] %*% block$parts)
    }))
  }))
  vapply(observed, function(x) 1 + sum(null >= x - 1e-9), 1) / (1 + times)
}

#' The test of one term's effect on the order
#' @param term List from `crossed_terms()`.
#' @param study List from `group_study()`, with `add_residuals()` in its pools.
#' @inheritParams flipped_p
#' @return A tibble of one row, as `no_test()`.
#' @noRd
test_order <- function(term, study, times) {
  blocks <- lapply(study$pools, order_evidence, term$x, term$others, study)
  blocks <- Filter(length, blocks)
  if (length(blocks) == 0) {
    return(no_test())
  }
  # By chance its mean is the degrees of freedom.
  statistic <- function(block, sums) {
    rowSums(sums^2) * block$df / (sum(block$parts^2) + 1e-12)
  }
  total <- function(part) Reduce(`+`, lapply(blocks, part))
  real <- total(function(block) statistic(block, t(block$sums)))
  squares <- total(function(block) block$squares)
  p <- flipped_p(blocks, statistic, `+`, real, times)
  tibble::tibble(
    statistic = real, p.value = p,
    effect = explained_share(squares[[1]], squares[[2]]),
    df = total(function(block) block$df), den.df = NA_real_
  )
}
