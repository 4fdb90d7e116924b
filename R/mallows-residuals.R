#' Where each person put each item, from -1 for first to 1 for last
#'
#' That is the share of the other items that they put before it, less the share
#' after, so it is on one scale for lists of any length.
#'
#' @param answers List from `new_answers()`.
#' @param unknown Number to stand for an item that an answer does not cover.
#' @return Matrix of answers by items.
#' @noRd
answer_scores <- function(answers, unknown = 0) {
  owner <- answer_owners(answers)
  placed <- diff(answers$start)
  tie <- cumsum(differs(owner) | differs(answers$level))
  rank <- (sequence(placed)[!duplicated(tie)] + (tabulate(tie) - 1) / 2)[tie]
  covered <- if (answers$last) answers$n_items else placed[owner]
  scores <- matrix(
    if (answers$last) placed / (answers$n_items - 1) else unknown,
    length(placed), answers$n_items
  )
  scores[cbind(owner, answers$item + 1L)] <- (2 * rank - covered - 1) /
    (covered - 1)
  scores
}

#' Each answer's scores, less what its distance from an order would lead to
#'
#' In a Mallows model all answers at one distance are equally likely, so these
#' have a mean of zero whatever people's thetas are. Answers are drawn around
#' the order at the theta that each real one's distance implies. Those that have
#' its distance and pattern give its mean. Where they are few, the list is long
#' enough for a regression on the distance.
#'
#' @param answers List from `new_answers()`, each with a pair in order.
#' @param position Integer vector: each item's position in the order.
#' @param times Whole number of draws for each answer. They add a share of about
#'   `1 / times` to the variance.
#' @return List: the `residuals`, answers by items; and each answer's
#'   `accuracy`.
#' @noRd
order_residuals <- function(answers, position, times) {
  distance <- answer_distances(answers, position)[, 1]
  curves <- accuracy_curves(answers, distance)
  people <- length(distance)
  batch <- max(min(times, 2e6 %/% (people * answers$n_items)), 1)
  owner <- rep(seq_len(people), batch)
  copies <- repeat_answers(answers, batch)
  centres <- cbind(position, answers$n_items + 1L - position)
  theta <- curves$theta[owner]
  sorted <- covered_order(answers, position)
  by_rank <- function(scores) {
    rows <- seq_len(nrow(scores))
    matrix(scores[cbind(rows, c(sorted[owner[rows], ]))], length(rows))
  }
  key <- function(d) answers$pattern + people * as.double(d)
  own <- alike <- 0
  for (step in seq_len(ceiling(times / batch))) {
    drawn <- answers_around(copies, centres, 1L + (theta < 0), abs(theta))
    score <- by_rank(answer_scores(drawn))
    d <- answer_distances(drawn, position)[, 1]
    own <- own + rowsum(cbind(1, d, d^2, score, score * d), owner)
    sums <- rbind(rowsum(cbind(1, score), key(d), reorder = FALSE), 0)
    rows <- match(key(distance), unique(key(d)), nrow(sums))
    alike <- alike + sums[rows, , drop = FALSE]
  }
  expected <- regressed_scores(own / own[, 1], distance)
  enough <- alike[, 1] >= times / 2
  expected[enough, ] <- alike[enough, -1] / alike[enough, 1]
  residuals <- answer_scores(answers)
  cells <- cbind(seq_len(people), c(sorted))
  residuals[cells] <- residuals[cells] - expected
  list(residuals = residuals, accuracy = curves$accuracy)
}

# Each answer's items as a row: first those that it covers, in the given order.
covered_order <- function(answers, position) {
  missing <- is.na(answer_scores(answers, NA))
  sorted <- order(row(missing), missing, position[col(missing)])
  matrix(col(missing)[sorted], nrow(missing), byrow = TRUE)
}

#' @param means Matrix with a row for each answer. Over its draws, the means of
#'   1, the distance, its square, the scores, and those times the distance.
#' @param distance Double vector: where to read each regression.
#' @noRd
regressed_scores <- function(means, distance) {
  n <- (ncol(means) - 3) / 2
  score <- means[, 3 + seq_len(n), drop = FALSE]
  slope <- (means[, 3 + n + seq_len(n), drop = FALSE] - score * means[, 2]) /
    pmax(means[, 3] - means[, 2]^2, 1e-9)
  unname(score + slope * (distance - means[, 2]))
}

# What the cores read of some answers, several times over.
repeat_answers <- function(answers, times) {
  c(
    answers[c("n_items", "last")],
    lapply(answers[c("item", "level", "count")], rep, times),
    list(start = c(0L, cumsum(rep(diff(answers$start), times))))
  )
}
