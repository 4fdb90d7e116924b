#' Power to find serial dependence, from a pilot
#'
#' The pilot shows how much people differ in their pull, and how noisy a trial
#' is. This gives the chance that [serial_dependence()] finds the pull in a
#' study of the same task with other numbers of people and trials.
#'
#' A small pilot's own pull is a poor guess at the true one, and tends to be too
#' large if it was why you went on. Give the smallest `pull` that would matter.
#' The power is a formula's, and errs low by up to about 15 points for a dozen
#' people. From a small pilot it can be far off either way.
#'
#' @param pilot A fit from [serial_dependence()] to three or more people,
#'   without `by`.
#' @param participants,trials Vectors of whole numbers: the people, and the
#'   trials for each. `NULL` is the pilot's mean number of trials.
#' @param pull Number: the peak pull to find, or `NULL` for the pilot's.
#' @param alpha Number between 0 and 1: the level of the test.
#' @return A tibble with a row for each `term`, `lag`, and number of
#'   `participants` and `trials`: the `pull`, the `std.error` to expect, and the
#'   `power`.
#' @examples
#' set.seed(1)
#' pilot <- serial_dependence(serial_simulate(8, 300), period = 180)
#' serial_plan(pilot, participants = c(10, 20), trials = c(100, 400), pull = 1)
#' @export
serial_plan <- function(pilot, participants = c(10, 20, 40), trials = NULL,
                        pull = NULL, alpha = 0.05) {
  pilot <- check_serial_fit(pilot)
  alpha <- check_level(alpha)
  own <- own_pulls(pilot)
  if (!is.null(pilot$levels) || sum(own$term == 1) < 3) {
    abort_judgr("pilot", "{.arg pilot} needs three or more people, and no
      {.arg by}: fit one of its levels.")
  }
  trials <- trials %||% max(round(mean(own$trials)), 20)
  plan <- expand.grid(
    trials = check_number(trials, 20, whole = TRUE, several = TRUE),
    participants = check_number(participants, 3, whole = TRUE, several = TRUE),
    term = unique(own$term)
  )
  by_term <- function(x, f) tapply(x, own$term, f)[plan$term]
  between <- by_term(own$estimate, stats::var) - by_term(own$variance, mean)
  noise <- by_term(own$variance * own$trials, mean) / plan$trials
  se <- c(sqrt((pmax(between, 0) + noise) / plan$participants))
  if (!is.null(pull)) check_number(pull)
  pull <- pull %||% pilot$pulls$estimate[plan$term]
  df <- plan$participants - 1
  # The least F that the search leaves significant.
  least <- mapply(function(df, search) {
    off <- function(log_f) searched_p(exp(log_f), 1, df, search) - alpha
    exp(stats::uniroot(off, c(-30, 60), tol = 1e-8)$root)
  }, df, pilot$pulls$search[plan$term])
  # The test holds the peaks still, and so has a smaller error.
  held <- vapply(unique(own$term), function(term) {
    keep <- c(term, seq_len(ncol(pilot$mix))[-unique(own$term)])
    covariance <- pilot$covariance[[1]][keep, keep, drop = FALSE]
    1 / (solve(covariance)[[1]] * covariance[[1]])
  }, double(1))
  tibble::tibble(
    term_columns(pilot)[plan$term, ], plan[2:1], pull = pull,
    std.error = unname(se),
    power = 1 - stats::pf(least, 1, df, (pull / se)^2 / held[plan$term])
  )
}
