#' Simulate reproductions with serial dependence
#'
#' Draws stimuli evenly over a circle or a line, and responses to them by the
#' model of [serial_dependence()].
#'
#' @param participants,trials Whole numbers: how many people, and how many
#'   trials for each.
#' @param pull,response_pull Numeric vectors: the peak pull of the stimulus, and
#'   of the response, 1, 2, ... trials back. Negative is repulsion.
#' @param period Number, or `NULL` for a line from 0 to 100.
#' @param ... Not used. The arguments after it must be named in full.
#' @param peak Number: the distance at which the pull peaks.
#' @param sd_pull Number: the standard deviation over people of each pull that
#'   is not 0.
#' @param sd_error Number: the standard deviation of the noise.
#' @param bias Number: the largest bias over the stimulus, on average. On a
#'   circle it is toward a quarter and three quarters of the period, which for
#'   orientations are the obliques. On a line it is toward the middle.
#' @param lapses Number from 0 to 1: the share of responses that are guesses.
#' @param sd_drift Number: the standard deviation of a slow wandering of each
#'   person's errors, whose correlation falls to 1/e over 20 trials.
#' @return A tibble of `participant`, `trial`, `stimulus`, `rating` and the true
#'   `pull` on it. The defaults suit degrees of orientation.
#' @examples
#' set.seed(1)
#' serial_simulate(participants = 2, trials = 5, pull = -1, response_pull = 2)
#' @export
serial_simulate <- function(participants = 20, trials = 400, pull = 2,
                            response_pull = 0, period = 180, ..., peak = 22,
                            sd_pull = 1, sd_error = 10, bias = 4, lapses = 0.02,
                            sd_drift = 0) {
  check_no_dots(...)
  people <- check_number(participants, 1, 1e5, whole = TRUE)
  trials <- check_number(trials, 2, 2e7 / people, whole = TRUE)
  if (!is.null(period)) check_number(period, 0, open = TRUE)
  check_number(peak, 0, open = TRUE)
  span <- period %||% 100
  # Each matrix is people by trials.
  draw <- function(sd) matrix(sd * stats::rnorm(people * trials), people)
  even <- function(most) matrix(stats::runif(people * trials, 0, most), people)
  heights <- lapply(list(
    stimulus = check_number(pull, several = TRUE),
    response = check_number(response_pull, several = TRUE)
  ), function(means) {
    own <- stats::rnorm(people * length(means), sd = check_number(sd_pull, 0))
    t(means + (means != 0) * matrix(own, length(means)))
  })
  seen <- list(stimulus = even(span))
  place <- seen$stimulus / span
  shape <- if (is.null(period)) 1 - 2 * place else sin(4 * pi * place)
  seen$response <- seen$stimulus + draw(check_number(sd_error, 0)) +
    check_number(bias) * stats::runif(people, 0, 2) * shape
  steps <- draw(check_number(sd_drift, 0))
  guess <- ifelse(even(1) < check_number(lapses, 0, 1), even(span), NA)
  pulls <- 0 * place
  drift <- steps[, 1]
  for (now in seq_len(trials)) {
    for (source in names(heights)) {
      back <- seq_len(min(now - 1, ncol(heights[[source]])))
      earlier <- seen[[source]][, now - back, drop = FALSE]
      distance <- pull_distance(earlier, seen$stimulus[, now], period)
      curve <- pull_curve(distance, peak)
      pulls[, now] <- pulls[, now] + rowSums(curve * heights[[source]][, back])
    }
    if (now > 1) drift <- exp(-0.05) * drift + sqrt(-expm1(-0.1)) * steps[, now]
    given <- seen$response[, now] + pulls[, now] + drift
    seen$response[, now] <- ifelse(is.na(guess[, now]), given, guess[, now])
  }
  rating <- c(t(seen$response))
  tibble::tibble(
    participant = rep(seq_len(people), each = trials),
    trial = rep(seq_len(trials), people), stimulus = c(t(seen$stimulus)),
    rating = if (is.null(period)) rating else rating %% period,
    pull = c(t(pulls))
  )
}
