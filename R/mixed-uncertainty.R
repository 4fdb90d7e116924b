# The sets of nodes whose standard errors a fit reports.
reported_sets <- function(model) {
  c(
    "mean", intersect(c("conditions", "scale"), model$terms), "own_level",
    "norm", "impression"
  )
}

# In a study with this many ratings, the doubt about the parameters adds too
# little to be worth the loose solver's time.
many_ratings <- 10000

#' Evaluate a fitted model with its questions
#'
#' The fixed effects are integrated out, since the doubt about the mean belongs
#' in every standard error.
#'
#' @inheritParams mixed_object
#' @noRd
ask_model <- function(model, study, inference) {
  model$terms <- c(model$terms, "asked")
  model$restricted <- TRUE
  if (!inference) {
    return(evaluate_model(model, study, posterior = TRUE))
  }
  nodes <- lapply(
    reported_sets(model), nodes_of, network = network_of(model, study)
  )
  large <- sum(study$n_rated) > many_ratings
  units <- unit_members(model, study)
  evaluate_model(model, study,
    members = unlist(units) - 1L,
    sizes = unlist(lapply(units, function(x) rep(nrow(x), ncol(x)))),
    posterior = TRUE, information = TRUE, nodes = unlist(nodes) - 1L,
    changes = "conditions" %in% model$terms, slopes = !(model$loose && large),
    draws = model$loose * if (large) 16 else 64
  )
}

#' The doubt about a model's weights and fixed effects, and the sums it reports
#'
#' A sum's variance is its posterior variance at the estimates plus, by the
#' delta method, the doubt about those estimates.
#'
#' @param at List from `ask_model()`.
#' @inheritParams mixed_object
#' @return List: the `se` of each of `reported_sets()`; and with `inference`,
#'   `weights`, from `weight_uncertainty()`, and `fixed`, from
#'   `fixed_uncertainty()`.
#' @noRd
mixed_uncertainty <- function(model, study, at, inference) {
  sets <- rlang::set_names(reported_sets(model))
  variances <- lapply(sets, function(name) {
    pmax(posterior_of(at, study, name, "variance"), 0)
  })
  if (!inference) {
    return(list(se = lapply(variances, sqrt)))
  }
  doubt <- parameter_covariance(at, study)
  found <- at$uncertainty
  set <- rep(unname(sets), lengths(variances))
  slopes <- matrix(found$slopes %||% 0, length(set), length(at$free))
  slopes <- slopes[, at$free %in% colnames(doubt$covariance), drop = FALSE]
  # With the optional terms there are many variances to estimate, and the
  # posterior variance falls short by that much again (Prasad and Rao, 1990).
  times <- if (any(optional_terms %in% model$terms)) 2 else 1
  # A stretch is relative to the stimulus variance, whatever that is.
  delta <- rowSums((slopes %*% doubt$covariance) * slopes)
  added <- (set != "scale") * times * delta + (found$missed %||% 0)
  fixed <- fixed_uncertainty(
    at, study, doubt, slopes[set %in% c("mean", "conditions"), , drop = FALSE]
  )
  list(
    se = lapply(
      sets, function(name) sqrt(variances[[name]] + added[set == name])
    ),
    weights = weight_uncertainty(doubt, model, study),
    fixed = unstretched(fixed, model, study)
  )
}

#' Keep stretches from making the fixed effects seem better known
#'
#' How people stretch the stimuli seems to tell a stimulus's own effect from the
#' mean, or from its condition's. That rests on the regressions on the stretch,
#' whose doubt the information misses. So those effects count as no better known
#' than without scale.
#'
#' @param fixed List from `fixed_uncertainty()`.
#' @inheritParams mixed_object
#' @noRd
unstretched <- function(fixed, model, study) {
  if (!"scale" %in% model$terms) {
    return(fixed)
  }
  variances <- diag(fixed$covariance)
  if ("conditions" %in% model$terms) {
    model <- without_term(model, "scale")
    at <- ask_model(model, study, TRUE)
    fixed <- mixed_uncertainty(model, study, at, TRUE)$fixed
  } else {
    sides <- random_sides(study$trials)
    counts <- lengths(lapply(sides, rated_units, trials = study$trials))
    variances <- sum(c(
      model_variances(model, study)[c("level", "stimulus")],
      variance_of(model, names(study$groups))
    ) / counts)
  }
  fixed$covariance <- widen(fixed$covariance, variances)
  fixed
}

#' The covariance of a model's parameters
#' @inheritParams mixed_uncertainty
#' @return List: the `covariance` of those that are not at a bound, and each
#'   owner's `influence` on them.
#' @noRd
parameter_covariance <- function(at, study) {
  information <- if (at$h == 0) {
    at$information
  } else {
    expected_information(without_term(at, "asked"), study)
  }
  names <- at$free
  free <- is_inside(at, study)
  # A variance at zero counts as known, unless drift may have taken its place.
  free[names == "error" & is_noiseless(at)] <- FALSE
  drifts <- isTRUE(unname(free["drift"]))
  free[names == "drift:carry"] <- drifts
  free[names == "level" & drifts] <- TRUE
  # The data can say next to nothing of drift's time scale, or of a regression
  # on a slope that hardly varies. Their likely sizes still do.
  prior <- ifelse(
    names == "drift:carry", 1 / (1 - at$parameters[names])^2,
    0.1 * grepl("_lag|:with:", names)
  )
  covariance <- invert_information(
    (information + diag(prior, length(prior)))[free, free, drop = FALSE]
  )
  list(
    covariance = covariance,
    influence = at$by_owner[, free, drop = FALSE] %*% covariance / 2
  )
}

#' What tests of the fixed effects need
#'
#' @param doubt List from `parameter_covariance()`.
#' @param slopes Matrix: the derivatives of the intercept and the effects by the
#'   parameters in that.
#' @inheritParams mixed_uncertainty
#' @return List: their `covariance`; its `wobbles`, which are how much it
#'   changes along each of some independent steps of one standard error in the
#'   parameters; and any covariance `with_spread`'s parameters after them,
#'   named by their part.
#' @noRd
fixed_uncertainty <- function(at, study, doubt, slopes) {
  n <- sqrt(length(at$uncertainty$covariance))
  own <- tested_fixed(at, n)
  covariance <- matrix(at$uncertainty$covariance, n)[own, own, drop = FALSE]
  names <- colnames(doubt$covariance)
  if (!"conditions" %in% at$terms || length(names) == 0) {
    return(list(covariance = covariance))
  }
  plain <- at$h == 0 && !any(optional_terms %in% at$terms) &&
    is_linear(study$family)
  # Effects are known only as far as the weights, cuts and spreads are. The
  # doubt about the variances is in the degrees of freedom, and must not count
  # twice.
  slopes[, sub(":.*", "", names) %in% c(
    "level", "stimulus", "conditions", "drift", "runs", "scale", "shared_taste",
    "groups", if (is_linear(study$family)) "spread"
  )] <- 0
  with_parameters <- slopes %*% doubt$covariance
  if (!plain) covariance <- covariance + tcrossprod(with_parameters, slopes)
  steps <- chol(doubt$covariance)
  if (plain) steps <- observed_steps(at, study, steps)
  changes <- matrix(at$uncertainty$changes, n * n)
  changes <- changes[, at$free %in% names, drop = FALSE]
  spread <- startsWith(names, "spread:")
  list(
    covariance = covariance,
    wobbles = lapply(asplit(tcrossprod(steps, changes), 1), function(change) {
      matrix(change, n)[own, own, drop = FALSE]
    }),
    with_spread = if (any(spread)) {
      between <- with_parameters[, spread, drop = FALSE]
      whole <- rbind(
        cbind(covariance, between),
        cbind(t(between), doubt$covariance[spread, spread, drop = FALSE])
      )
      parts <- c(rep("", length(own)), gsub("^spread:|:.*", "", names[spread]))
      structure(whole, dimnames = list(parts, parts))
    }
  )
}

#' Steps of one standard error by the observed information
#'
#' lmerTest goes by that, so its model does here too, though never by less than
#' a tenth of the expected information.
#'
#' @param steps Matrix, with a row for each step by the expected information.
#' @inheritParams mixed_uncertainty
#' @noRd
observed_steps <- function(at, study, steps) {
  names <- colnames(steps)
  variance <- study$parameters$sign[match(names, study$parameters$name)] == 1
  slopes <- apply(steps, 1, function(step) {
    # No variance may be stepped below zero.
    size <- min(1e-4, abs(at$parameters[names] / step)[variance] / 2)
    model <- without_term(at, "asked")
    model$parameters[names] <- model$parameters[names] + size * step
    (evaluate_model(model, study)$gradient - at$gradient)[names] / size
  })
  observed <- steps %*% slopes / 2
  parts <- eigen((observed + t(observed)) / 2, symmetric = TRUE)
  crossprod(parts$vectors, steps) / sqrt(pmax(parts$values, 0.1))
}
