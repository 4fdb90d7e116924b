#' Remove the pull of recent trials from ratings
#'
#' A rating leans on the stimuli and ratings that came just before it. Iterated
#' Impression Inference (I3; Mozer, Link and Pashler, 2011) learns that pull
#' from the data, and recovers each participant's impression of each stimulus
#' without it. At least some stimuli must be rated twice by the same person.
#'
#' With `a[t]` the impression of the stimulus on trial `t`, the model is
#'
#' ```
#' rating[t] = b0 + a[t] + sum_k w[k] a[t - k] + sum_k g[k] rating[t - k]
#' ```
#'
#' for lags `k` from 1 to `h`, with one set of weights for all participants.
#' The fit minimises the squared errors plus `ridge` times the squared
#' distances of the impressions from the *baseline*, which is each person's
#' mean rating of each stimulus. The first `h` trials of a run are context
#' only. A missing rating is not predicted, and stands at its baseline as
#' context for later trials.
#'
#' I3 has no term for slow drift, and its weights take drift up. Printing the
#' fit says when the ratings show nothing that drift could not explain;
#' [i3_mixed()] then tests for carry-over properly.
#'
#' @section Tuning:
#' Unless `h` and `ridge` are both single numbers, each pair is fitted to every
#' participant's early trials and scored on the later ones. The best pair is
#' then refitted to all trials. When `h` has several values, plain means
#' (`h = 0`) are always among the candidates, and are kept unless the best pair
#' beats them by 1.645 standard errors. An `h` with too few trials to support
#' it is left out, with a message. Pairs that score well below the best are
#' fitted only roughly.
#'
#' Leave tuning on unless you have a reason. With few repeats a small fixed
#' `ridge` invents effects, and gives a warning.
#'
#' @inheritSection i3_mixed Which fit?
#' @param data A data frame with one row per trial.
#' @param rating,stimulus,participant,trial,run Columns of `data`, as bare names
#'   or strings.
#'   * `rating` holds numbers on any scale, and may have missing values.
#'   * `stimulus` and `participant` hold labels. Use `participant = NULL` if all
#'     the ratings are one person's, and `stimulus = NULL` if all are of one
#'     stimulus.
#'   * `trial` holds numbers that give the order of presentation; gaps between
#'     them mean nothing. Use `trial = NULL` if the rows are in that order.
#'   * `run` holds labels of blocks or sessions. Earlier trials have no pull
#'     once the label changes. If trial numbers restart in each run, the runs go
#'     by a factor's levels, or else by the numbers in their labels.
#' @param h Whole numbers from 0 to 100: how many earlier trials may pull on a
#'   rating.
#' @param ridge Positive numbers: how firmly impressions are held to the
#'   baseline, counted in ratings, so that it does not depend on the scale.
#' @param ... Not used. The arguments after it must be named in full.
#' @param validation Number: the share of each participant's trials that tuning
#'   scores or, if 1 or more, how many.
#' @param tolerance Number: stop when no impression would move by more than this
#'   many standard deviations of the ratings.
#' @param max_iterations Whole number: give up, with a warning, after this many.
#' @param range Two numbers: the lowest and highest possible rating, outside
#'   which a rating is an error. With `NULL`, so is a plain code for no answer,
#'   such as -9 or 99 beside a scale from 1 to 7.
#' @return A list of class `i3_fit`. Read it with [impressions()],
#'   [stimulus_norms()], [`tidy()`][tidy.judgr_ratings],
#'   [`predict()`][predict.judgr_ratings] and
#'   [`plot()`][autoplot.judgr_ratings]; test it with [i3_validate()] and
#'   [i3_placebo()]; and write it up with [report_text()].
#' @references Mozer, M. C., Link, B., & Pashler, H. (2011). An unsupervised
#'   decontamination procedure for improving the reliability of human judgments.
#'   *Advances in Neural Information Processing Systems 24*.
#' @seealso `vignette("ratings")`, and `vignette("models")` for the assumptions.
#' @examples
#' fit <- i3_fit(sim_movies)
#' fit
#' impressions(fit)
#' plot(fit)
#' @export
i3_fit <- function(data, rating = "rating", stimulus = "stimulus",
                   participant = "participant", trial = "trial", run = NULL,
                   h = 0:10, ridge = c(0.01, 0.1, 0.3, 1, 3, 10, 100), ...,
                   validation = 0.25, tolerance = 1e-8, max_iterations = 1000,
                   range = NULL) {
  check_no_dots(...)
  settings <- ratings_settings(h, tolerance, max_iterations)
  settings$range <- check_range(range)
  settings$ridge <- check_ridge(ridge)
  settings$validation <- check_later(validation)
  selections <- rlang::enquos(
    rating = rating, stimulus = stimulus, participant = participant,
    trial = trial, run = run
  )
  fit_ratings("i3_fit", data, selections, settings, match.call())
}

check_ridge <- function(ridge, call = caller_env()) {
  sort(unique(check_number(ridge, 0, open = TRUE, several = TRUE, call = call)))
}

#' Check a share, or a count, of each participant's trials
#' @inheritParams check_number
#' @noRd
check_later <- function(x, arg = rlang::caller_arg(x), call = caller_env()) {
  later <- check_number(x, 0, open = TRUE, arg = arg, call = call)
  if (later > 1 && later != round(later)) {
    abort_argument(x, "a share below 1 or a whole number", arg, call)
  }
  later
}
