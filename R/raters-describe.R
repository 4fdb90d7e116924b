#' The range of the bulk of the ratings
#'
#' It reaches outwards from the middle until it meets a gap wider than itself.
#' Three distinct values are needed to judge a gap by.
#'
#' @param x Double vector.
#' @return Two numbers, infinite where there is no such gap.
#' @noRd
bulk_range <- function(x) {
  upper <- function(x) {
    marks <- stats::quantile(x, c(0.1, 0.75), names = FALSE, type = 1)
    next_up <- function(value) min(x[x > value], Inf)
    end <- max(marks[[2]], next_up(next_up(marks[[1]])))
    repeat {
      x <- x[x > end]
      near <- x - end <= end - marks[[1]]
      if (!any(near)) break
      end <- max(x[near])
    }
    if (length(x) == 0) Inf else end
  }
  x <- x[!is.na(x)]
  if (length(x) == 0) c(-Inf, Inf) else c(-upper(-x), upper(x))
}

#' What `screen_raters()` knows about each rater
#'
#' @param trials List from `new_trials()`.
#' @param limits Two numbers: ratings outside them are out of range.
#' @return List of vectors with an element for each rater, and the `typical`
#'   agreement.
#' @noRd
describe_raters <- function(trials, limits) {
  n_people <- length(trials$participants)
  count <- function(which) tabulate(trials$person[which], n_people)
  rated <- !is.na(trials$rating)
  outside <- rated & (trials$rating < limits[[1]] | trials$rating > limits[[2]])
  valid <- rated & !outside
  n_trials <- count(TRUE)
  x <- trials$rating[valid]
  person <- trials$person[valid]

  answer <- pair_ids(person, x)
  most_common <- group_max(tabulate(answer)[answer], person, n_people) /
    count(valid)
  own <- own_variation(x, person, n_people)
  streak <- cumsum(trials$depth == 0 | !differs(trials$rating) %in% FALSE)
  c(
    list(
      n = count(rated), n_valid = count(valid), sd = own$sd,
      missing = 1 - count(rated) / pmax(n_trials, stats::median(n_trials)),
      out_of_range = count(outside), most_common = most_common,
      outlier = trials$rating[outside][
        match(seq_len(n_people), trials$person[outside])
      ],
      longest_run = group_max(
        tabulate(streak)[streak[rated]], trials$person[rated], n_people
      )
    ),
    group_agreement(own$z, person, trials$stimulus[valid], n_people),
    repeat_consistency(own$centred, person, trials$cell[valid], n_people)
  )
}

# Ratings `centred` on their rater's mean, and as `z` scores; each rater's `sd`.
own_variation <- function(x, person, n_people) {
  # From a rating of their own first, so that rounding is not variation.
  x <- x - x[match(person, person)]
  centred <- x - group_means(x, person, n_people)[person]
  n <- tabulate(person, n_people)
  sd <- sqrt(group_sums(centred^2, person, n_people) / pmax(n - 1, 1))
  sd[n < 2] <- NA
  list(centred = centred, sd = sd, z = centred / sd[person])
}

# The largest of some positive counts in each group, or 0.
group_max <- function(counts, group, n) {
  largest <- integer(n)
  rising <- order(counts)
  largest[group[rising]] <- counts[rising]
  largest
}

#' How well does each rater agree with the others?
#'
#' @param z Double vector: ratings standardised within raters; not finite for a
#'   rater whose ratings do not vary.
#' @param person,stimulus Integer vectors, as long as `z`.
#' @param n_people Whole number.
#' @return List: each rater's `agreement` and the `n_shared` trials behind it,
#'   and the `typical` agreement.
#' @noRd
group_agreement <- function(z, person, stimulus, n_people) {
  usable <- is.finite(z)
  z <- z[usable]
  person <- person[usable]
  stimulus <- stimulus[usable]
  cell <- pair_ids(person, stimulus)
  among_others <- function(x) {
    group_sums(x, stimulus, max(stimulus, 0))[stimulus] -
      group_sums(x, cell, max(cell, 0))[cell]
  }
  against <- function(panel) {
    n_others <- among_others(panel[person])
    shared <- n_others > 0
    others <- among_others(z * panel[person]) / n_others
    group_correlations(z[shared], others[shared], person[shared], n_people)
  }
  first <- against(rep(TRUE, n_people))
  # Left in, a reversed rater would cancel an honest one.
  opposed <- (correlation_p(-first$r, first$n) < screen_alpha) %in% TRUE
  enough <- sum(!is.na(first$r)) >= 3
  if (sum(opposed) * 2 >= sum(!is.na(first$r))) opposed[] <- FALSE
  final <- if (any(opposed)) against(!opposed) else first
  list(
    agreement = final$r, n_shared = final$n,
    typical = if (enough) stats::median(final$r, na.rm = TRUE) else NA_real_
  )
}

# Pearson's `r` within groups, and their sizes `n`. NA below five pairs.
group_correlations <- function(x, y, group, n_groups) {
  sums <- function(values) group_sums(values, group, n_groups)
  n <- tabulate(group, n_groups)
  x <- x - (sums(x) / n)[group]
  y <- y - (sums(y) / n)[group]
  r <- pmin(pmax(sums(x * y) / sqrt(sums(x^2) * sums(y^2)), -1), 1)
  # Both are on a standardised scale, so less than this is rounding.
  r[n < 5 | pmin(sums(x^2), sums(y^2)) < 1e-12] <- NA
  list(r = r, n = n)
}

# The chance of a correlation as high as `r` among `n` unrelated pairs.
correlation_p <- function(r, n) {
  df <- pmax(n - 2, 1)
  stats::pt(r * sqrt(df / (1 - r^2)), df, lower.tail = FALSE)
}

#' A one-way analysis of variance by stimulus, for each rater
#'
#' @param centred Double vector: ratings less their rater's mean.
#' @param person,cell Integer vectors, as long as `centred`.
#' @param n_people Whole number.
#' @return List: `consistency`, the intraclass correlation for unequal groups,
#'   and `consistency_p`, from the F test.
#' @noRd
repeat_consistency <- function(centred, person, cell, n_people) {
  sums <- function(values) group_sums(values, person, n_people)
  size <- tabulate(cell)[cell]
  means <- group_means(centred, cell, max(cell, 0))[cell]
  n <- tabulate(person, n_people)
  k <- tabulate(person[!duplicated(cell)], n_people)
  k[k < 2 | k == n | sums(centred^2) == 0] <- NA
  between <- sums(means^2) / (k - 1)
  within <- sums((centred - means)^2) / (n - k)
  repeats <- (n - sums(size) / n) / (k - 1)
  icc <- (between - within) / (between + (repeats - 1) * within)
  list(
    consistency = replace(icc, is.na(icc), NA),
    consistency_p = stats::pf(between / within, k - 1, n - k,
      lower.tail = FALSE
    )
  )
}
