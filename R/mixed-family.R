# Up to this many values are ordinal, if they are given often enough to be the
# scale's own. More than the second would be too many thresholds to estimate.
most_ordinal_values <- c(auto = 13, asked = 50)

# A curve needs some values between its ends.
fewest_monotone_values <- 5

#' Choose a study's family, and describe the study under it
#'
#' The choice and the scores come from one small model. They do not depend on
#' `h` or `allow_for`, so fits that differ in those can be compared.
#'
#' @param name String: the user's `family`.
#' @inheritParams describe_study
#' @return List: the `study` from `describe_study()`, and its `plain` model.
#' @noRd
choose_family <- function(study, name, terms, h) {
  rating <- study$rating[!is.na(study$rating)]
  names <- family_candidates(rating, name, study$call)
  compared <- length(names) > 1
  fits <- lapply(rlang::set_names(names), function(name) {
    study <- with_family(study, name)
    shaped <- compared || name == "monotone"
    own <- if (shaped) possible_terms(shaping_terms, study)
    # Only the family that wins needs all the terms described.
    fit_family(if (compared) {
      describe_study(study, own, 0)
    } else {
      describe_study(study, possible_terms(union(terms, own), study), h)
    }, own, compared)
  })
  best <- fits[[if (is_clearly_curved(fits, rating)) "monotone" else 1]]
  study <- best$study
  if (compared) study <- describe_study(study, possible_terms(terms, study), h)
  plain <- plain_model(study)
  known <- intersect(best$model$free, names(plain$parameters))
  plain$parameters[known] <- best$model$parameters[known]
  plain$sites <- best$model$sites[names(best$model$sites) != "mean"]
  plain$information <- best$model$information
  list(study = study, plain = plain)
}

# These would bend a curve that was fitted without them.
shaping_terms <- c("first_trial", "noise")

family_candidates <- function(rating, name, call) {
  n <- vctrs::vec_unique_count(rating)
  if (name == "ordinal" && n > most_ordinal_values[["asked"]]) {
    abort_judgr("family", c(
      "The ratings take {n} values, and an ordinal {.arg family} can have
       {most_ordinal_values[['asked']]}.",
      i = "Use {.code family = \"monotone\"}."
    ), call = call)
  }
  few <- n <= most_ordinal_values[["auto"]] && length(rating) >= 4 * n
  if (name == "auto" && !few) {
    c("gaussian", if (n >= fewest_monotone_values) "monotone")
  } else if (name %in% c("auto", if (n < fewest_monotone_values) "monotone")) {
    "ordinal"
  } else {
    name
  }
}

#' Fit the plain model with some terms, and take the ratings' scores from it
#' @param terms Character vector.
#' @param compared Flag: is the deviance needed, even if the scores are not?
#' @inheritParams plain_model
#' @return List: the `study` and the `model`.
#' @noRd
fit_family <- function(study, terms, compared) {
  model <- with_terms(plain_model(study), terms)
  linear <- is_linear(study$family)
  if (compared || !linear) {
    model <- fit_surely(model, study, rough_control, list(posterior = !linear))
  }
  if (!linear) {
    rated <- !is.na(study$rating)
    study$family <- with_scores(
      study$family, study$rating[rated],
      posterior_of(model, study, "trial")[rated]
    )
    study <- with_ratings(study, study$given)
  }
  list(study = study, model = model)
}

#' Is the monotone family clearly better than the straight line?
#'
#' It must pass a test, and gain a hundredth of a unit of deviance for each
#' rating, since a large study detects bends that matter to nobody. To compare a
#' mass with a density, a rating at an end covers the step to the next value.
#'
#' @param fits List from `fit_family()`, named by family.
#' @param rating Double vector.
#' @noRd
is_clearly_curved <- function(fits, rating) {
  if (length(fits) < 2 || !fits$monotone$model$converged) {
    return(FALSE)
  }
  family <- fits$monotone$study$family
  ends <- range(rating)
  steps <- abs(range(rating[!rating %in% ends]) - ends)
  counts <- c(sum(rating == ends[[1]]), sum(rating == ends[[2]]))
  gain <- fits$gaussian$model$deviance - fits$monotone$model$deviance -
    2 * sum(family$mass * counts * log(steps))
  gain > clear_gain(length(family$cuts) - 2) + 0.01 * length(rating)
}
