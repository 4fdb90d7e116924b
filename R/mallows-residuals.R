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
#' the order at the theta that the real one's distance implies, and their scores
#' are regressed on their distances.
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
  batches <- ceiling(times / batch)
  sums <- list(score = 0, distance = 0, square = 0, product = 0)
  for (step in seq_len(batches)) {
    drawn <- answers_around(copies, centres, 1L + (theta < 0), abs(theta))
    score <- answer_scores(drawn)
    d <- answer_distances(drawn, position)[, 1]
    parts <- lapply(list(score, d, d^2, score * d), rowsum, owner)
    sums <- Map(`+`, sums, lapply(parts, unname))
  }
  mean <- lapply(sums, `/`, batch * batches)
  mean$distance <- c(mean$distance)
  slope <- (mean$product - mean$score * mean$distance) /
    pmax(c(mean$square) - mean$distance^2, 1e-9)
  list(
    residuals = answer_scores(answers) - mean$score -
      slope * (distance - mean$distance),
    accuracy = curves$accuracy
  )
}

# What the cores read of some answers, several times over.
repeat_answers <- function(answers, times) {
  c(
    answers[c("n_items", "last")],
    lapply(answers[c("item", "level", "count")], rep, times),
    list(start = c(0L, cumsum(rep(diff(answers$start), times))))
  )
}
