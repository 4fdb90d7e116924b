#' Power for the conditions of an experiment: `i3_plan()`'s other question
#'
#' Each simulated study is fitted with the terms and lags that made it. Power
#' follows from those fits' standard errors and degrees of freedom by the
#' noncentral t distribution, which takes far fewer studies than counting the
#' significant ones.
#'
#' @param plan List from `plan_from_pilot()` or `plan_from_effects()`.
#' @param participants Integer vector.
#' @inheritParams i3_plan
#' @noRd
plan_power <- function(plan, participants, times) {
  people <- rep(participants, each = times)
  runs <- split(map_jobs(people, power_run, plan), people)
  table <- vctrs::vec_rbind(!!!unname(Map(function(runs, n) {
    average <- function(name) {
      colMeans(do.call(rbind, lapply(runs, `[[`, name)))[names(plan$effect)]
    }
    se <- unname(sqrt(average("variance")))
    df <- unname(1 / average("inverse_df"))
    bar <- stats::qt(0.975, df)
    shift <- abs(unname(plan$effect)) / se
    tibble::tibble(
      participants = n, term = names(plan$effect), effect = unname(plan$effect),
      std.error = se, df = df,
      power = 1 - stats::pt(bar, df, shift) + stats::pt(-bar, df, shift)
    )
  }, runs, participants)))
  new_result(table, "i3_power", c(
    "Power is that of a two-sided test at the 5% level, with as many stimuli and
     trials as were simulated. Where an effect varies over stimuli, more people
     cannot raise it beyond a ceiling.",
    plan$notes
  ))
}

power_run <- function(people, plan) {
  trials <- if (is.null(plan$pilot)) {
    data <- rlang::exec(i3_simulate, participants = people, !!!plan$arguments)
    columns <- c(simulated_columns, run = plan$arguments[["run"]])
    read_covariates(
      read_trials(data, columns), data, list(conditions = ~condition), NULL
    )
  } else {
    redraw_pilot(plan$pilot, people)
  }
  fit <- new_ratings_fit("i3_mixed", trials, plan$settings, NULL)
  table <- fixed_table(fit, 0.95)
  list(
    variance = rlang::set_names(table$std.error^2, table$term),
    inverse_df = rlang::set_names(1 / table$df, table$term)
  )
}

#' A study like the pilot, with `people` who each get some pilot person's trials
#'
#' They are taken evenly from the pilot's people, sorted by their conditions, so
#' that groups keep their sizes.
#'
#' @param pilot An `i3_mixed`.
#' @param people Whole number.
#' @return List from `new_trials()`.
#' @noRd
redraw_pilot <- function(pilot, people) {
  own <- pilot$trials
  x <- own$covariates$conditions
  average <- apply(x, 2, cell_means, own, own$person, length(own$participants))
  sorted <- do.call(order, asplit(round(matrix(average, ncol = ncol(x)), 6), 2))
  sorted <- sorted[ratings_by_person(own)[sorted] > 0]
  chosen <- sorted[ceiling((seq_len(people) - 0.5) * length(sorted) / people)]
  trials <- take_people(own, chosen)
  rating <- draw_like(pilot, trials)
  trials$covariates$context <- ifelse(
    is.na(trials$covariates$context), NA, rating
  )
  trials$rating <- ifelse(is.na(trials$rating), NA, rating)
  add_baselines(trials)
}

#' What to simulate for a pilot with conditions
#' @param effect The user's argument.
#' @inheritParams redraw_pilot
#' @inheritParams plan_effects
#' @return List: the `pilot`, the `effect`s by term, the `settings` of the fits,
#'   and `notes`.
#' @noRd
plan_from_pilot <- function(pilot, effect, call) {
  found <- fixef.i3_mixed(pilot)[-1]
  if (!is.null(effect)) {
    sizes <- check_number(effect, several = TRUE, call = call)
    terms <- names(effect) %||% if (length(sizes) == 1) names(found)
    if (length(terms) != length(sizes) || !all(terms %in% names(found))) {
      abort_judgr("argument", c(
        "{.arg effect} must be named by the coefficients that it is for.",
        i = "The pilot has {.val {names(found)}}."
      ), call = call)
    }
    found <- rlang::set_names(sizes, terms)
  }
  list(
    pilot = pilot, effect = found, settings = chosen_settings(pilot),
    notes = c(
      if (is.null(effect)) {
        "The effects are the pilot's estimates, which are rough, and too large
       if they are why the study goes ahead. Better give the smallest that would
       matter, as `effect`."
      },
      if (any(attr(pilot$trials$codings$conditions$terms, "order") > 1)) {
        "Each row is a coefficient of condition_effects(). With an interaction
         and R's default contrasts, that is a simple effect, where the other
         variables are at their first level or at zero. A main effect has more
         power: to plan for it, fit the pilot with sum contrasts, and give half
         the difference between two levels as the `effect`."
      },
      if (!is.null(pilot$groups)) {
        sentence("The study keeps the pilot's number of each of
                  {.val {pilot$settings$groups}}, which can limit the power.")
      },
      pilot_doubts(pilot)
    )
  )
}

#' What to simulate for a design of `i3_simulate()`
#' @param assumed List from `plan_effects()`.
#' @inheritParams i3_plan
#' @inherit plan_from_pilot params return
#' @noRd
plan_from_effects <- function(assumed, effect, passes, stimuli, call) {
  effect <- check_number(effect, call = call)
  weights <- utils::modifyList(noisy_defaults(), assumed$effects)[c("w", "g")]
  h <- if (any(unlist(weights) != 0)) assumed$lags else 0
  list(
    arguments = c(assumed$effects, list(
      stimuli = stimuli, effect = effect,
      passes = check_number(passes, 1, whole = TRUE, call = call)
    )),
    effect = c(conditionb = effect), notes = assumed$doubts,
    settings = plan_settings(
      "i3_mixed", h, NULL, call, simulated_terms(assumed$effects)
    )
  )
}
