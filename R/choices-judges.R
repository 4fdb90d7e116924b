#' How each judge chose, and who guessed
#'
#' Estimates are drawn toward the group's as far as that judge's choices leave
#' them in doubt.
#'
#' @inheritParams item_scores
#' @return A tibble with a row for each `participant`:
#'   * `n`: their trials with an answer.
#'   * `discrimination`: how far they stretch the differences between scores.
#'     The average is 1, 0 ignores them, and a negative one goes against them.
#'   * `side`, for pairs: their lean to the left, in the scores' unit.
#'   * `discrimination_se`, `side_se`: the standard errors.
#'   * `guessed`: `TRUE` if their choices are 20 times as likely from chance as
#'     from an average judge, and follow neither the scores, nor their reverse,
#'     nor a taste of their own. That takes some dozens of trials.
#'
#'   If the fit does not allow for a term, all judges are alike in it.
#' @examples
#' set.seed(1)
#' raters(pairs_fit(choices_simulate(participants = 10, guessers = 0.2)))
#' @export
raters.judgr_choices <- function(fit) { # nolint: object_name_linter.
  fit <- check_choices_fit(fit)
  shown <- fit$choices$shown
  people <- seq_along(fit$choices$participants)
  own <- \(term, part, none) pick(fit$judges[[term]][[part]], people, none)
  table <- tibble::tibble(
    participant = fit$choices$participants,
    n = tabulate(shown$person[!duplicated(shown$choice)], length(people)),
    discrimination = 1 + own("discrimination", "estimate", 0),
    side = sum(fit$effects$side$estimate) + own("side", "estimate", 0),
    discrimination_se = own("discrimination", "se", NA),
    side_se = own("side", "se", NA), guessed = guessers(fit)
  )
  if (fit$choices$kind != "pairs") table[c("side", "side_se")] <- NULL
  new_result(table, "judgr_raters", if (!"discrimination" %in% fit$terms) {
    "The fit does not allow for differences in discrimination, so nobody is
     singled out."
  })
}

# Logical vector over the participants.
guessers <- function(fit) {
  people <- seq_along(fit$choices$participants)
  found <- fit$judges$discrimination
  if (is.null(found)) {
    return(logical(length(people)))
  }
  # What their own choices say, without the group's prior.
  precision <- pmax(1 / found$se^2 - 1 / fit$parameters[["scale"]], 1e-9)
  own <- 1 + found$estimate / found$se^2 / precision
  guessed <- precision * (0.5 - own) > log(20) & own^2 * precision < 4
  if ("taste" %in% fit$terms && fit$choices$kind == "pairs") {
    guessed <- guessed & own_consistency(fit) < log(20)
  }
  people %in% which(guessed)
}

reversed_judges <- function(fit) {
  found <- fit$judges$discrimination
  against <- which(1 + found$estimate < -3 * found$se)
  seq_along(fit$choices$participants) %in% against
}

# By how much each judge's other choices predict each one better than a coin, in
# log likelihood.
own_consistency <- function(fit) {
  shown <- fit$choices$shown[c(TRUE, FALSE), ]
  chances <- pair_chances(fit, fit$left_out)
  share <- chances[, "left"] / (chances[, "left"] + chances[, "right"])
  gain <- log(1 + shown$rank * (2 * share - 1))
  group_sums(gain, shown$person, max(shown$person))
}
