#' Decontaminate ratings with a mixed model
#'
#' Removes the pull of recent trials as [i3_fit()] does, and also lets what
#' other participants thought of a stimulus inform each person's impression of
#' it. It gives standard errors, and needs fewer ratings.
#'
#' An impression is a participant's `level` plus `u`, the sum of the stimulus's
#' effect and that participant's own taste for it. Levels, stimulus effects,
#' tastes and errors are normal, and
#'
#' ```
#' rating[t] - level = u[t] + sum_k w[k] u[t - k] +
#'                     sum_k g[k] (rating[t - k] - level) + error
#' ```
#'
#' The mean, weights and variances maximise the likelihood with the impressions
#' integrated out. Lags before the start of a run are zero, so every rating is
#' used. With `h = 0` this is the crossed random-effects model
#' `rating ~ (1 | participant) + (1 | stimulus) + (1 | participant:stimulus)`.
#'
#' Given several values of `h`, the fit takes the one with the least AIC, if it
#' beats `h = 0` at the 5% level in a test that allows for that choice
#' ([anova.i3_mixed()]). Otherwise it takes `h = 0`.
#'
#' If nobody rated a stimulus twice, taste cannot be told from error. Their
#' variances are then held equal, the weights are biased, and the fit warns.
#' It is better to fit a pool of people who rated twice, and then
#' [decontaminate()] the rest.
#'
#' @section The level of the impressions:
#' Only the first trials of a run are free of context, so they settle how high a
#' participant's impressions lie as a whole. That is `anchor = "start"`, the
#' model as written, and it is best if the model is right. But real ratings
#' drift and habituate, and then it can put all of a person's impressions far
#' above or below their ratings. `anchor = "average"` removes only the pull that
#' varies from trial to trial, and leaves each participant's average pull in
#' their impressions, as [i3_fit()] does. `"auto"` takes `"average"` once the
#' root mean square of those average pulls passes a tenth of the error's
#' standard deviation, and the printed fit says so. The weights, predictions,
#' standard errors and differences within a person are the same either way.
#'
#' @section Which fit?:
#' Use [i3_mixed()] for the best estimate of each impression, for stimulus
#' norms, for standard errors, or for a test of the sequential effect. Much of
#' its gain comes from *pooling* across participants, which is not
#' decontamination: [i3_validate()] reports the two apart.
#'
#' Use [i3_fit()] when differences between people are the question. Pooling
#' draws everyone toward the group, so it shrinks individual differences and
#' inflates agreement between raters. It also shrinks differences between
#' groups or conditions that the model was not told about: do not run a
#' *t* test or a correlation between raters on pooled impressions. [i3_fit()]
#' shares only the lag weights between participants.
#'
#' @inheritParams i3_fit
#' @param susceptibility String. With `"shared"`, context pulls on everyone
#'   alike. With `"individual"`, each participant's weights are the group's
#'   times a factor of their own, which is partially pooled toward 1: see
#'   [susceptibility()].
#' @param anchor String: `"auto"`, `"start"` or `"average"`. See the section on
#'   the level.
#' @param tolerance Number: stop when the deviance would fall by less than this.
#' @return A list of class `i3_mixed`. It works wherever a result of [i3_fit()]
#'   does, and also with [variance_components()], [anova.i3_mixed()] and
#'   [`confint()`][vcov.i3_mixed].
#' @seealso `vignette("ratings")`, and `vignette("performance")` for the limits
#'   on size.
#' @examples
#' fit <- i3_mixed(sim_morality)
#' fit
#' impressions(fit)
#' stimulus_norms(fit)
#' @export
i3_mixed <- function(data, rating = "rating", stimulus = "stimulus",
                     participant = "participant", trial = "trial", run = NULL,
                     h = 0:10, ..., susceptibility = c("shared", "individual"),
                     anchor = c("auto", "start", "average"),
                     tolerance = 1e-7, max_iterations = 200) {
  check_no_dots(...)
  settings <- ratings_settings(h, tolerance, max_iterations)
  settings$susceptibility <- check_choice(
    susceptibility, c("shared", "individual")
  )
  settings$anchor <- check_choice(anchor, c("auto", "start", "average"))
  selections <- rlang::enquos(
    rating = rating, stimulus = stimulus, participant = participant,
    trial = trial, run = run
  )
  fit_ratings("i3_mixed", data, selections, settings, match.call())
}
