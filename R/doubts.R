#' What to know before trusting a fit
#'
#' Gives as a table the doubts that `print()` shows under a fit, so that a
#' script can act on them.
#'
#' @param fit A fit from [i3_fit()], [i3_mixed()], [serial_dependence()],
#'   [pairs_fit()], [best_worst_fit()] or [mallows_fit()].
#' @return A tibble with a row for each doubt, and none if there are none:
#'   * `kind`: a short name that stays the same between releases, such as
#'     `"convergence"`. A warning about it has the class `judgr_warning_<kind>`.
#'   * `message`: the doubt in words, with what to do about it.
#'   * `participants`, `items`: list columns with the labels, as text, of the
#'     people and of the stimuli or items concerned. They are empty if the doubt
#'     is about the whole study.
#' @examples
#' ratings <- sim_morality
#' ratings$rating[[5]] <- 55
#' doubts(i3_fit(ratings))
#' @export
doubts <- function(fit) {
  UseMethod("doubts")
}

#' @export
doubts.default <- function(fit) {
  check_fit(fit, fit_makers)
}

#' @export
doubts.judgr_ratings <- function(fit) {
  doubt_table(ratings_doubts(check_ratings_fit(fit)))
}

#' @export
doubts.i3_dimensions <- function(fit) {
  stack_dimensions(fit, doubts)
}

#' @export
doubts.mallows_fit <- function(fit) {
  doubt_table(mallows_doubts(check_mallows_fit(fit)))
}

#' @export
doubts.serial_dependence <- function(fit) {
  doubt_table(serial_doubts(check_serial_fit(fit)))
}

#' @export
doubts.judgr_choices <- function(fit) {
  doubt_table(choices_doubts(check_choices_fit(fit)))
}
