#' Simulate contaminated ratings
#'
#' Draws true impressions, and then ratings that lean on the trials before
#' them, so that a method can be judged against a known truth.
#'
#' The `"noisy"` process is the model of [i3_mixed()]. An impression is the sum
#' of `mean`, the participant's level, the stimulus's effect and the
#' participant's own taste for it. A rating adds to that the weighted
#' impressions and ratings of earlier trials, each measured from the
#' participant's baseline, plus error. The baseline is their level, plus any
#' `sd_drift` and `sd_runs`. The arguments from `sd_drift` to `sd_shared_taste`
#' are terms of `allow_for` in [i3_mixed()].
#'
#' The `"paper"` process is the artificial one of Mozer, Link and Pashler
#' (2011). Impressions are drawn from 2, 4, 6 and 8, and a rating is the current
#' impression plus the previous one minus the previous rating, with no noise.
#' The first rating is one below its impression.
#'
#' @inheritParams i3_design
#' @param process String: `"noisy"` or `"paper"`. The arguments from `w` on,
#'   except `design`, belong to the noisy process.
#' @param w,g Numeric vectors: the weights of the impressions and of the ratings
#'   1, 2, ... trials back. Use 0 for no effect.
#' @param mean Number: the mean impression.
#' @param sd_stimulus,sd_taste,sd_level,sd_error Numbers: the standard
#'   deviations of the stimulus effects, tastes, levels and errors.
#' @param sd_susceptibility Number: the standard deviation of a factor, with
#'   mean 1, that multiplies each participant's weights.
#' @param ... Not used. The arguments after it must be named in full.
#' @param scale Two whole numbers, or `NULL`. If given, ratings are rounded and
#'   kept between them. The `truth` is not.
#' @param design A data frame with the columns `participant`, `trial` and
#'   `stimulus`, such as one from [i3_design()], to use in place of `stimuli`,
#'   `passes` and `participants`. If it has a column `truth`, those are the
#'   impressions.
#' @param sd_drift,drift_trials Numbers: the standard deviation of a slow
#'   wandering of each baseline, and the trials over which its correlation falls
#'   to 1/e. If that is longer than a series, it is a random walk from a random
#'   start, and no fit can tell that start from the `truth`.
#' @param run String: the column of the design that holds its runs, such as
#'   `"pass"`, or `NULL`. Lags do not reach across runs.
#' @param sd_runs Number: the standard deviation of each run's offset.
#' @param sd_scale Number: the standard deviation of a factor, with mean 1, on
#'   each participant's stimulus effects.
#' @param sd_noise Number: the standard deviation of the log of a factor on each
#'   participant's taste and error.
#' @param sd_shared_taste Numeric vector: for each factor of shared taste, the
#'   standard deviation of what it adds to an impression.
#' @param condition String, or `NULL`: make an experiment with the conditions
#'   `a` and `b`.
#'   * `"within"`: both for each participant, mixed, and for each stimulus.
#'   * `"blocked"`: one for each half of the trials, in counterbalanced order.
#'   * `"between_people"`, `"between_stimuli"`: one for each.
#' @param effect Number: how far impressions in `b` lie above those in `a`.
#' @param sd_effect_people,sd_effect_stimuli Numbers: the standard deviations of
#'   that effect over participants and over stimuli.
#' @return The design as a tibble, with the columns `rating`, `truth` (the true
#'   impression) and any `condition`.
#' @examples
#' set.seed(1)
#' i3_simulate(stimuli = 10, passes = 2, participants = 1, process = "paper")
#' i3_simulate(w = -0.3, g = 0.4, sd_drift = 0.5, scale = c(1, 10))
#' @export
i3_simulate <- function(stimuli = 30, passes = 2, participants = 40,
                        process = c("noisy", "paper"), w = c(-0.25, -0.15),
                        g = c(0.35, 0.10), mean = 5.5, sd_stimulus = 1.5,
                        sd_taste = 1.2, sd_level = 0.7, sd_error = 1,
                        sd_susceptibility = 0, ..., scale = NULL,
                        design = NULL, sd_drift = 0, drift_trials = 20,
                        run = NULL, sd_runs = 0, sd_scale = 0, sd_noise = 0,
                        sd_shared_taste = 0, condition = NULL, effect = 0,
                        sd_effect_people = 0, sd_effect_stimuli = 0) {
  check_no_dots(...)
  process <- check_choice(process, c("noisy", "paper"))
  check_unused(names(match.call()), process, design)
  design <- check_data(
    design %||% i3_design(stimuli, passes, participants), "design"
  )
  given <- design[["truth"]]
  design$rating <- 0
  if (!is.null(run) && !rlang::is_string(run)) {
    abort_argument(run, "a column's name", "run", rlang::current_env())
  }
  if (check_number(sd_runs, 0) > 0 && is.null(run)) {
    abort_judgr(
      "argument", "{.arg sd_runs} needs runs, such as {.code run = \"pass\"}."
    )
  }
  columns <- rating_columns(design, c(simulated_columns, run = run), "design")
  trials <- read_trials(design, columns)
  if (!is.null(given)) {
    given <- column_numbers(given, "truth", allow_missing = FALSE)[trials$row]
  }

  model <- check_noisy(mget(names(noisy_defaults())))
  if (!is.null(condition)) {
    assigned <- assign_conditions(
      trials, check_choice(condition, experiment_designs)
    )
    model$added <- draw_effect(trials, assigned, model)
  } else if (any(unlist(model[grep("effect", names(model))]) != 0)) {
    abort_judgr(
      "argument", "An effect needs a {.arg condition}, such as {.val within}."
    )
  }
  drawn <- if (process == "paper") {
    simulate_paper(trials, given)
  } else {
    simulate_noisy(trials, given, model)
  }
  design$rating[trials$row] <- drawn$rating
  design$truth <- drawn$truth[order(trials$row)]
  if (!is.null(condition)) design$condition <- assigned[order(trials$row)]
  design
}

# The numbers that describe the noisy process, at their defaults.
noisy_defaults <- function() {
  arguments <- formals(i3_simulate)
  shape <- c(
    "stimuli", "passes", "participants", "process", "...", "design", "run",
    "condition"
  )
  lapply(arguments[setdiff(names(arguments), shape)], eval)
}

check_noisy <- function(model, call = caller_env()) {
  Map(function(x, arg) {
    if (arg == "scale") {
      return(check_scale(x, call))
    }
    check_number(
      x, if (arg %in% c("w", "g", "mean", "effect")) -Inf else 0,
      open = arg == "drift_trials",
      several = arg %in% c("w", "g", "sd_shared_taste"), arg = arg, call = call
    )
  }, model, names(model))
}

simulated_columns <- list(
  rating = "rating", stimulus = "stimulus", participant = "participant",
  trial = "trial"
)

check_unused <- function(given, process, design, call = caller_env()) {
  shape <- c("stimuli", "passes", "participants")
  noisy <- setdiff(given, c("", shape, "process", "design"))
  if (process == "paper" && length(noisy) > 0) {
    abort_judgr(
      "argument", "The paper's process has no use for {.arg {noisy}}.",
      call = call
    )
  }
  if (!is.null(design) && any(shape %in% given)) {
    abort_judgr(
      "argument",
      "Give {.arg design} or {.arg {intersect(shape, given)}}, not both.",
      call = call
    )
  }
}

# The recursion leaves each rating one below, then one above, its impression.
simulate_paper <- function(trials, truth) {
  n_cells <- length(trials$cells$n)
  truth <- truth %||% sample(c(2, 4, 6, 8), n_cells, TRUE)[trials$cell]
  list(truth = truth, rating = truth - (-1)^trials$depth)
}

#' @param trials List from `new_trials()`.
#' @param truth Double vector of impressions over trials, or `NULL` to draw
#'   them.
#' @param model List like `noisy_defaults()`. It may also hold what is `added`
#'   to each trial's impression and, by `groups`, to its level and stimulus; a
#'   shift on a run's `first_trial`, the `trial_spreads()` as `spread`, and the
#'   `changes` of `pull_series()`.
#' @param call Environment of the function that the user called.
#' @return List over trials: `truth` and `rating`.
#' @noRd
simulate_noisy <- function(trials, truth, model, call = caller_env()) {
  person <- trials$person
  n_people <- length(trials$participants)
  draw <- function(n, sd) sd * stats::rnorm(n)
  # These terms take no random numbers when they are off.
  optional <- function(n, sd) if (sd > 0) draw(n, sd) else double(n)
  noise <- exp(optional(n_people, model$sd_noise))[person]
  spread <- model$spread %||% no_spread
  if (is.null(truth)) {
    n_stimuli <- length(trials$stimuli)
    own <- draw(n_people, model$sd_level)[person] +
      (model$groups$level %||% 0)
    level <- model$mean + own
    scale <- spread$stimulus + optional(n_people, model$sd_scale)[person]
    single <- !anyDuplicated(trials$cell)
    truth <- level + (spread$level - 1) * own +
      scale * (draw(n_stimuli, model$sd_stimulus)[trials$stimulus] +
        (model$groups$stimulus %||% 0)) +
      noise * (if (single) sqrt(spread$error) else spread$stimulus) *
        draw(length(trials$cells$n), model$sd_taste)[trials$cell]
    for (sd in model$sd_shared_taste[model$sd_shared_taste > 0]) {
      truth <- truth +
        draw(n_people, sd)[person] * draw(n_stimuli, 1)[trials$stimulus]
    }
  } else {
    level <- group_means(truth, person, n_people)[person]
  }
  truth <- truth + (model$added %||% 0)
  susceptibility <- (1 + draw(n_people, model$sd_susceptibility))[person]
  steps <- draw(length(person), model$sd_drift)
  noise <- noise * sqrt(spread$error)
  error <- noise * draw(length(person), model$sd_error)

  runs <- sittings(trials)
  shift <- optional(length(runs$person), model$sd_runs)[runs$index] +
    pick(model$first_trial, trials$depth + 1, 0)
  if (model$sd_drift > 0) {
    carry <- exp(-1 / model$drift_trials)
    steps <- steps * ifelse(differs(person), 1, sqrt(1 - carry^2))
    shift <- shift + stats::ave(steps, person, FUN = function(x) {
      stats::filter(x, carry, "recursive")
    })
  }

  family <- scale_family(model[["scale"]])
  rating <- .Call(C_pull_ratings, pull_series(
    trials, list(w = model[["w"]], g = model[["g"]], changes = model$changes),
    family, truth - level, level + shift, susceptibility
  ), error)
  if (!all(is.finite(rating))) {
    abort_judgr("argument", c(
      "The simulated ratings grew without limit.",
      i = "Use smaller weights in {.arg g}, or give {.arg scale}."
    ), call = call)
  }
  # A fit's impressions are expected ratings.
  if (is.list(model[["scale"]])) {
    truth <- expected_rating(family, truth, (noise * model$sd_error)^2)
  }
  list(truth = truth, rating = rating)
}

# The family of `scale`: its ends, a fit's own family, or `NULL`.
scale_family <- function(scale) {
  if (is.null(scale)) {
    new_family("gaussian")
  } else if (is.list(scale)) {
    scale
  } else {
    rounding_family(scale)
  }
}

check_scale <- function(scale, call) {
  if (inherits(scale, "judgr_family")) {
    return(scale)
  }
  scale <- check_range(scale, TRUE, "scale", call)
  if (sum(diff(scale)) > 1e6) {
    abort_argument(scale, "at most a million points apart", "scale", call)
  }
  scale
}
