#' Who rated what, beside what the model expects
#'
#' @inheritParams blended_norms
#' @return List. The rated `people` and `stimuli`. Over rated cells: their
#'   places `person` and `stimulus` in those; the `rating`, free of slips and of
#'   crossed groups; what the model has `left` of it; and the rater's mean of
#'   that, their `leaning`. A function to `average` those for each stimulus.
#'   Over stimuli: the `n` of raters; the `model`'s norm, and its `slope` by the
#'   latent one; the `total` variance over raters, and the parts that are
#'   `error` and `habits`.
#' @noRd
rater_panel <- function(fit) {
  cells <- fit$trials$cells
  rated <- cells$n > 0
  people <- unique(cells$person[rated])
  people <- people[order(abs(fit$level[people] - mean(fit$level)))]
  stimuli <- sort(unique(cells$stimulus[rated]))
  stimulus <- match(cells$stimulus[rated], stimuli)
  average <- function(x) group_means(x, stimulus, length(stimuli))

  expected <- expected_cells(fit)
  left <- (cells$baseline - expected$with_groups)[rated]
  given <- expected$rating[rated] + left
  slips <- reversed_raters(fit)$slips
  if (length(slips) > 0) {
    fit <- turn_round(fit, slips)
    expected <- expected_cells(fit)
    left <- ifelse(cells$person[rated] %in% slips, -left, left)
  }
  model <- expected_norms(fit)[stimuli]

  counts <- tabulate(cells$person[rated])[people] * fit$sd[["level"]]^2
  spent <- sum(counts / (counts + cell_variance(fit, people)))
  df <- length(stimulus) - length(stimuli)
  pooled <- function(x) {
    pooled_variances(x, stimulus, model, rating_step(fit$trials))
  }
  # A slip may after all be one of a small camp, so it counts here as given.
  total <- pooled(given)
  error <- pooled(left) * df / max(df - spent, 1)
  person <- match(cells$person[rated], people)
  list(
    people = people, stimuli = stimuli, person = person, stimulus = stimulus,
    rating = expected$rating[rated] + left, left = left,
    leaning = group_means(left, person, length(people))[person],
    average = average, n = tabulate(stimulus), model = model,
    slope = average(expected$slope[rated]), total = total, error = error,
    habits = pmax(total - error, 0)
  )
}

# The fit as it would be, had some people used the scale the other way round.
turn_round <- function(fit, people) {
  fit$scale$estimate[people] <- -fit$scale$estimate[people]
  if (!is.null(fit$shared_taste)) {
    fit$shared_taste$loadings[people, ] <- -fit$shared_taste$loadings[people, ]
  }
  fit
}

# What other stimuli say of one's variance is worth this many raters.
borrowed_df <- 8

#' Each stimulus's variance over raters, steadied by those with like norms
#' @param norm Double vector over stimuli.
#' @param step Number from `rating_step()`.
#' @inheritParams crossed_anova
#' @noRd
pooled_variances <- function(x, stimulus, norm, step) {
  n <- length(norm)
  x <- x - group_means(x, stimulus, n)[stimulus]
  squares <- group_sums(x^2, stimulus, n)
  df <- tabulate(stimulus) - 1
  # Neighbours are a sixth of the stimuli, and have 60 degrees of freedom. They
  # take in all within two standard errors: else a stimulus that happened to get
  # only the lowest rating would borrow from none but its like.
  reach <- ceiling(max(n / 12, 30 / mean(df)))
  near <- 2 * sqrt(sum(squares) / sum(df) / mean(df + 1))
  norm <- signif(norm - mean(norm), 8)
  below <- function(x) findInterval(x, sort(norm))
  first <- pmin(rank(norm, ties.method = "min") - reach, below(norm - near) + 1)
  first <- pmax(first, 1)
  last <- pmin(pmax(below(norm) + reach, below(norm + near)), n)
  nearby <- function(x) {
    sums <- cumsum(c(0, x[order(norm)]))
    sums[last + 1] - sums[first]
  }
  # However well these raters agree, the next may be a step away.
  one_more <- max(sum(squares) / sum(df), step^2 / 4)
  usual <- (nearby(squares) + one_more) / (nearby(df) + 1)
  (squares + borrowed_df * usual) / (df + borrowed_df)
}
