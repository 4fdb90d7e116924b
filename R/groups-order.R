# Do groups differ in order? If they do not, what is left of their scores, once
# each person's distance from the common order is allowed for, is zero in a
# Mallows model. In real crowds it is not, but it grows with a group's ability.
# So that is the null model, with whatever the items' spacing could add, and
# people's signs are flipped to test it.

#' A pool with what the test of order needs
#' @param pool List from `group_pools()`.
#' @param accuracy Double vector over the study's orderings.
#' @inheritParams own_accuracies
#' @return `pool` with the common order's `position`; the answers' `scores` and
#'   `residuals`; what those would be if `spaced` items were all; and each one's
#'   `strength`, from 0 for a guess to 1 for the order, with the mean of that in
#'   its cell, the `cell_strength`.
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
  covers <- coverage(pool$answers)
  strength <- sign(mean) * strength * covers
  pool$cell_strength <- pmax(in_cell(strength), 0.02 * in_cell(covers))
  pool$strength <- pool$cell_strength + strength - in_cell(strength)
  pool$spaced <- spaced_residuals(pool, cell) * covers * (mean >= 0)
  pool
}

#' What each answer's residuals would be, were uneven spacing their only cause
#'
#' It is zero unless the groups differ in ability and the crowd departs from the
#' Mallows model, at the 1% level. Otherwise it would only fit noise.
#'
#' @param cell Integer vector from 1, over the pool's answers.
#' @inheritParams add_residuals
#' @noRd
spaced_residuals <- function(pool, cell) {
  unequal <- max(cell) > 1 &&
    isTRUE(stats::kruskal.test(pool$strength, cell)$p.value < 0.01)
  if (!unequal || misfit_p(pool$cell_strength * pool$residuals) >= 0.01) {
    return(0 * pool$residuals)
  }
  sizes <- c(rowsum(coverage(pool$answers), cell))
  means <- rowsum(pool$scores, cell) / sizes
  spaced <- fit_spacing(means, sizes, pool$position)$fitted - means +
    rowsum(pool$residuals, cell) / sizes
  spaced[cell, , drop = FALSE]
}

#' What each person of a pool adds to the evidence for some columns
#'
#' @param x,others Matrices over the study's orderings: the columns to test, and
#'   those to allow for.
#' @param allow Flag: allow for ability?
#' @inheritParams add_residuals
#' @return `NULL` if the pool cannot tell. Otherwise a list: the `people`, and
#'   their `parts` of the `sums` for each item within each column, with leverage
#'   allowed for; what `spaced` items would make the sums; the `size` that turns
#'   one column's sums into slopes; and the `squares` of the residuals.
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
  list(
    people = sort(unique(person)), sums = t(c(crossprod(left, x))),
    parts = do.call(cbind, lapply(asplit(x, 2), function(column) {
      rowsum(left * c(column) / sqrt(kept), person)
    })),
    spaced = allow * c(crossprod(pool$spaced, x)),
    size = sum(x[, 1] * given[, 1]), squares = sum(left^2),
    df = ncol(x) * (ncol(y) - 1)
  )
}

#' Sums, less as much as helps of what the items' spacing would give
#' @param block List from `order_evidence()`.
#' @param sums Matrix with a row of sums for each flip.
#' @noRd
less_spacing <- function(block, sums = block$sums) {
  share <- sums %*% block$spaced / (sum(block$spaced^2) + 1e-12)
  sums - pmin(pmax(share, 0), 1) %*% block$spaced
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
      sums <- signs[, block$people, drop = FALSE] %*% block$parts
      statistic(block, less_spacing(block, sums))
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
  real <- total(function(block) statistic(block, less_spacing(block)))
  gain <- total(function(block) sum(less_spacing(block)^2) - sum(block$parts^2))
  p <- flipped_p(blocks, statistic, `+`, real, times)
  tibble::tibble(
    statistic = real, p.value = p,
    effect = min(max(gain, 0) / (total(\(block) block$squares) + 1e-12), 1),
    df = total(function(block) block$df), den.df = NA_real_
  )
}
