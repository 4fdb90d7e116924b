# The number of pairs that the truth orders.
true_pairs <- function(truth) {
  choose(length(truth), 2) - sum(choose(tabulate(match(truth, truth)), 2))
}

#' An estimate's distance from the truth
#'
#' A tie counts half, as a guess would on average. Items with no position stand
#' in the middle, where they are least often wrong.
#' @param position,truth Numeric vectors. `position` may have ties and `NA`.
#' @noRd
truth_distance <- function(position, truth) {
  place <- rank(position, na.last = "keep")
  place[is.na(place)] <- (sum(!is.na(place)) + 1) / 2
  true <- outer(truth, truth, "<")
  (sum(true) + sum(sign(outer(place, place, "-"))[true])) / 2
}

#' Each person's `distance` from the truth, out of the `pairs` that both order
#' @param answers List from `new_answers()`.
#' @noRd
score_answers <- function(answers, truth) {
  list(
    distance = pair_totals(answers, outer(truth, truth, ">")),
    pairs = pair_totals(answers, outer(truth, truth, "!="))
  )
}

#' A common scale for the distances of several tasks
#' @param chance Double vector: half the number of pairs, for each row.
#' @return List: the `unit` that divides each row's distances, its `title`, the
#'   level of `chance`, and whether the unit is `swaps`.
#' @noRd
distance_axis <- function(chance) {
  swaps <- all(chance == chance[[1]])
  list(
    unit = if (swaps) rep(1, length(chance)) else chance / 50,
    title = if (swaps) "Swaps from the truth" else "Pairs the wrong way (%)",
    chance = if (swaps) chance[[1]] else 50, swaps = swaps
  )
}

# Someone who ordered nothing is as good as a guess.
share_wrong <- function(distance, pairs) {
  ifelse(pairs > 0, distance / pairs, 0.5)
}
