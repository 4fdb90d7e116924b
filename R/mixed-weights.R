#' The doubt about the weights, in the user's units
#' @param doubt List from `parameter_covariance()`.
#' @inheritParams fit_model
#' @return List of the `model`'s view and, for two or more, the `people`'s. Each
#'   has a `covariance` and its `df`.
#' @noRd
weight_uncertainty <- function(doubt, model, study) {
  weights <- match(lag_parameters(model), colnames(doubt$covariance))
  units <- c(rep(1, 2 * model$h), moderator_units(study$trials))
  view <- function(covariance, df) {
    covariance <- covariance / tcrossprod(units[seq_along(weights)])
    list(covariance = unname(covariance), df = max(df, 1))
  }
  covariance <- doubt$covariance[weights, weights, drop = FALSE] +
    strength_doubt(model) * tcrossprod(model$parameters[lag_parameters(model)])
  # Those whose ratings vary more say more about the weights. Each column of
  # `carryover` may be a contrast between people.
  rated <- !is.na(study$rating)
  score <- rating_scores(study$family, study$rating[rated])
  person <- study$trials$person[rated]
  squares <- (score - group_means(score, person, study$n_people)[person])^2
  size <- group_sums(squares, person, study$n_people) /
    noise_variances(model, study)
  between <- spread_over_people(
    doubt$influence[, weights, drop = FALSE], size, 1 + 2 * model$moderators
  )
  c(
    list(model = view(
      calibrate_weights(covariance, model, study),
      error_df(study) - length(weights)
    )),
    if (between$df > 0) list(people = view(between$covariance, between$df))
  )
}

noise_variances <- function(model, study) {
  exp(pick(model$sites$noise, seq_len(study$n_people), 0))
}

# What people's spread in susceptibility adds to the variance of the weights'
# common scale.
strength_doubt <- function(model) {
  if (!"susceptibility" %in% model$terms) {
    return(0)
  }
  information <- model$strength$evidence
  1 / sum(1 / (model$strength$prior + 1 / information)) - 1 / sum(information)
}

# With fewer degrees of freedom than this for each weight, the weights vary up
# to 40% more than the information says.
enough_df <- 20

#' Widen the weights' covariance to their spread over refits to simulated
#' ratings
#' @param covariance Matrix, from the information.
#' @inheritParams fit_model
#' @noRd
calibrate_weights <- function(covariance, model, study) {
  weights <- lag_parameters(model)
  if (error_df(study) >= enough_df * length(weights)) {
    return(covariance)
  }
  # Drawn ratings may lack a value, and so leave a cut nowhere to be.
  free <- model$free[!startsWith(model$free, "cut:")]
  model$terms <- setdiff(model$terms, "asked")
  misses <- for_drawn_ratings(model, study, 80, function(copy) {
    again <- fit_model(model, copy, mixed_control(0.05, 1, 0.5, 20), free)
    again$parameters[weights] - model$parameters[weights]
  })
  widen(covariance, colMeans(do.call(rbind, misses)^2))
}

# Raises the variances to at least `variances`, and keeps the correlations.
widen <- function(covariance, variances) {
  covariance * tcrossprod(sqrt(pmax(variances / diag(covariance), 1)))
}

#' The covariance of the mean and the weights
#'
#' Each weight has the larger of its two variances. The correlations are the
#' model's, since a few people cannot give them.
#'
#' @param fit List with `coefficients` and `weight_doubt`.
#' @param intercept Number: the variance of the intercept.
#' @noRd
coefficient_covariance <- function(fit, intercept) {
  names <- names(c(fit$coefficients, fit$carryover))
  covariance <- matrix(0, length(names), length(names))
  dimnames(covariance) <- list(names, names)
  covariance[1, 1] <- intercept
  model <- fit$weight_doubt$model$covariance
  people <- fit$weight_doubt$people$covariance %||% model
  covariance[-(1:2), -(1:2)] <- widen(model, diag(people))
  covariance
}
