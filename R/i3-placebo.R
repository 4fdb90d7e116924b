#' Is the sequential effect real?
#'
#' Puts each participant's trials in a new random order, each stimulus keeping
#' its rating, and repeats the search for a sequential effect. A shuffled order
#' has none, so what is found there is what luck and tuning alone produce.
#'
#' Trials are shuffled within runs, if the fit has them, because a shift between
#' blocks mimics carry-over. If every participant saw the stimuli in whole
#' passes, they are also shuffled within passes.
#'
#' The statistic for I3 is the best percentage reduction in error that tuning
#' finds on the later trials. Slow drift within a run raises it too, and the
#' result says when that could be the reason. For a mixed fit it is the best
#' gain in AIC over `h = 0` that the test of [anova.i3_mixed()] forecasts, which
#' allows for drift. The shuffles run under your [future::plan()].
#'
#' @inheritParams impressions
#' @param times Whole number of shuffles. The least possible *p* value is
#'   `1 / (times + 1)`.
#' @param x,object The result of `i3_placebo()`.
#' @param ... Not used.
#' @return A tibble with one row: the name of the `statistic`, its `observed`
#'   value, its `shuffled_mean` and `shuffled_max`, the permutation `p.value`,
#'   and a list column with all the `shuffled` values. `plot()` draws them.
#' @examples
#' set.seed(1)
#' placebo <- i3_placebo(i3_fit(sim_morality, h = 0:3), times = 39)
#' placebo
#' plot(placebo)
#' @export
i3_placebo <- function(fit, times = 99) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, i3_placebo, times))
  }
  fit <- check_ratings_fit(fit)
  times <- check_number(times, 1, 1e6, whole = TRUE)
  call <- rlang::current_env()
  if (all(fit$settings$h == 0)) abort_no_lags(call)
  blocks <- shuffle_blocks(fit$trials)
  observed <- sequence_evidence(fit, call)
  # Only these parts need travel to the workers.
  bare <- structure(fit[c("trials", "settings")], class = class(fit))
  shuffled <- unlist(map_jobs(
    seq_len(times), placebo_run, bare, blocks$index
  ))
  # A shuffle that ties with the real order counts against it.
  as_large <- sum(shuffled >= observed - 1e-9)
  p <- (as_large + 1) / (times + 1)

  new_result(
    tibble::tibble(
      statistic = names(observed), observed = unname(observed),
      shuffled_mean = mean(shuffled),
      shuffled_max = max(shuffled), p.value = p, shuffled = list(shuffled)
    ),
    "i3_placebo",
    paste(
      sentence("{as_large} of {times} order{?s} shuffled within {blocks$within}
                did as well as the real one (p {format_p(p)})."),
      placebo_verdict(p, times, "drift" %in% doubts(fit)$kind)
    )
  )
}

placebo_verdict <- function(p, times, may_be_drift) {
  if (p <= 0.05 && may_be_drift) {
    "The order of the trials matters, but slow drift could be the reason."
  } else if (p <= 0.05) {
    "The order of the trials matters."
  } else if (times < 19) {
    "At least 19 shuffles are needed for a test at the 5% level."
  } else {
    "That is no evidence that the order of the trials matters."
  }
}

#' The stretches of trials within which an order is arbitrary
#' @param trials List from `new_trials()`.
#' @return List: each trial's `index` of stretch, and what they lie `within`.
#' @noRd
shuffle_blocks <- function(trials) {
  pass <- integer(length(trials$cell))
  pass[order(trials$cell)] <- sequence(tabulate(trials$cell))
  new_person <- differs(trials$person)
  blocked <- max(pass) > 1 && all(new_person | c(0, diff(pass)) >= 0)
  starts <- trials$depth == 0
  within <- c(if (any(starts & !new_person)) "runs", if (blocked) "passes")
  list(
    index = cumsum(starts | (blocked & differs(pass))),
    within = within %||% "participants"
  )
}

shuffled_trials <- function(trials, blocks) {
  index <- order(blocks, stats::runif(length(blocks)))
  slice_trials(trials, index, trials$depth)
}

placebo_run <- function(job, fit, blocks) {
  fit$trials <- shuffled_trials(fit$trials, blocks)
  unname(sequence_evidence(fit, NULL))
}

#' The statistic of the placebo, named
#' @param fit A fit's `trials` and `settings`, with its class.
#' @param call Environment of the function that the user called.
#' @noRd
sequence_evidence <- function(fit, call) {
  UseMethod("sequence_evidence")
}

#' @export
sequence_evidence.i3_fit <- function(fit, call) {
  best <- best_candidate(tune_i3(fit$trials, fit$settings, call, TRUE))
  c("error reduction (%)" = best$reduction)
}

#' @export
sequence_evidence.i3_mixed <- function(fit, call) {
  settings <- fit$settings
  found <- choose_family(
    mixed_study(fit$trials, call), settings$family, guard_terms, max(settings$h)
  )
  h <- supported_lags(found$study, settings$h)$h[-1]
  guard <- fit_guard(found$plain, found$study)
  c("AIC gain" = test_carry_over(guard, found$study, h)$gain)
}
