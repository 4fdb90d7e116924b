# Ratings that are angles have no mean, and belong to serial_dependence().

#' The period after which some responses evidently wrap round, or `NULL`
#'
#' They fill their range and lie near their stimuli, except that at either end
#' many are at the other. Lapses, and raters who turn the scale round, would
#' more often fall short of it.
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
  gather <- mean(exp(2i * pi * (response - stimulus) / period))
  # Where each response would be without error. The two may start apart.
  due <- ((stimulus - values[[1]]) / period + Arg(gather) / (2 * pi)) %% 1
  off <- abs(place - due)
  across <- off > 0.9
  short <- sum(off > 0.6 & off < 0.8)
  filled <- tabulate(ceiling(place * 8), 8) / length(place)
  # A line's ends would have responses piled up on them.
  piled <- mean(response %in% range(values)) > 0.01 + 6 / length(values)
  round <- all(
    Mod(gather) > 0.4, filled > 0.04, filled < 0.25, !piled,
    tabulate(1 + (due > 0.5)[across], 2) > 1,
    stats::pbinom(short, short + sum(across), 0.6) < 1e-4
  )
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
      wrap_period_by_stimulus(rating, stimulus)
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

# Each rating is set against the circular mean of its stimulus's others.
wrap_period_by_stimulus <- function(rating, stimulus) {
  turn <- 2 * pi / max(diff(range(rating)), 1e-300)
  others <- function(x) group_sums(x, stimulus, max(stimulus))[stimulus] - x
  centre <- atan2(others(sin(rating * turn)), others(cos(rating * turn))) / turn
  known <- tabulate(stimulus)[stimulus] >= 5
  wrap_period(rating[known], centre[known])
}
