#' Which stimuli split their raters into two camps? See `stimulus_norms()`.
#' @param fit A fit from `new_ratings_fit()`.
#' @return Logical vector over stimuli.
#' @noRd
is_split <- function(fit) {
  cells <- fit$trials$cells
  rated <- cells$n > 0
  camps <- function(stretch) {
    two_camps(
      own_views(fit, stretch)[rated], cells$stimulus[rated],
      length(fit$trials$stimuli)
    )
  }
  own <- camps(pick(fit$scale$estimate, cells$person, 1))
  df <- pmax(own$n - 1, 1)
  typical <- stats::median((own$squares / stats::qchisq(0.5, df))[own$n > 1])
  wide <- own$squares > typical * stats::qchisq(0.99, df)

  # Camps that part over most stimuli leave none of them unusual, and pass for
  # ways of using the scale. One normal sample in a hundred exceeds the first of
  # these shares, and the second is a standard error above an even spread's.
  plain <- camps(1)
  root <- 1 / sqrt(plain$n)
  distinct <- plain$share > pmax(2 / pi + 0.85 * root, 0.75 + 0.3 * root)
  rating <- fit$trials$rating[!is.na(fit$trials$rating)]
  far <- plain$share * plain$squares / plain$n > stats::var(rating) / 2 &
    plain$gap > 1.5 * min(diff(sort(unique(rating))))
  wide & own$share > 0.75 | distinct & far %in% TRUE
}

#' Each cell's plain mean, less what a rater's habits and the conditions explain
#' @param stretch Double vector over cells: the rater's scale.
#' @inheritParams is_split
#' @noRd
own_views <- function(fit, stretch) {
  cells <- fit$trials$cells
  expected <- fit$level[cells$person] + design_by_cell(fit) +
    stretch * pick(fit$stimulus_effect, cells$stimulus, 0)
  if (has_latent_scale(fit)) {
    variance <- cell_variance(fit, cells$person)
    expected <- expected_rating(fit$family, expected, variance)
  }
  cells$baseline - expected
}

#' The best parting of each stimulus's raters into two camps
#'
#' @param x Double vector: each rater's value for each stimulus.
#' @param stimulus Integer vector, as long as `x`.
#' @param n_stimuli Whole number.
#' @return List over stimuli: the `n` of raters, their sum of `squares`, the
#'   `share` of it between the camps, and the `gap` between the camps' means.
#' @noRd
two_camps <- function(x, stimulus, n_stimuli) {
  sorted <- order(stimulus, x)
  stimulus <- stimulus[sorted]
  x <- x[sorted] - group_means(x[sorted], stimulus, n_stimuli)[stimulus]
  n <- tabulate(stimulus, n_stimuli)
  squares <- group_sums(x^2, stimulus, n_stimuli)
  below <- sequence(n)
  above <- n[stimulus] - below
  sums <- -cumsum(x)
  gap <- ifelse(
    pmin(below, above) >= pmax(2, n[stimulus] / 5),
    sums * (1 / below + 1 / above), 0
  )
  best <- order(stimulus, -gap * sums)
  best <- best[match(seq_len(n_stimuli), stimulus[best])]
  list(
    n = n, squares = squares, gap = pick(gap, best, 0),
    share = pick(gap * sums / squares[stimulus], best, 0)
  )
}
