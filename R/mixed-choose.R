#' Choose the family, terms and lags of the mixed model, and fit it
#'
#' @param trials List from `new_trials()`.
#' @param settings List of `i3_mixed()`'s checked arguments.
#' @param call Environment of the function that the user called.
#' @param inference Flag: are standard errors and tests wanted?
#' @return List: the estimated parts of an `i3_mixed`.
#' @noRd
estimate_mixed <- function(trials, settings, call, inference = TRUE) {
  study <- mixed_study(trials, call)
  with_ticks(study$solvers$long, function(tick) {
    estimate_study(replace(study, "tick", list(tick)), settings, inference)
  })
}

estimate_study <- function(study, settings, inference) {
  auto <- identical(settings$allow_for, "auto")
  asked <- if (auto) usual_terms(study) else setdiff(settings$allow_for, "none")
  most <- max(settings$h)
  testing <- most > 0 && (inference || length(settings$h) > 1)
  guarded <- any(testing, auto, "shared_taste" %in% asked)
  found <- choose_family(study, settings$family, c(
    asked, if (guarded) intersect(guard_terms, usual_terms(study)),
    if (most > 0) "first_trial"
  ), most)
  study <- found$study
  study$may_open <- length(asked) > 0
  lags <- supported_lags(study, settings$h)
  testing <- testing && length(lags$h) > 1
  guard <- if (guarded) fit_guard(found$plain, study)
  evidence <- if (testing) test_carry_over(guard, study, lags$h[-1])

  unfitted <- c(unmet_needs(asked, study), noise_need(asked, study))
  model <- with_lags(found$plain, first_lags(study, settings, evidence, lags$h))
  model <- choose_terms(
    model, study, guard, setdiff(asked, names(unfitted)), auto
  )
  model <- choose_lags(model, study, lags$h, evidence)
  model <- final_fit(model, study, settings, found$plain, guard)
  c(mixed_object(model, study, inference), list(
    tuning = list(
      grid = lag_table(model, study, lags$h), dropped = lags$dropped
    ),
    evidence = evidence[names(evidence) != "statistics"],
    anchor = choose_anchor(settings$anchor, model),
    unfitted = if (!auto) unfitted,
    tried = if (auto) setdiff(asked, names(unfitted))
  ))
}

# Quiet raters have small effects too, and would get the most weight.
noise_need <- function(asked, study) {
  if ("noise" %in% possible_terms(asked, study) && !is.null(study$slopes)) {
    c(noise = "a fit without `conditions`, whose effects it would shrink")
  }
}

#' Fit the model that is reported
#'
#' The likelihood is the maximum of the model as written, so that fits can be
#' compared. With conditions, the estimates are then those of REML.
#'
#' @param plain The plain model.
#' @inheritParams estimate_mixed
#' @inheritParams fit_model
#' @return The model, with its maximum `log_lik`, and that of its `shared`
#'   weights.
#' @noRd
final_fit <- function(model, study, settings, plain, guard) {
  control <- close_control(settings)
  if ("shared_taste" %in% model$terms) {
    # Factors can turn into each other at next to no cost, so where a search
    # ends depends on where it began. It therefore always begins in the same
    # place.
    parts <- c("parameters", "sites", "information")
    model[parts] <- guard[parts]
    model <- with_shared_taste(model, study, guard)
    control[c("gain", "movement", "change")] <- list(
      0.05, 0.5 + 1e-3 * model$factors * (study$n_people + study$n_stimuli), 0.3
    )
  }
  fit <- function(model) {
    model <- fit_surely(model, study, control, list(posterior = TRUE))
    if (!model$restricted) model$log_lik <- as_log_lik(model$deviance, study)
    model
  }
  model$loose <- plain$loose <- study$solvers$reporting
  model <- fit(model)
  repeat {
    model$moved <- has_moved(model, study) || isTRUE(model$opening)
    wider <- if (has_moved(model, study)) with_opening(model, study)
    if (is.null(wider)) break
    # Estimates that leaned on the move would be a misleading start.
    free <- free_parameters(plain, study)
    wider$parameters[free] <- plain$parameters[free]
    wider$information <- NULL
    model <- fit(with_lags(with_lags(wider, 0L), wider$h))
  }
  model$shared <- model$log_lik
  if (settings$susceptibility == "individual" && model$h > 0) {
    model$terms <- c(model$terms, "susceptibility")
    model <- fit(model)
  }
  if ("conditions" %in% model$terms) {
    restricted <- replace(model, "restricted", TRUE)
    restricted <- fit_mirrored(restricted, study, control) %||% fit(restricted)
    if (!identical(restricted$failed, model$failed)) {
      restricted$restricted <- FALSE
      return(final_fit(restricted, study, settings, plain, guard))
    }
    model <- replace(restricted, "trace", model["trace"])
  }
  model
}

# REML under the loose solver, or `NULL`. The mirror is not quite the model's
# own mean where there are lags, so their weights stay as they are.
fit_mirrored <- function(model, study, control) {
  if (!"mirror" %in% study$terms) {
    return(NULL)
  }
  mirrored <- fit_model(
    replace(model, "terms", list(c(model$terms, "mirror"))), study, control,
    setdiff(model$free, lag_parameters(model))
  )
  if (mirrored$converged) {
    model$parameters <- mirrored$parameters
    found <- c("sites", "posterior")
    model[found] <- fit_model(
      model, study, control, character(), list(posterior = TRUE)
    )[found]
    model
  }
}

has_moved <- function(model, study) {
  u <- posterior_of(model, study, "cell") -
    cell_groups(group_parts(model, study, 1), study$trials)
  model$h > 0 &&
    is_off_centre(u / sqrt(model$parameters[["error"]]), study$trials)
}

choose_anchor <- function(anchor, model) {
  moved <- model$moved || "scale" %in% model$terms
  if (anchor != "auto") anchor else if (moved) "average" else "start"
}
