#' Decontaminate ratings with a mixed model
#'
#' Removes the pull of recent trials as [i3_fit()] does, and allows for the ways
#' in which real raters drift and differ. It lets what other participants
#' thought of a stimulus inform each person's impression of it, and gives
#' standard errors and a test of carry-over.
#'
#' A rating is a rising function of a latent value: see the section on scales.
#' There, an impression is a participant's `level` plus `u`, the sum of the
#' stimulus's effect and that participant's own taste for it. With `b` their
#' baseline, which is the level plus any drift,
#'
#' ```
#' latent[t] - b[t] = u[t] + sum_k w[k] u[t - k] +
#'                    sum_k g[k] (rating[t - k] - b[t - k]) + error
#' ```
#'
#' The mean, weights and variances maximise the likelihood, with the impressions
#' and any missing ratings integrated out. Lags before the start of a run are
#' zero, so every rating is used. With `h = 0` and `allow_for = "none"` this is
#' `rating ~ (1 | participant) + (1 | stimulus) + (1 | participant:stimulus)`,
#' as lme4 fits it or, on an ordinal scale, `ordinal::clmm()` with a probit
#' link.
#'
#' Given several values of `h`, the fit keeps lags only if [anova.i3_mixed()]
#' finds carry-over at the 5% level, and then chooses `h` by corrected AIC. A
#' model that does not converge gives way to a simpler one, and the fit says so.
#'
#' If nobody rated a stimulus twice, as in most norming studies, taste cannot be
#' told from error and their variances are held equal. Norms and the effects of
#' conditions need only their sum, but the weights and each person's impressions
#' rest on that guess. If the order of the trials was not recorded, use `h = 0`:
#' the data then need no `trial` column. Without one, or with `trial = NULL`, no
#' term then uses the order of the rows.
#'
#' @section Scales:
#' | `family` | A rating is | For |
#' |---|---|---|
#' | `"ordinal"` | The step between two thresholds | Likert scales, yes or no |
#' | `"monotone"` | A smooth curve, flat where ratings pile up | Sliders |
#' | `"gaussian"` | The latent value itself | Ratings far from any end |
#'
#' `"auto"` takes ordinal for up to 13 values, if there are four ratings for
#' each, and otherwise monotone if it fits clearly better. Ordinal allows up to
#' 50 values. With fewer than five, monotone becomes ordinal. `plot(fit,
#' "family")` shows the scale.
#'
#' The latent scale is given the ratings' mean and standard deviation, so it
#' reads in points. Effects, weights, variances and tests are latent.
#' Impressions, norms and predictions are expected ratings. They stay inside an
#' ordinal or monotone scale; on a gaussian one, only the norms must. If a test
#' of the mean ratings would reach another verdict, the fit says so. With only
#' two answers, an effect is one on the rate of yes: being noisier also moves
#' that toward a half, and can seldom be told from a shift.
#'
#' @section What real raters do:
#' | `allow_for` | Adds to the model |
#' |---|---|
#' | `"drift"` | A slow wandering of each baseline, over ten trials or more |
#' | `"runs"` | A shift in the baseline for each participant's each `run` |
#' | `"first_trial"` | One shift for the first trial of every run |
#' | `"scale"` | A factor on the stimulus effects for each participant |
#' | `"noise"` | A factor on each participant's taste and error |
#' | `"spread"` | Factors on errors, levels and stimuli for each condition |
#' | `"shared_taste"` | Up to four patterns of taste that some people share |
#'
#' `"auto"` keeps each term that improves the likelihood at the 1% level. Two
#' need less, since drift that is left out passes for carry-over, and spread for
#' an effect. Drift must lower the deviance by more than 2. Spread must lower
#' AIC, and is always kept where factors are far from balanced, as in Welch's
#' test; but with only two answers it too needs the 1% level. Printing the fit
#' says which terms were kept, and [raters()] gives each person's values. If you
#' name terms, `"first_trial"` is still added where the fit would go wrong
#' without it.
#'
#' @section Experiments:
#' `conditions` adds fixed effects to `u`, with R's contrasts, and slopes over
#' participants and over stimuli for every term that varies within them. Read
#' the result with [condition_means()], [condition_contrasts()],
#' [condition_tests()] or emmeans. Those tests and contrasts do not depend on a
#' covariate's origin, or on how a factor is coded; the coefficients of
#' [condition_effects()] do. Keep one label for a stimulus in all its
#' conditions.
#'
#' The fit leaves out what a design cannot have. There may be one stimulus for
#' everyone, or a new one on every trial. If the conditions tell every stimulus
#' from every other, the effects are those of these stimuli, and the fit says
#' so.
#'
#' A trial with a missing value in the formula's columns is left out of the
#' analysis, but still pulls on the next trials. So keep the rows of practice
#' and filler trials, and set their condition to `NA`.
#'
#' With conditions the fit does not allow for `"noise"`: quiet raters tend to
#' have small effects too, so favouring them would shrink the effects. It has
#' `"scale"` and `"shared_taste"` only if you name them, since they too can move
#' an effect away from its mean over people and stimuli.
#'
#' @section Groups:
#' `groups` names further random factors: the classes that people are in, the
#' verbs that sentences are built on, the speakers who read them. Each gets an
#' intercept and, in an experiment, a slope for every term that varies within
#' its levels. Whether it is nested or crossed is read from the labels, so give
#' different classes different labels. An effect between groups is tested
#' against how the groups vary, and needs several in each condition.
#'
#' Impressions and levels include a person's groups, and norms a stimulus's.
#' Norms average over any other, as they do over raters.
#'
#' @section Size:
#' Time and memory grow in proportion to the number of ratings, of which there
#' may be 20 million. The defaults need about 12 GB for each million, so memory
#' runs out long before that; `h = 0, allow_for = "none"` needs far less. Beyond
#' about 200 stimuli for a person or 600 in all, and sooner with slopes over
#' stimuli, variances and the likelihood come from a close approximation: see
#' `vignette("models")`. Time grows as the cube of the levels of `groups`, of
#' which there may be 5,000, not counting those that lie within one person or
#' one stimulus.
#'
#' @section The level of the impressions:
#' Only the first trials of a run are free of context, so they settle how high a
#' participant's impressions lie as a whole. That is `anchor = "start"`, the
#' model as written, and it is best if the model is right. `anchor = "average"`
#' removes only the pull that varies from trial to trial, and leaves each
#' participant's average pull in their impressions, as [i3_fit()] does. `"auto"`
#' takes `"average"` if the fit has `"scale"`, or if the impressions lie further
#' from the level than the model allows; the printed fit says so. The
#' weights and predictions are the same either way, and so are the standard
#' errors and differences within a person on the latent scale.
#'
#' @section Which fit?:
#' Use [i3_mixed()] for the best estimate of each impression, for stimulus
#' norms, for standard errors, or for a test of the sequential effect. Much of
#' its gain comes from *pooling* across participants, which is not
#' decontamination: [i3_validate()] reports the two apart.
#'
#' For how people differ in the effect of a condition, name it in `conditions`
#' and use [individual_effects()].
#'
#' Use [i3_fit()] for how people differ in their views of the stimuli: it shares
#' only the lag weights between them. Pooling draws everyone toward the group,
#' which inflates agreement between raters, and shrinks differences between
#' groups that the model was not told about. So do not run a *t* test or a
#' correlation between raters on pooled impressions.
#'
#' @inheritParams i3_fit
#' @param susceptibility String. With `"shared"`, context pulls on everyone
#'   alike. With `"individual"`, each participant's weights are the group's
#'   times a factor of their own, which is partially pooled toward 1: see
#'   [susceptibility()].
#' @param anchor String: `"auto"`, `"start"` or `"average"`. See the section on
#'   the level.
#' @param tolerance Number: stop when the deviance would fall by less than this.
#'   Where the likelihood is approximated, it is at least 0.003.
#' @param max_iterations Whole number. A model that needs more gives way to a
#'   simpler one, and the fit says so.
#' @param family String: `"auto"`, `"gaussian"`, `"ordinal"` or `"monotone"`.
#'   See the section on scales.
#' @param allow_for Character vector: `"auto"`, `"none"`, or any of the terms in
#'   the section on real raters.
#' @param conditions A one-sided formula over columns of `data`, such as
#'   `~ label * group + poly(size, 2)`, or `NULL`. See the section on
#'   experiments, and `vignette("data-in")` for how columns are read.
#' @param groups Columns of `data`, in [tidyselect][tidyselect::language]
#'   syntax, such as `verb` or `c(site, speaker)`, or `NULL`. See the section on
#'   groups.
#' @param carryover A one-sided formula: what the pull of the previous trial may
#'   depend on. The fit then always has lags. See [carryover_tests()].
#' @param dimension The column that names the rating scale, if a trial has a row
#'   for each of several. They are fitted apart: see [one_dimension()].
#' @return A list of class `i3_mixed`. Read it as you would a result of
#'   [i3_fit()], and also with [raters()], [variance_components()],
#'   [anova.i3_mixed()] and [`confint()`][vcov.i3_mixed].
#' @seealso `vignette("ratings")`, `vignette("experiments")` and
#'   `vignette("norming")`.
#' @examples
#' fit <- i3_mixed(sim_morality, h = 0:3)
#' fit
#' impressions(fit)
#' stimulus_norms(fit)
#' @export
i3_mixed <- function(data, rating = "rating", stimulus = "stimulus",
                     participant = "participant", trial = "trial", run = NULL,
                     h = 0:10, ..., susceptibility = c("shared", "individual"),
                     anchor = c("auto", "start", "average"),
                     tolerance = 1e-7, max_iterations = 200,
                     allow_for = "auto", conditions = NULL, carryover = NULL,
                     dimension = NULL, range = NULL,
                     family = c("auto", "gaussian", "ordinal", "monotone"),
                     groups = NULL) {
  check_no_dots(...)
  settings <- ratings_settings(h, tolerance, max_iterations)
  settings$range <- check_range(range)
  settings$susceptibility <- check_choice(
    susceptibility, c("shared", "individual")
  )
  settings$anchor <- check_choice(anchor, c("auto", "start", "average"))
  settings$allow_for <- check_allow_for(allow_for)
  settings$family <- check_choice(
    family, c("auto", "gaussian", "ordinal", "monotone")
  )
  selections <- rlang::enquos(
    rating = rating, stimulus = stimulus, participant = participant,
    trial = trial, run = run, dimension = dimension, groups = groups
  )
  check_no_formula(data, selections, rlang::current_env())
  if (
    missing(trial) &&
      all(settings$h == 0) &&
      !"trial" %in% fold_text(names(data))
  ) {
    selections$trial <- rlang::quo(NULL)
  }
  if (!is.null(carryover) && all(settings$h == 0)) {
    abort_judgr("argument", "{.arg carryover} needs an {.arg h} above 0.")
  }
  fit_ratings(
    "i3_mixed", data, selections, settings, match.call(),
    list(conditions = conditions, carryover = carryover)
  )
}

check_allow_for <- function(allow_for, terms = optional_terms,
                            call = caller_env()) {
  if (rlang::is_string(allow_for, c("auto", "none"))) {
    return(allow_for)
  }
  if (!is.character(allow_for) || !all(c(allow_for[1], allow_for) %in% terms)) {
    abort_argument(allow_for, paste0(
      "\"auto\", \"none\", or any of ", toString(dQuote(terms, FALSE))
    ), "allow_for", call)
  }
  intersect(terms, allow_for)
}
