#' How each participant used the rating scale
#'
#' Estimates are drawn toward the group's as far as that person's ratings leave
#' them in doubt, so do not test differences between groups on them.
#'
#' @param fit A fit from [i3_mixed()].
#' @return A tibble with a row for each `participant`:
#'   * `n`: the number of their ratings.
#'   * `level`: their expected rating of an average stimulus.
#'   * `scale`: how far they stretch the differences between stimuli. The
#'     average is 1, 0 ignores them, and a negative one reverses the scale.
#'   * `noise`: the standard deviation of their taste and error, over that of
#'     [variance_components()]. A noisy rater counts for less in the fit.
#'   * `level_se`, `scale_se`, `noise_se`: the standard errors.
#'   * `weight`: how much each of their ratings counts in the fit. It is `scale`
#'     squared over `noise` squared, and the average is 1. Someone who reversed
#'     the scale keeps their weight. With many raters, the norms weight them
#'     more equally.
#'
#'   If the fit does not allow for scale or for noise, it is 1 for everyone and
#'   its standard error is `NA`.
#' @seealso [screen_raters()], which takes the fit too, and says who looks
#'   careless, constant or reversed. For choices, [raters.judgr_choices()].
#' @examples
#' set.seed(1)
#' ratings <- i3_simulate(20, 2, 12, sd_scale = 0.4, sd_noise = 0.4)
#' fit <- i3_mixed(ratings, h = 2)
#' raters(fit)
#' plot(fit, type = "raters")
#' @export
raters <- function(fit) UseMethod("raters")

#' @export
raters.default <- function(fit) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, raters))
  }
  fit <- check_ratings_fit(fit, "i3_mixed")
  own <- rater_levels(fit)
  stretch <- rater_scales(fit)
  table <- tibble::tibble(
    participant = fit$trials$participants, n = ratings_by_person(fit$trials),
    level = own$estimate, scale = stretch$estimate %||% 1,
    noise = fit$noise$estimate %||% 1, level_se = own$se,
    scale_se = stretch$se %||% NA_real_, noise_se = fit$noise$se %||% NA_real_
  )
  weight <- (table$scale / table$noise)^2 * (table$n > 0)
  table$weight <- weight / mean(weight[table$n > 0])
  alike <- setdiff(c("scale", "noise"), fit$terms)
  new_result(table, "judgr_raters", if (length(alike) > 0) {
    sentence("The fit does not allow for differences in {.or {alike}}, so
              {cli::qty(length(alike))}{?it is/they are} 1 for everyone.")
  })
}

rater_levels <- function(fit) {
  fit <- check_ratings_fit(fit, "i3_mixed")
  variance <- cell_variance(fit)
  expected_interval(fit$family, fit$level, fit$level_se, variance, 0.95)
}

#' Each participant's baseline over their trials, in the light of all of them
#' @inheritParams raters
#' @return A tibble of `participant`, `order`, the `baseline` (level, drift and
#'   offsets), and the `rating` less all the rest. Both are latent.
#' @noRd
baseline_paths <- function(fit) {
  trials <- fit$trials
  shift <- baseline_shift(fit)
  level <- fit$level[trials$person]
  tibble::tibble(
    participant = vctrs::vec_slice(trials$participants, trials$person),
    order = sequence(tabulate(trials$person)),
    baseline = level - fit$offset[trials$person] + shift,
    rating = rating_scores(fit$family, trials$rating) -
      (look_up_trials(fit, trials)$impression - level) -
      pull_given_shift(fit, shift)
  )
}

#' What the fit expects of some people, by their level and scale alone
#' @param people Integer vector: rows of `raters()`.
#' @inheritParams raters
#' @return A tibble of `person`, the group's `norm` and their `rating`.
#' @noRd
rater_curves <- function(fit, people) {
  norms <- fit$norm + mean(fit$offset)
  rated <- which(
    tabulate(fit$trials$cells$stimulus[fit$trials$cells$n > 0]) > 0
  )
  rated <- rated[order(norms[rated])][spread_draws(length(rated), 50)]
  person <- rep(people, each = length(rated))
  latent <- fit$level[person] + pick(rater_scales(fit)$estimate, person, 1) *
    (norms[rated] - mean(fit$level))
  tibble::tibble(
    person = person,
    norm = rep(expected_norms(fit)[rated], length(people)),
    rating = expected_rating(fit$family, latent, cell_variance(fit, person))
  )
}
