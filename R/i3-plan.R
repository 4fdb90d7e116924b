#' Plan the number of passes and participants
#'
#' Simulates studies of several sizes and measures how far plain means and
#' decontaminated impressions lie from the truth. It answers the practical
#' question of Mozer, Link and Pashler (2011): is decontaminating worth as much
#' as another round of ratings?
#'
#' The effects come from a `pilot` fit, or from the arguments in `...`, which
#' also override the pilot's. A pilot from [i3_fit()] is refitted with
#' [i3_mixed()], since that gives variances and unbiased weights. The
#' simulations take those effects as true, with the pilot's drift and its
#' differences between raters; if it has runs, each pass is one. A mixed model
#' is fitted with the terms that were simulated. They run under your
#' [future::plan()].
#'
#' @section Power for an experiment:
#' If the pilot has `conditions`, the plan is instead the power to detect each
#' coefficient of [condition_effects()], for each number of `participants`, who
#' get the pilot's trials. With an interaction and R's default contrasts, those
#' are simple effects. For main effects, fit the pilot with sum contrasts, under
#' which a coefficient is half the difference between two levels. To try another
#' design, give a `condition` of [i3_simulate()], an `effect`, and one number of
#' `passes` (by default 1), with a pilot that has no conditions or with none.
#' Power comes from the standard errors of fits to the simulated studies.
#'
#' @param effect Numbers: the true effects to give power for, named as in
#'   [condition_effects()] if the pilot has several. By default, the pilot's.
#' @param pilot A fit from [i3_fit()] or [i3_mixed()], or `NULL`.
#' @param passes,participants Whole numbers: the sizes to try, in every
#'   combination. I3 needs at least two passes.
#' @param stimuli Whole number of stimuli. By default, as many as a participant
#'   of the pilot rated, or 30.
#' @param method String: decontaminate with `"i3_fit"` or `"i3_mixed"`. By
#'   default, as the pilot did, or with I3.
#' @param times Whole number of simulated studies of each size.
#' @param ... Arguments of [i3_simulate()] that describe the effects, such as
#'   `w`, `g`, `sd_error` or `process`.
#' @param h,ridge As in [i3_fit()]. By default `h` is tuned from 0 up to the
#'   number of lags simulated, and `ridge` over its usual values.
#' @param x,object The result of `i3_plan()`.
#' @param type String: plot the `"error"` itself, or its `"reduction"`.
#' @return A tibble with a row for each number of `participants` and `passes`:
#'   * `baseline_error`, `error`: the mean squared distance from the truth of
#'     plain means and of the impressions.
#'   * `reduction`, `se`: the percentage by which the second is smaller, and its
#'     standard error over replications.
#'   * `pooling`, for `"i3_mixed"`: the part of that which needs no lags.
#'   * `extra_pass`: the reduction from one more pass of plain means instead.
#'   * `worth_a_pass`: is `reduction` at least `extra_pass`? Printing says where
#'     the two are within two standard errors, and so too close to call.
#'
#'   For power, a row for each number of `participants` and each `term`: its
#'   `effect`, expected `std.error` and `df`, and the `power`.
#' @examples
#' set.seed(1)
#' plan <- i3_plan(passes = 2:4, participants = c(10, 20), times = 5)
#' plan
#' plot(plan)
#'
#' i3_plan(
#'   participants = 12, stimuli = 12, condition = "within", effect = 0.8,
#'   sd_effect_people = 0.4, times = 3
#' )
#' @export
i3_plan <- function(pilot = NULL, passes = 2:6, participants = 40,
                    stimuli = NULL, method = NULL, times = 20, ...,
                    h = NULL, ridge = NULL, effect = NULL) {
  call <- rlang::current_env()
  sizes <- function(x, least, arg) {
    sort(unique(check_number(x, least,
      whole = TRUE, several = TRUE, arg = arg, call = call
    )))
  }
  times <- check_number(times, 2, 1e6, whole = TRUE)
  if (is.list(pilot) && !is.null(pilot$settings$conditions)) {
    check_pilot_arguments(names(match.call()), ...length(), call)
    plan <- plan_from_pilot(check_experiment(pilot), effect, call)
    return(plan_power(plan, sizes(participants, 2, "participants"), times))
  }
  assumed <- plan_effects(pilot, list(...), call)
  stimuli <- check_number(
    stimuli %||% assumed$stimuli, 2,
    whole = TRUE, arg = "stimuli"
  )
  if (wants_power(effect, assumed, call)) {
    unused <- names(Filter(length, list(method = method, h = h, ridge = ridge)))
    if (length(unused) > 0) {
      abort_judgr("argument", "Power is that of a mixed fit with the lags that
        were simulated, so it has no use for {.arg {unused}}.")
    }
    if (missing(passes)) passes <- 1
    plan <- plan_from_effects(assumed, effect, passes, stimuli, call)
    return(plan_power(plan, sizes(participants, 2, "participants"), times))
  }
  method <- check_choice(
    method %||% c(ratings_model(pilot), "i3_fit")[[1]],
    c("i3_fit", "i3_mixed"), "method"
  )
  passes <- sizes(passes, if (method == "i3_fit") 2 else 1, "passes")
  participants <- sizes(participants, 1, "participants")
  settings <- plan_settings(
    method, h %||% 0:assumed$lags, ridge, call, simulated_terms(assumed$effects)
  )

  if (method == "i3_mixed") {
    settings$family <- assumed$family %||% settings$family
  }

  people <- rep(participants, each = times)
  runs <- map_jobs(
    people, plan_run, passes, stimuli, assumed$effects, method, settings
  )
  table <- tibble::add_column(
    do.call(rbind, Map(summarise_plan, split(runs, people), participants)),
    passes = rep(passes, length(participants)), .after = 1
  )
  if (method == "i3_fit") table$pooling <- NULL
  new_result(
    table[names(table) != "close"], "i3_plan",
    c(plan_notes(table, runs), assumed$doubts)
  )
}

# What to simulate: `effects` for i3_simulate(), their `lags`, and `stimuli`;
# and the pilot's `family`, and any `doubts` about it.
plan_effects <- function(pilot, given, call) {
  defaults <- formals(i3_simulate)
  allowed <- setdiff(
    names(defaults), c("stimuli", "passes", "participants", "design", "...")
  )
  rlang::exec(
    check_no_dots, !!!given[!rlang::names2(given) %in% allowed],
    call = call
  )
  effects <- list()
  stimuli <- 30
  doubts <- NULL
  if (!is.null(pilot)) {
    pilot <- check_ratings_fit(pilot, call = call)
    pilot <- as_mixed(pilot, call)
    effects <- pilot_effects(pilot)
    doubts <- pilot_doubts(pilot)
    stimuli <- ceiling(stats::median(tabulate(pilot$trials$cells$person)))
  }
  effects[names(given)] <- given
  # A tiny run reports a bad argument here, and not from a worker.
  rlang::exec("i3_simulate", 2, 1, 1, !!!effects)
  weights <- utils::modifyList(lapply(defaults[c("w", "g")], eval), effects)
  paper <- identical(effects$process, "paper")
  list(
    effects = effects, stimuli = stimuli,
    doubts = doubts, family = if (is.null(given$scale)) pilot$family$name,
    lags = if (paper) 1 else max(lengths(weights[c("w", "g")]))
  )
}

pilot_doubts <- function(pilot) {
  doubts <- doubt_messages(ratings_doubts(pilot))
  grave <- names(doubts) %in%
    c(grave_doubts, "stray", "left_out", "single_pass")
  sprintf("About the pilot: %s", doubts[grave])
}

as_mixed <- function(fit, call) {
  UseMethod("as_mixed")
}

#' @export
as_mixed.i3_fit <- function(fit, call) {
  settings <- plan_settings("i3_mixed", fit$settings$h, NULL, call, "auto")
  new_ratings_fit("i3_mixed", fit$trials, settings, call)
}

#' @export
as_mixed.i3_mixed <- function(fit, call) {
  # Such a fit has no sound mean or stimulus variance to simulate from.
  if (!absorbs_run_start(fit)) {
    return(fit)
  }
  fit$settings$allow_for <- "auto"
  new_ratings_fit("i3_mixed", fit$trials, fit$settings, call)
}

# The `allow_for` that matches some arguments of i3_simulate().
simulated_terms <- function(effects) {
  effects$sd_drift <- c(effects$sd_drift, effects[["drift"]])
  present <- vapply(paste0("sd_", optional_terms), function(name) {
    any(effects[[name]] > 0)
  }, logical(1))
  if (any(present)) optional_terms[present] else "none"
}

# The settings of a call that names only `h`, and `ridge` or `allow_for`.
plan_settings <- function(method, h, ridge, call, allow_for) {
  defaults <- formals(method)
  settings <- ratings_settings(
    h, defaults$tolerance, defaults$max_iterations, call
  )
  if (method == "i3_fit") {
    settings$ridge <- check_ridge(ridge %||% eval(defaults$ridge), call)
    settings$validation <- defaults$validation
  } else if (is.null(ridge)) {
    settings[c("susceptibility", "anchor", "allow_for", "family")] <-
      list("shared", "auto", allow_for, "auto")
  } else {
    abort_judgr("argument", "The mixed model has no {.arg ridge}.", call = call)
  }
  settings
}

#' Simulate one study, and score its first passes for each number of them
#' @param people Whole number of participants.
#' @param effects List of arguments of `i3_simulate()`.
#' @param settings List from `plan_settings()`.
#' @inheritParams i3_plan
#' @return Matrix of mean squared errors with a column for each of `passes`.
#' @noRd
plan_run <- function(people, passes, stimuli, effects, method, settings) {
  data <- rlang::exec(i3_simulate, stimuli, max(passes) + 1, people, !!!effects)
  whole <- read_trials(data, c(simulated_columns, run = effects[["run"]]))
  truth <- group_means(data$truth[whole$row], whole$cell, max(whole$cell))
  error <- function(values) mean((values - truth)^2)
  first <- function(n) slice_trials(whole, data$pass[whole$row] <= n)
  vapply(passes, function(n) {
    trials <- first(n)
    plain <- error(trials$cells$baseline)
    score <- function(settings) {
      rlang::try_fetch(
        error(cell_impressions(
          new_ratings_fit(method, trials, settings, NULL, FALSE)
        )$estimate),
        judgr_error_too_few_trials = function(cause) NA,
        judgr_error_no_repeats = function(cause) NA
      )
    }
    fitted <- score(settings)
    settings$h <- 0L
    pooled <- score(settings)
    c(
      plain = plain, fitted = if (is.na(fitted)) plain else fitted,
      pooled = if (is.na(fitted)) plain else pooled, failed = is.na(fitted),
      longer = error(first(n + 1)$cells$baseline)
    )
  }, double(5))
}

summarise_plan <- function(runs, participants) {
  errors <- simplify2array(runs)
  gain <- function(name, over = "plain") {
    apply(errors, 2, function(x) {
      percent_gain(x[over, ] - x[name, ], x["plain", ])
    })
  }
  means <- apply(errors, 1:2, mean)
  fitted <- gain("fitted")
  lead <- unname(gain("fitted", over = "longer"))
  tibble::tibble(
    participants = participants, baseline_error = unname(means["plain", ]),
    error = unname(means["fitted", ]), reduction = unname(fitted[1, ]),
    se = unname(fitted[2, ]), pooling = unname(gain("pooled")[1, ]),
    extra_pass = unname(gain("longer")[1, ]), worth_a_pass = lead[1, ] >= 0,
    close = abs(lead[1, ]) < 2 * lead[2, ]
  )
}

plan_notes <- function(table, runs) {
  verdicts <- vapply(
    split(table, table$participants), plan_verdict, character(1),
    USE.NAMES = FALSE
  )
  failed <- sum(vapply(runs, function(run) sum(run["failed", ]), double(1)))
  c(verdicts, if (failed > 0) {
    sentence("{failed} simulated stud{?y/ies} had too few trials to fit, and
              count{?s/} as plain means.")
  })
}

plan_verdict <- function(rows) {
  close <- rows$close %in% TRUE
  worth <- rows$worth_a_pass %in% TRUE
  at <- function(which) {
    passes <- rows$passes[which]
    paste0(sentence("at {.or {passes}} pass"), if (max(passes) > 1) "es")
  }
  verdicts <- c(
    if (any(worth & !close)) {
      paste("worth at least another pass", at(worth & !close))
    },
    if (any(!worth & !close)) {
      paste("worth less than another pass", at(!worth & !close))
    },
    if (any(close)) {
      paste("too close to another pass to call", at(close), "(raise `times`)")
    }
  )
  paste0(
    "With ", count_of(rows$participants[[1]], "participant"), ", the fit is ",
    paste(verdicts, collapse = "; "), "."
  )
}

check_pilot_arguments <- function(given, n_dots, call) {
  given <- setdiff(given, c("", "pilot", "participants", "times", "effect"))
  if (length(given) > 0 || n_dots > 0) {
    abort_judgr("argument", c(
      "A pilot with conditions keeps its own trials and model, and has no use
       for {.arg {given}}.",
      i = "To try other designs, give {.arg condition} and no such pilot."
    ), call = call)
  }
}

wants_power <- function(effect, assumed, call) {
  if (is.null(effect) != is.null(assumed$effects[["condition"]])) {
    abort_judgr("argument", paste(
      "Power needs an {.arg effect}, and a pilot with conditions or a",
      "{.arg condition} such as {.val within}."
    ), call = call)
  }
  !is.null(effect)
}
