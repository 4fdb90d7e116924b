#' How many raters does a wanted reliability take?
#'
#' Steps the reliability of a pilot's norms up or down by the Spearman-Brown
#' formula. For plain means it starts from the consistency of the mean in
#' [reliability()]. For the fit's norms, it takes the error to be as much
#' smaller as the split-half figures show.
#'
#' The answer holds for raters and stimuli like the pilot's. Stimuli that differ
#' less from each other need more raters.
#'
#' @param reliability Numbers between 0 and 1: those wanted.
#' @inheritParams reliability
#' @param object,x The result of `norms_plan()`.
#' @param ... Not used.
#' @return A tibble with a row for each wanted `reliability` and each kind of
#'   `values`, `"baseline"` (plain means) or `"norm"`. It gives the number of
#'   `ratings` that each stimulus needs, each from another rater; that number's
#'   interval, from `lower` to `upper`; and the reliability with `one_rater`.
#'   The number is infinite if the stimuli may not differ at all. `plot()` shows
#'   the reliability of any number.
#' @seealso [norms_plan.judgr_choices()] for pairs and best-worst choices.
#' @examples
#' set.seed(1)
#' fit <- i3_mixed(i3_simulate(60, 1, 12, sd_noise = 0.5), h = 0:2)
#' plan <- norms_plan(fit, c(0.9, 0.95), times = 3)
#' plan
#' plot(plan)
#' @export
norms_plan <- function(fit, reliability = 0.9, level = 0.95, times = NULL) {
  UseMethod("norms_plan")
}

#' @export
norms_plan.default <- function(fit, reliability = 0.9, level = 0.95,
                               times = NULL) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, norms_plan, reliability, level, times))
  }
  wanted <- check_number(reliability, 0, 1, open = TRUE, several = TRUE)
  fit <- check_ratings_fit(fit)
  check_normed(fit$trials)
  plan_raters(fit, reliability(fit, level, times), wanted)
}

#' `norms_plan()` from a reliability that is already known
#' @param found The result of `reliability()`.
#' @param wanted Double vector of reliabilities.
#' @inheritParams reliability
#' @noRd
plan_raters <- function(fit, found, wanted) {
  raters <- 1 / mean(1 / check_normed(fit$trials))
  row <- function(measure, columns) {
    unlist(found[found$measure == measure, columns])
  }
  # Error variance over true variance.
  odds <- function(r) unname((1 - r) / pmax(r, 0))
  plain <- raters *
    odds(row(
      "consistency_mean", c("baseline", "baseline_upper", "baseline_lower")
    ))
  halves <- odds(row("split_half", c("norm", "baseline")))
  ratio <- if (all(is.finite(log(halves)))) halves[[1]] / halves[[2]] else 1
  table <- vctrs::vec_rbind(!!!lapply(wanted, function(wanted) {
    error <- outer(c(1, ratio), plain)
    needed <- pmax(ceiling(error * wanted / (1 - wanted) - 1e-9), 1)
    tibble::tibble(
      reliability = wanted, values = c("baseline", "norm"),
      ratings = needed[, 1], lower = needed[, 2], upper = needed[, 3],
      one_rater = 1 / (1 + error[, 1])
    )
  }))
  new_result(table, "norms_plan", c(
    sentence("From a pilot with {format_signif(raters)} raters for each
              stimulus. The interval leaves out the doubt about how much the
              norms gain."),
    if (!is.null(disjoint_doubt(fit$trials))) {
      "Lists had their own raters, so this is for stimuli of the same list."
    }
  ))
}
