# What the pattern of comparisons can show, and where it would mislead.

#' Solve for scores by weighted least squares on the items' differences
#' @param choices List from `new_choices()`.
#' @param weight Double vector over `choice_differences()`, or a number.
#' @param ridge Number.
#' @return Function from a matrix of right-hand sides, by row, to the solutions.
#'   Its attribute `diagonal` is the matrix's.
#' @noRd
difference_solver <- function(choices, weight, ridge) {
  n <- length(choices$items)
  ends <- compared_pairs(choices)
  both <- function(x, sign) {
    group_sums(x, ends$first, n) + sign * group_sums(x, ends$second, n)
  }
  times <- function(x) {
    t(apply(x, 1, \(x) both(weight * (x[ends$first] - x[ends$second]), -1))) +
      ridge * x
  }
  diagonal <- both(weight + 0 * ends$first, 1) + ridge
  structure(
    function(target) conjugate_gradients(times, target, diagonal, 1e-5),
    diagonal = diagonal
  )
}

# Where pairs keep their sides, the better item may be the one on the left, and
# the scores would pass for a bias. So scores must explain little more of which
# side an item is on than they would by chance.
sides_vary <- function(choices) {
  item <- choices$shown$item
  lean <- group_sums(rep_len(c(1, -1), length(item)), item, length(choices$set))
  explained <- sum(lean * difference_solver(choices, 1, 1e-6)(t(lean)))
  free <- free_scores(choices)
  n <- length(item) / 2
  n > free && n - explained > 0.8 * (n - free)
}

# Each set's scores have a mean of 0.
free_scores <- function(choices) {
  sum(!is.na(choices$set)) - max(choices$set, na.rm = TRUE)
}

# Nobody repeats a side so often. Rows that were sorted by their answer do.
seems_sorted <- function(choices) {
  left <- choices$shown[c(TRUE, FALSE), ]
  own <- left$rank - stats::ave(left$rank, left$person)
  sum((own * c(0, own[-length(own)]))[left$last != 0]) > 0.5 * sum(own^2)
}

#' The least variance of the scores, if the comparisons form a chain or band
#'
#' Only someone who pairs like items on purpose makes one. The likelihood takes
#' their small differences for a small variance. But their spread lies along the
#' chain, just where the choices are least sure and shrinking does most. So the
#' bound is where shrinking in that direction costs about half a standard
#' error.
#'
#' @param model List from `fit_choices()`, with no further terms.
#' @inheritParams choice_estimates
#' @noRd
least_spread <- function(model, study, choices) {
  ridge <- 1 / most_spread
  variance <- model$parameters[["stimulus"]]
  solver <- difference_solver(choices, choice_weights(model, study), ridge)
  score <- t(within_sets(posterior_of(model, study, "stimulus"), choices$set))
  score <- score + (1 / variance - ridge) * solver(score)
  min(variance_along_band(c(score), variance, solver, choices), most_spread)
}

#' The variance that a band of neighbours calls for, or 0 if there is none, or
#' if the scores rise along it no more than a sample of items would
#'
#' Inverse iteration finds the direction that the pairs say least about, which
#' runs along any band. Pairs that were chosen by the answers so far began at
#' random, so some span the whole of it, and there the likelihood is right.
#'
#' @param score Double vector: the unshrunken scores.
#' @param variance Number: theirs, by the likelihood.
#' @param solver Function from `difference_solver()`.
#' @inheritParams difference_solver
#' @noRd
variance_along_band <- function(score, variance, solver, choices) {
  set <- choices$set
  by_set <- function(x) as.vector(tapply(x, set, sum))
  along <- with_own_seed(1L, stats::rnorm(length(set)))
  for (step in 1:6) {
    along <- c(solver(t(within_sets(along, set))))
    error <- sqrt(by_set(along^2))
    along <- replace(along / error[set], is.na(set), 0)
  }
  ends <- compared_pairs(choices)
  place <- stats::ave(along, set, FUN = function(x) rank(x) / length(x))
  span <- abs(place[ends$first] - place[ends$second])
  # A few far pairs, as checks, leave the band's direction almost as unsure.
  unsure <- error * by_set(along^2 * attr(solver, "diagonal")) > 16
  narrow <- unsure | tapply(span, set[ends$first], max) < 0.45
  rise <- by_set(along * score)[narrow]^2
  # A few random pairs, each judged once, also link items only loosely.
  pairs <- pair_ids(do.call(pmin, ends), do.call(pmax, ends))
  level <- if (length(pairs) > 1.5 * max(pairs)) 0.2 else 0.001
  statistic <- sum(rise / (variance + error[narrow]))
  if (statistic <= stats::qchisq(1 - level, sum(narrow))) {
    return(0)
  }
  # Far pairs give near-certain choices, for which shrinking is worth more bias.
  bias <- max(mean((score[ends$first] - score[ends$second])^2), 0.5)
  stats::median(sqrt(rise * error[narrow]) / min(bias, 2) - error[narrow])
}

# Values less the mean of their `set`, or 0 where they have none.
within_sets <- function(x, set) {
  replace(x - as.vector(tapply(x, set, mean))[set], is.na(set), 0)
}

# How much each of `choice_differences()` says of its two scores' difference.
choice_weights <- function(model, study) {
  scores <- pmax(model$posterior$left_out_variance - 1, 0)
  1 / (1 / posterior_of(model, study, "trial", "curvature") - scores)
}

# Does every choice follow one order of the items, though some could not have?
is_faultless <- function(choices, score) {
  ends <- choice_differences(choices)
  score <- score[choices$shown$item]
  nrow(ends) > 1.1 * free_scores(choices) + 1 &&
    all(ends$sign * (score[ends$first] - score[ends$second]) > 0)
}
