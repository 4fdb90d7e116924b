# Ratings that are angles have no mean, and belong to serial_dependence().

# The mean of some angles, as a complex number: its length is how they gather.
resultant <- function(x, period) {
  mean(exp(2i * pi * x / period))
}

#' The period after which some responses evidently wrap round, or `NULL`
#'
#' They lie near their stimuli, except that near an end many are right at the
#' other. Lapses, and raters who turn the scale round, would as often fall a
#' little short of it. And a line's ends would have responses piled up on them.
#'
#' @param response Double vector, without missing values.
#' @param stimulus Double vector of the true values, in the same unit.
#' @noRd
wrap_period <- function(response, stimulus) {
  values <- sort(unique(response))
  if (length(values) < 24) {
    return(NULL)
  }
  period <- diff(range(values)) + stats::median(diff(values))
  place <- (response - values[[1]]) / period
  gather <- resultant(response - stimulus, period)
  # Where each response would be without error. The two may start apart.
  due <- (stimulus - values[[1]]) / period + Arg(gather) / (2 * pi)
  off <- abs(place - due + floor(due))
  short <- sum(off > 0.8 & off <= 0.9)
  piled <- mean(response %in% range(values)) > 0.01 + 6 / length(values)
  round <- Mod(gather) > 0.25 && !piled &&
    stats::pbinom(short, sum(off > 0.8), 0.5) < 1e-4
  if (round) period
}

#' Refuse ratings that wrap round
#'
#' A stimulus's value is its label, if those are numbers, or else where most of
#' its ratings lie.
#'
#' @param trials List from `new_trials()`.
#' @param column String: the ratings' column.
#' @param call Environment of the function that the user called.
#' @noRd
check_no_wrap <- function(trials, column, call) {
  rows <- utils::head(which(!is.na(trials$rating)), 2e4)
  rating <- trials$rating[rows]
  stimulus <- trials$stimulus[rows]
  labels <- text_numbers(label_text(trials$stimuli))[stimulus]
  period <- if (length(rows) >= 50) {
    (if (!anyNA(labels)) wrap_period(rating, labels)) %||%
      wrap_period_by_stimulus(rating, stimulus, trials$person[rows])
  }
  if (!is.null(period)) {
    abort_judgr("circular", c(
      "The values in {.val {column}} wrap round after about
       {format_signif(period, 2)}, as angles do, so a mean is meaningless.",
      i = "Use {.fn serial_dependence}, with that {.arg period}.",
      i = "If they do lie on a line, give its {.arg range}."
    ), call = call)
  }
}

# Each rating is set against the circular mean of its stimulus's others. Any
# split between the two ends would pass for that, so the ratings must fill their
# range, and people must not be what differs.
wrap_period_by_stimulus <- function(rating, stimulus, person) {
  turn <- 2 * pi / max(diff(range(rating)), 1e-300)
  others <- function(x) group_sums(x, stimulus, max(stimulus))[stimulus] - x
  centre <- atan2(others(sin(rating * turn)), others(cos(rating * turn))) / turn
  known <- tabulate(stimulus)[stimulus] >= 5
  filled <- tabulate(ceiling((rating - min(rating)) * turn * 4 / pi), 8)
  agrees <- function(x) mean(cos(x * turn))
  turned <- tapply(rating - centre, person, agrees) <
    tapply(sum(range(rating)) - rating - centre, person, agrees)
  if (max(filled) < 4 * min(filled) && mean(turned) < 0.1) {
    wrap_period(rating[known], centre[known])
  }
}
