#' Each cell's plain mean, less what a rater's habits and the conditions explain
#' @param fit A fit from `new_ratings_fit()`.
#' @noRd
own_views <- function(fit) {
  cells <- fit$trials$cells
  stretch <- pick(fit$scale$estimate, cells$person, 1)
  expected <- fit$level[cells$person] + design_by_cell(fit) +
    stretch * pick(fit$stimulus_effect, cells$stimulus, 0)
  if (has_latent_scale(fit)) {
    variance <- cell_variance(fit, cells$person)
    expected <- expected_rating(fit$family, expected, variance)
  }
  cells$baseline - expected
}

#' Which stimuli split their raters into two camps? See `stimulus_norms()`.
#'
#' @param x Double vector: each rater's value for each stimulus.
#' @param stimulus Integer vector, as long as `x`.
#' @param n_stimuli Whole number.
#' @return Logical vector over stimuli.
#' @noRd
is_split <- function(x, stimulus, n_stimuli) {
  sorted <- order(stimulus, x)
  stimulus <- stimulus[sorted]
  x <- x[sorted] - group_means(x[sorted], stimulus, n_stimuli)[stimulus]
  n <- tabulate(stimulus, n_stimuli)
  squares <- group_sums(x^2, stimulus, n_stimuli)
  typical <- stats::median((squares / stats::qchisq(0.5, pmax(n - 1, 0)))[
    n > 1
  ])
  wide <- squares > typical * stats::qchisq(0.99, pmax(n - 1, 1))

  # The sum of squares between the camps, for each place at which they could
  # part.
  below <- sequence(n)
  above <- n[stimulus] - below
  between <- cumsum(x)^2 * (1 / below + 1 / above)
  parts <- pmin(below, above) >= pmax(2, n[stimulus] / 5) &
    between > 0.75 * squares[stimulus]
  wide & tabulate(stimulus[parts], n_stimuli) > 0
}

disjoint_doubt <- function(trials) {
  cells <- lapply(trials$cells, `[`, trials$cells$n > 0)
  n <- max(linked_groups(cells$person, cells$stimulus))
  if (n > 1 && anyDuplicated(cells$stimulus) > 0) {
    doubt("disjoint", "The raters form {n} groups that share no stimulus. Their
      norms are on one scale only if people and stimuli were dealt out to the
      groups at random: a group that rated higher cannot be told from a set of
      stimuli that deserved it.")
  }
}
