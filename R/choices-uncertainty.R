# The standard errors of scores: their posterior, and the doubt about the unit.

#' Each item's `score` and `se`, measured from the mean of its set
#'
#' The posterior `variance` takes the unit as known, which is right for what
#' does not depend on it, as an order or a reliability does not.
#'
#' @inheritParams choice_estimates
#' @noRd
score_estimates <- function(model, study, choices) {
  set <- choices$set
  score <- within_sets(posterior_of(model, study, "stimulus"), set)
  score[is.na(set)] <- NA
  variance <- if (model$loose) {
    loose_variances(model, study, set)
  } else {
    posterior_of(model, study, "score", "variance")
  }
  flat <- unseen_flattening(model, study, choices, mean(variance[!is.na(set)]))
  # The unit is the mean discrimination of a sample of judges.
  unit <- flat^2 +
    judges_variance(model) * sum(proportions(tabulate(choices$shown$person))^2)
  whole <- variance * (1 + flat)^2 + score^2 * unit + spread_doubt(model, study)
  list(score = score, se = sqrt(whole), variance = variance + 0 * score)
}

judges_variance <- function(model) {
  ("scale" %in% model$terms) * model$parameters[["scale"]]
}

# Where pairs recur, the loose solver counts them twice. What it misses includes
# the doubt about each set's mean.
loose_variances <- function(model, study, set) {
  wanted <- list(nodes = nodes_of(study$loose, "stimulus") - 1L, draws = 32)
  found <- fit_model(model, study, no_search, character(), wanted)
  means <- model$parameters[["stimulus"]] / tabulate(set)[set]
  posterior_of(model, study, "stimulus", "variance") +
    pmax(found$uncertainty$missed - means, 0)
}

#' What the doubt about the items' variance adds to that of each score
#'
#' Signs say little about distances, so in a sparse study this is large. The
#' variance is moved a little, to see how the likelihood and the scores follow.
#'
#' @inheritParams choice_estimates
#' @noRd
spread_doubt <- function(model, study) {
  if (study$faultless) {
    return(0)
  }
  model$loose <- study$choosing
  at <- function(step) {
    spread <- model$parameters[["stimulus"]] * exp(step)
    model$parameters[["stimulus"]] <- spread
    control <- mixed_control(Inf, 0.03, 0.03, 50)
    found <- fit_choices(model, study, control, held = "stimulus")
    c(found$gradient * spread / 2, posterior_of(found, study, "stimulus"))
  }
  slopes <- unname(at(0.4) - at(0)) / 0.4
  # What the choices leave open is taken to be within a factor of about e.
  slopes[-1]^2 / (max(slopes[[1]], 0) + 1)
}

#' The share by which scores and their errors may be too small
#'
#' Differences among judges that the choices are too few to show flatten the
#' scale: by about their variance, if the paired items differ well. So this is
#' that variance's standard error.
#'
#' @param variance Number: the scores' mean posterior variance.
#' @inheritParams choice_estimates
#' @noRd
unseen_flattening <- function(model, study, choices, variance) {
  if (is.null(study$exact$sets[["scale"]])) {
    return(0)
  }
  shown <- choices$shown
  ends <- choice_differences(choices)
  score <- posterior_of(model, study, "stimulus")[shown$item]
  gap <- score[ends$first] - score[ends$second]
  slope <- gap / (1 + 2 * variance)
  information <- group_sums(
    posterior_of(model, study, "trial", "curvature") * slope^2,
    shown$person[ends$first], study$n_people
  )
  # Real judges' variances have run from 0 to 1, and mostly stayed under 0.2.
  precision <- sum((1 / information + judges_variance(model))^-2) / 2 + 0.2^-2
  unseen <- pmax(model$posterior$left_out_variance - 1, 0)
  min(mean(gap^2 + unseen) / 2, 1) / sqrt(precision)
}
