#' A fitted model as the parts of an `i3_mixed`
#'
#' Everything is on the latent scale, which is given the ratings' mean and SD.
#'
#' @param model List from `final_fit()`.
#' @inheritParams plain_model
#' @inheritParams estimate_mixed
#' @return List. A term that the model lacks has `NULL` for its part.
#' @noRd
mixed_object <- function(model, study, inference) {
  at <- ask_model(model, study, inference)
  units <- latent_units(at, study)
  spread <- units$spread
  located <- function(x) units$centre + spread * x
  of <- function(name) posterior_of(at, study, name)
  weights <- unname(model$parameters[weight_names(model$h)])
  changes <- model$parameters[moderator_names(n_moderators(model))]
  shared <- "stimulus" %in% model$terms

  fit <- c(list(
    h = model$h, terms = intersect(optional_terms, model$terms),
    family = convert_family(
      fitted_family(model, study), in_points(study), located
    ),
    held = study$held, missing = "integrated", log_lik = model$log_lik,
    df = count_parameters(model, study), converged = model$converged,
    objective = -2 * as_log_lik(model$trace, study),
    search = list(rounds = model$rounds, gradient = model$gradient),
    failed = model$failed, approximations = approximations(model, study),
    coefficients = name_coefficients(located(of("mean")), weights),
    sd = spread * sqrt(model_variances(model, study)),
    noiseless = is_noiseless(model),
    level = located(of("own_level")), impression = located(of("impression")),
    stimulus_effect = if (shared) spread * of("stimulus") else 0 * of("norm"),
    norm = located(of("norm")),
    conditions = condition_parts(at, study, units),
    groups = group_parts(at, study, spread),
    carryover = if (length(changes) > 0) {
      unname(changes) / moderator_units(study$trials)
    }
  ), rater_parts(at, study, spread))
  fit$norm <- fit$norm + average_taste(fit$shared_taste, study$trials)

  doubt <- mixed_uncertainty(model, study, at, inference)
  fit[c("impression_se", "level_se", "stimulus_se")] <- list(
    spread * doubt$se$impression, spread * doubt$se$own_level,
    if (shared || anyDuplicated(study$trials$cells$stimulus)) {
      spread * doubt$se$norm
    }
  )
  if (!is.null(fit$scale)) fit$scale$se <- doubt$se$scale
  if (inference) {
    fit$weight_doubt <- doubt$weights
    fixed <- scale_fixed(doubt$fixed, spread)
    fit["fixed"] <- list(NULL)
    if (!is.null(fit$conditions)) {
      own <- if (length(study$slopes) > 0) unit_scores(at, study, spread)
      fit$fixed <- with_scatter(fixed, own, study$trials$codings$conditions)
      fit$conditions$people <- with_own_noise(own$person, at, study)
    }
    fit$vcov <- coefficient_covariance(fit, fixed$covariance[1, 1])
    fit$left_out <- left_out_latent(model, study, units)
  }
  fit
}

in_points <- function(study) {
  function(x) {
    # The ratings themselves are free of rounding error.
    given <- match(x, study$given)
    pick(
      given_ratings(study$trials), given,
      study$units$centre + study$units$spread * x
    )
  }
}

# The `centre` and `spread` that give the latent values the ratings' mean and
# SD.
latent_units <- function(at, study) {
  if (is_linear(study$family)) {
    return(study$units)
  }
  rated <- !is.na(study$rating)
  latent <- posterior_of(at, study, "trial")[rated]
  spread <- study$units$spread / sqrt(
    stats::var(latent) + mean(
      posterior_of(at, study, "trial", "variance")[rated]
    )
  )
  list(centre = study$units$centre - spread * mean(latent), spread = spread)
}

scale_fixed <- function(fixed, spread) {
  list(
    covariance = spread^2 * fixed$covariance,
    wobbles = lapply(fixed$wobbles, `*`, spread^2),
    with_spread = if (!is.null(fixed$with_spread)) {
      unit <- ifelse(rownames(fixed$with_spread) == "", spread, 1)
      fixed$with_spread * tcrossprod(unit)
    }
  )
}

# The ways in which the likelihood is not exact: see `approximation_words`.
approximations <- function(model, study) {
  used <- c(
    ratings = any(study$family$mass == 1),
    products = any(c("scale", "shared_taste") %in% model$terms),
    people = any(c("noise", "susceptibility") %in% model$terms),
    loose = model$loose, separated = study$separated
  )
  names(which(used))
}

# The `mean` and `variance` that all the other ratings give each latent value.
left_out_latent <- function(model, study, units) {
  of <- function(field) {
    replace(
      model$posterior[[paste0("left_out_", field)]], is.na(study$rating), NA
    )
  }
  list(
    mean = units$centre + units$spread * of("mean"),
    variance = units$spread^2 * of("variance")
  )
}

#' What the optional terms say about each rater
#' @param at List from `ask_model()`.
#' @param spread Number: the unit of the latent scale.
#' @inheritParams plain_model
#' @noRd
rater_parts <- function(at, study, spread) {
  has <- function(term) term %in% at$terms
  of <- function(name, ...) posterior_of(at, study, name, ...)
  columns <- function(part, ...) {
    do.call(cbind, lapply(factor_names(at$factors, part), of, ...))
  }
  list(
    drift = if (has("drift")) {
      list(
        path = spread * of("drift"),
        trials = -1 / log(at$parameters[["drift:carry"]])
      )
    },
    runs = if (has("runs")) list(offset = spread * run_offsets(at, study)),
    first_trial = if (has("first_trial")) {
      spread * of("first_trial")[seq_len(n_opening(at))]
    },
    scale = if (has("scale")) {
      list(
        estimate = 1 + of("scale"), sd = sqrt(variance_of(at, "scale")[[1]]),
        level = spread * at$parameters[["scale:level"]]
      )
    },
    noise = if (has("noise")) {
      estimate <- sqrt(noise_variances(at, study))
      list(
        estimate = estimate,
        se = estimate * log_noise_sd(at$noise$prior + at$noise$evidence),
        sd = log_noise_sd(at$noise$prior), prior_df = at$noise$prior
      )
    },
    spread = if (has("spread")) spread_effects(at, study),
    shared_taste = if (has("shared_taste")) {
      list(
        factors = columns("factor"),
        factor_variance = columns("factor", "variance"),
        loadings = spread * columns("shared_taste"),
        sd = spread * unname(sqrt(variance_of(at, factor_names(at$factors))))
      )
    },
    susceptibility = if (has("susceptibility") && at$h > 0) {
      variance <- at$strength$prior
      list(
        estimate = at$sites$strength, sd = sqrt(variance),
        se = sqrt(variance / (1 + variance * at$strength$evidence))
      )
    }
  )
}

# Each sitting's posterior mean offset.
run_offsets <- function(at, study) {
  offset <- posterior_of(at, study, "runs")
  if (has_chained_runs(study)) {
    offset[!duplicated(sittings(study$trials)$index)]
  } else {
    offset
  }
}

# The SD of the log of a noise factor on the scale of SDs, at some df.
log_noise_sd <- function(df) {
  sqrt(trigamma(df / 2)) / 2
}

#' What a fit keeps of its conditions
#'
#' @param units List from `latent_units()`.
#' @inheritParams rater_parts
#' @return List: the fixed `effects` of the standardised columns; by side, the
#'   `slopes` on the neutral columns, as a list of `estimates` (units by
#'   columns), which include any stretch, and the `covariance` of the rest;
#'   `by_cell`, what conditions add to each
#'   cell on average; and any `context`: the `effect`s and each person's
#'   `centre` in the trials that were left out, and taste's `share` of the rest.
#' @noRd
condition_parts <- function(at, study, units) {
  if (!"conditions" %in% at$terms) {
    return(NULL)
  }
  spread <- units$spread
  trials <- study$trials
  parts <- list(
    effects = spread * posterior_of(at, study, "conditions"),
    slopes = lapply(random_sides(trials), slope_parts, at, study, spread)
  )
  parts$by_cell <- cell_means(
    condition_shift(parts, trials, trial_units(trials, "cell")), trials
  )
  if (!is.null(study$context)) {
    parts$context <- list(
      effect = spread * study$context$effect, share = 0.5,
      centre = units$centre + spread * posterior_of(at, study, "context_level")
    )
  }
  parts
}

slope_parts <- function(side, at, study, spread) {
  regression <- slope_regression(at, study, side)
  p <- ncol(regression)
  slopes <- Filter(function(x) !is.na(x$variance), slopes_of(study, side))
  estimates <- matrix(0, length(side_labels(study$trials, side)), p)
  sd <- double(p)
  for (name in names(slopes)) {
    k <- slopes[[name]]$column
    estimates[, k] <- posterior_of(at, study, name)
    sd[[k]] <- sqrt(variance_of(at, slopes[[name]]$variance))
  }
  part <- if (side == "person") "level" else side
  if (part %in% stretched_parts(study)) {
    estimates <- estimates +
      outer(posterior_of(at, study, part), spread_effects(at, study)[[part]])
  }
  list(
    estimates = spread * estimates,
    covariance = tcrossprod(solve(regression, diag(spread * sd, p))),
    terms = unique(unlist(lapply(slopes, `[[`, "term")))
  )
}
