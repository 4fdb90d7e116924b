# Every doubt is printed with the fit. While fitting, the grave ones are also
# warnings, and the rest are messages unless they are quiet.
grave_doubts <- c(
  "convergence", "small_ridge", "noiseless", "doubled", "implausible",
  "confounded_run", "confounded_order"
)
quiet_doubts <- c(
  "no_gain", "one_participant", "unshared", "zero_variance", "run_shift",
  "longest_h", "drift", "left_out", "unsupported_lags", "single_pass",
  "scale_dependent", "fixed_stimuli"
)

signal_ratings_doubts <- function(fit) {
  messages <- doubt_messages(ratings_doubts(fit, quiet = FALSE))
  for (kind in names(messages)) {
    signal <- if (kind %in% grave_doubts) warn_judgr else inform_judgr
    if (!kind %in% quiet_doubts) signal(kind, "{messages[[kind]]}")
  }
}

#' What a user should know before trusting a fit to ratings
#' @param fit A fit from `new_ratings_fit()`.
#' @param quiet Flag: look also for the quiet doubts that take time to find?
#' @return List of `doubt()`s.
#' @noRd
ratings_doubts <- function(fit, quiet = TRUE) {
  dropped <- fit$tuning$dropped
  tried <- fit$settings$h
  c(
    if (!fit$converged) {
      doubt("convergence", "The fit did not converge, so its estimates may be
        off. Raise `max_iterations`, or lower `h`.")
    },
    if (is.null(fit$settings$range)) stray_doubt(fit$trials),
    doubled_doubt(fit$trials),
    model_doubts(fit, quiet),
    if (length(tried) > 2 && fit$h == max(tried)) {
      doubt("longest_h", "The best h was the largest tried, so the effect may
        reach further back, as slow drift does. Try larger values of `h`.")
    },
    if (length(dropped) > 0) {
      doubt("dropped_h", "There are too few trials to support h = {dropped}, so
        {cli::qty(length(dropped))}{?it was/they were} not tried.")
    },
    unrated_doubt(fit$trials),
    if (quiet && is.null(fit[["conditions"]])) norms_doubts(fit)
  )
}

stray_doubt <- function(trials) {
  rating <- trials$rating
  # Among a handful of ratings, wide gaps arise by chance.
  if (length(rating) < 30) {
    return(NULL)
  }
  # Two thousand ratings show where the bulk lies, if the ends are among them.
  some <- rating[seq.int(
    1, length(rating), length.out = min(length(rating), 2000)
  )]
  bulk <- bulk_range(c(some, range(rating, na.rm = TRUE)))
  if (any(is.finite(bulk))) bulk <- bulk_range(rating)
  stray <- which(rating < bulk[[1]] | rating > bulk[[2]])
  if (length(stray) > 0) {
    doubt(
      "stray", "{length(stray)} rating{?s} {?is/are} far from all the rest, such
        as {format_signif(rating[[stray[[1]]]], 6)}, and can sway the whole fit.
        Set any code for no answer to missing; screen_raters() shows whose
        {cli::qty(length(stray))}{?it is/they are}.",
      trials$participants[trials$person[stray]],
      trials$stimuli[trials$stimulus[stray]]
    )
  }
}

# A join doubles each row, and a file that is read twice doubles each series.
doubled_doubt <- function(trials) {
  counts <- tabulate(trials$person)
  # Fewer pairs than this could agree by chance.
  if (any(counts %% 2 == 1) || sum(counts) < 20) {
    return(NULL)
  }
  # The first trial's twin settles most studies at once.
  twins <- c(2, counts[[1]] / 2 + 1)
  if (!any(trials$cell[twins] == trials$cell[[1]])) {
    return(NULL)
  }
  place <- sequence(counts)
  half <- counts[trials$person] / 2
  same <- function(first, step) {
    twin <- which(first) + rep_len(step, length(first))[first]
    identical(trials$stimulus[first], trials$stimulus[twin]) &&
      identical(trials$rating[first], trials$rating[twin])
  }
  if (same(place %% 2 == 1, 1) || same(place <= half, half)) {
    doubt("doubled", "Every trial occurs twice, with the same stimulus and the
      same rating, as if the rows were doubled by a join or by reading a file
      twice. Copies are not repeats: keep one of each, and fit again.")
  }
}

unrated_doubt <- function(trials) {
  analysed <- tabulate(trials$cell[!left_out(trials)], length(trials$cells$n))
  unrated <- trials$cells$n == 0 & analysed > 0
  if (any(unrated)) {
    doubt(
      "unrated", "{sum(unrated)} pair{?s} of participant and stimulus
        {?has/have} only missing ratings, and so no impression.",
      trials$participants[trials$cells$person[unrated]],
      trials$stimuli[trials$cells$stimulus[unrated]]
    )
  }
}

#' The doubts that are particular to a model
#' @inheritParams ratings_doubts
#' @noRd
model_doubts <- function(fit, quiet) {
  UseMethod("model_doubts")
}

#' @export
model_doubts.i3_fit <- function(fit, quiet) {
  if (fit$h == 0) {
    return(NULL)
  }
  n <- fit$trials$cells$n
  repeats <- mean(n[n > 0])
  starts <- fit$trials$person[fit$trials$depth == 0]
  c(
    if (!is.null(fit$tuning) && !beats_means(best_candidate(fit$tuning))) {
      doubt("no_gain", "With h fixed at {fit$h}, no ridge clearly beat plain
        means on the later trials. There may be no sequential effect.")
    },
    if (is.null(fit$tuning) && fit$ridge < least_safe_ridge(repeats)) {
      doubt("small_ridge", "With {format_fixed(repeats, 1)} ratings per
        stimulus, a ridge of {fit$ridge} can invent sequential effects and do
        worse than plain means. Leave `h` and `ridge` to be tuned, or check the
        fit with i3_validate().")
    },
    if (quiet && !is_beyond_drift(fit$trials)) {
      doubt("drift", "These weights cannot be told from slow drift in
        participants' levels, which i3_fit() does not model. Do not report them
        as carry-over: i3_mixed() tests for that with drift allowed for.")
    },
    if (anyDuplicated(starts) > 0) {
      doubt("run_shift", "A shift in level from one run to the next also shows
        up in these weights. i3_mixed() tells the two apart.")
    }
  )
}

# Below this ridge, simulated ratings with no sequential effect give impressions
# with up to several times the error of plain means.
least_safe_ridge <- function(repeats) {
  if (repeats < 1.5) 10 else if (repeats < 4) 1 else 0
}

#' @export
model_doubts.i3_mixed <- function(fit, quiet) {
  c(
    mixed_design_doubts(fit), condition_doubts(fit), mixed_estimate_doubts(fit),
    if (quiet) scale_doubt(fit)
  )
}
