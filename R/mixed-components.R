#' Where the variation in ratings comes from
#'
#' The parts are on the latent scale of the fit's `family`.
#'
#' @param fit A fit from [i3_mixed()].
#' @return A tibble with a row for each `component`:
#'   * `"stimulus"`: differences between stimuli that participants share.
#'   * `"taste"`: each participant's own view of a stimulus.
#'   * `"level"`: differences in how high participants rate overall.
#'   * `"error"`: what varies from trial to trial, once context is allowed for.
#'   * `"drift"`, `"runs"`, `"scale"`, `"shared_taste"`: if the fit has the
#'     term, what it adds to a rating. Taste is then what is left of it.
#'   * A column of `groups`: differences between its levels. Level and stimulus
#'     are then what is left within them.
#'   * Such as `"group by stimulus"`: what the slopes of a term of `conditions`
#'     add to a rating.
#'
#'   Its other columns are `sd`, `variance`, the `share` of the variances'
#'   sum, and `estimated`, which is `FALSE` where the design could not tell a
#'   component from another and it was held, as taste is held equal to error if
#'   nobody rated a stimulus twice. If people differ in noise, taste and error
#'   are those of a `noise` of 1 in [raters()].
#' @examples
#' variance_components(i3_mixed(sim_morality, h = 2))
#' @export
variance_components <- function(fit) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, variance_components))
  }
  fit <- check_ratings_fit(fit, "i3_mixed")
  found <- doubt_messages(mixed_estimate_doubts(fit))
  if ("run_start" %in% names(found)) {
    warn_judgr("run_start", "{found[['run_start']]}")
  }
  variance_table(fit)
}

#' How strongly context pulls on each participant
#'
#' A participant's lag weights are the group's times their susceptibility: 1 is
#' the average, 0 is no pull, and 2 is twice the average. Estimates are drawn
#' toward 1 as far as that person's data leave them in doubt. If the data show
#' no differences between people, all are 1.
#'
#' @param fit A fit from [i3_mixed()] with `susceptibility = "individual"`.
#' @inheritParams impressions
#' @return A tibble of `participant`, `susceptibility`, its standard error `se`,
#'   and the interval from `lower` to `upper`.
#' @examples
#' set.seed(1)
#' ratings <- i3_simulate(20, 5, 20, sd_susceptibility = 0.4)
#' susceptibility(i3_mixed(ratings, h = 2, susceptibility = "individual"))
#' @export
susceptibility <- function(fit, level = 0.95) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, susceptibility, level))
  }
  fit <- check_ratings_fit(fit, "i3_mixed")
  own <- fit$susceptibility
  if (is.null(own)) {
    abort_judgr("no_susceptibility", c(
      "This fit has no individual susceptibilities.",
      i = if (fit$h == 0) {
        "It has no sequential effect for participants to differ in."
      } else {
        "Fit it with {.code susceptibility = \"individual\"}."
      }
    ))
  }
  tibble::tibble(
    participant = fit$trials$participants, susceptibility = own$estimate,
    se = own$se, !!!interval(own$estimate, own$se, check_level(level))
  )
}
