#' Which stimuli split their raters into two camps? See `stimulus_norms()`.
#' @param fit A fit from `new_ratings_fit()`.
#' @return Logical vector over stimuli.
#' @noRd
is_split <- function(fit) {
  cells <- fit$trials$cells
  rated <- cells$n > 0
  camps <- function(stretch) {
    found <- two_camps(
      own_views(fit, stretch)[rated], cells$stimulus[rated],
      length(fit$trials$stimuli)
    )
    # An even spread has a share of just 0.75, and a quarter in the middle.
    found$apart <- found$share > 0.75 & found$middle <= 0.2 &
      found$gap > 1.5 * rating_step(fit$trials)
    found
  }
  own <- camps(pick(fit$scale$estimate, cells$person, 1))
  df <- pmax(own$n - 1, 1)
  typical <- typical_variance(
    ifelse(own$n > 1, own$squares / stats::qchisq(0.5, df), NA),
    stimulus_means(fit$trials)$baseline
  )
  wide <- own$squares > typical * stats::qchisq(0.99, df)

  # Camps that part over most stimuli leave none of them unusual, and pass for
  # ways of using the scale. One normal sample in a hundred exceeds this share.
  plain <- camps(1)
  distinct <- plain$share > 2 / pi + 0.85 / sqrt(plain$n) &
    plain$share * plain$squares / plain$n >
      stats::var(fit$trials$rating, na.rm = TRUE) / 2
  (plain$apart & (own$apart & wide | distinct)) %in% TRUE
}

# The median of the variances or, if more, of those with about the same mean.
typical_variance <- function(variance, mean) {
  sorted <- intersect(order(mean), which(!is.na(variance)))
  n <- length(sorted)
  width <- 2 * min(max(n %/% 12, 5), (n - 1) %/% 2) + 1
  nearby <- stats::runmed(variance[sorted], width, endrule = "constant")
  replace(variance, sorted, pmax(nearby, stats::median(variance[sorted])))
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
#'   `share` of it between the camps, the `gap` between the camps' means, and
#'   the share of raters in the `middle` half of that gap.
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
  centre <- (sums * (1 / above - 1 / below) / 2)[best]
  middle <- abs(x - centre[stimulus]) < gap[best][stimulus] / 4
  list(
    n = n, squares = squares, gap = pick(gap, best, 0),
    middle = group_means(middle, stimulus, n_stimuli),
    share = pick(gap * sums / squares[stimulus], best, 0)
  )
}
