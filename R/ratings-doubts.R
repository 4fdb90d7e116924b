# Every doubt is printed with the fit. While fitting, the grave ones are also
# warnings, and the rest are messages unless they are quiet.
grave_doubts <- c("convergence", "small_ridge", "single_pass", "noiseless")
quiet_doubts <- c(
  "no_gain", "one_participant", "unshared", "zero_variance", "run_shift",
  "longest_h"
)

#' What a user should know before trusting a fit to ratings
#' @param fit A fit from `new_ratings_fit()`.
#' @return Character vector of plain sentences, named by kind.
#' @noRd
ratings_doubts <- function(fit) {
  dropped <- fit$tuning$dropped
  c(
    convergence = if (!fit$converged) {
      sentence("The fit did not converge, so its estimates may be off. Raise
                `max_iterations`, or lower `h`.")
    },
    stray = describe_strays(fit$trials$rating),
    if (is_mixed(fit)) mixed_doubts(fit) else i3_doubts(fit),
    if (fit$h > 0) lag_doubts(fit),
    dropped_h = if (length(dropped) > 0) {
      sentence("There are too few trials to support h = {dropped}, so
                {cli::qty(length(dropped))}{?it was/they were} not tried.")
    },
    unrated = describe_unrated(fit$trials)
  )
}

describe_strays <- function(rating) {
  bulk <- bulk_range(rating)
  stray <- rating[which(rating < bulk[[1]] | rating > bulk[[2]])]
  # Among a handful of ratings, wide gaps arise by chance.
  if (length(stray) > 0 && length(rating) >= 30) {
    sentence("{length(stray)} rating{?s} {?is/are} far from all the rest, such
              as {format_signif(stray[[1]], 6)}, and can sway the whole fit.
              Set any code for no answer to missing; screen_raters() shows
              whose {cli::qty(length(stray))}{?it is/they are}.")
  }
}

lag_doubts <- function(fit) {
  tried <- fit$settings$h
  starts <- fit$trials$person[fit$trials$depth == 0]
  c(
    run_shift = if (anyDuplicated(starts) > 0) {
      sentence("A shift in level from one run to the next also shows up as a
                sequential effect. i3_placebo() tests for an effect beyond
                that.")
    },
    longest_h = if (length(tried) > 2 && fit$h == max(tried)) {
      sentence("The best h was the largest tried, so the effect may reach
                further back, as slow drift does. Try larger values of `h`.")
    }
  )
}

describe_unrated <- function(trials) {
  n <- sum(trials$cells$n == 0)
  if (n > 0) {
    sentence("{n} pair{?s} of participant and stimulus {?has/have} only missing
              ratings, and so no impression.")
  }
}

i3_doubts <- function(fit) {
  if (fit$h == 0) {
    return(NULL)
  }
  if (!is.null(fit$tuning)) {
    return(c(no_gain = if (!beats_means(best_candidate(fit$tuning))) {
      sentence("With h fixed at {fit$h}, no ridge clearly beat plain means on
                the later trials. There may be no sequential effect.")
    }))
  }
  n <- fit$trials$cells$n
  repeats <- mean(n[n > 0])
  c(small_ridge = if (fit$ridge < least_safe_ridge(repeats)) {
    sentence("With {format_fixed(repeats, 1)} ratings per stimulus, a ridge of
              {fit$ridge} can invent sequential effects and do worse than plain
              means. Leave `h` and `ridge` to be tuned, or check the fit with
              i3_validate().")
  })
}

# Below this ridge, simulated ratings with no sequential effect give impressions
# with up to several times the error of plain means.
least_safe_ridge <- function(repeats) {
  if (repeats < 1.5) 10 else if (repeats < 4) 1 else 0
}

zero_meanings <- c(
  stimulus = "participants share no view of the stimuli",
  taste = "participants differ in no more than their level",
  level = "participants use the same part of the scale",
  susceptibility = "context pulls on all participants alike"
)

mixed_doubts <- function(fit) {
  sd <- c(fit$sd, susceptibility = fit$susceptibility$sd)
  zero <- setdiff(names(sd)[sd == 0], fit$held)
  alone <- "level" %in% fit$held
  c(
    single_pass = if ("taste" %in% fit$held) {
      sentence("Nobody rated a stimulus twice, so taste cannot be told from
                error, and their variances were held equal. The weights are
                biased and the intervals rough. If you can, fit a pool who
                rated twice and decontaminate() the rest.")
    },
    noiseless = if (fit$noiseless) {
      sentence("The ratings have next to no error, as if repeats were copies.
                Standard errors and tests cannot be trusted.")
    },
    run_start = if (absorbs_run_start(fit)) {
      sentence("The first ratings of a run differ from the rest in a way that
                lags do not explain. The intercept and the stimulus variance
                have absorbed that, so do not report them.")
    },
    one_participant = if (alone) {
      sentence("With one participant nothing is pooled across people, and the
                taste variance includes the stimuli's.")
    },
    unshared = if ("stimulus" %in% fit$held && !alone) {
      sentence("No two participants rated the same stimulus, so the taste
                variance includes the stimuli's.")
    },
    zero_variance = if (length(zero) > 0) {
      sentence("The {zero} variance{?s} {?is/are} estimated at zero: as far as
                the data show, {zero_meanings[zero]}. Intervals take that as
                certain, and may be too narrow.")
    }
  )
}
