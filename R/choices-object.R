#' What a fit keeps of a model of choices
#'
#' @param model List from `fit_choices()`.
#' @param study List from `choices_study()`.
#' @param choices List from `new_choices()`.
#' @return List: the `terms`, `parameters` and `family`; whether it `converged`
#'   and was `loose`, and the choices `faultless`; the parts of
#'   `score_estimates()`; the `effects` of side and carry-over; the `judges`;
#'   and for each of `choice_differences()` its `weight`, and the `left_out`
#'   mean and variance that the others predict.
#' @noRd
choice_estimates <- function(model, study, choices) {
  field <- function(set, name) posterior_of(model, study, set, name)
  moments <- function(set, term) {
    if (term %in% model$terms) {
      list(estimate = field(set, "mean"), se = sqrt(field(set, "variance")))
    }
  }
  c(
    list(
      terms = names(choice_terms)[choice_terms %in% model$terms],
      parameters = model$parameters, family = study$family,
      converged = model$converged, loose = model$loose,
      effects = list(
        side = moments("lean", "side"), carryover = moments("last", "last")
      ),
      judges = list(
        discrimination = moments("scale", "scale"),
        side = moments("side", "side")
      ),
      faultless = study$faultless, weight = choice_weights(model, study),
      left_out = list(
        mean = model$posterior$left_out_mean,
        variance = model$posterior$left_out_variance
      )
    ),
    score_estimates(model, study, choices)
  )
}

# Half the width of the differences that count as a tie.
tie_threshold <- function(fit) {
  max(fit$family$cuts) * (1 + pick(fit$parameters["cut:1"], 1, 0))
}

#' The chances of each answer to some pairs
#' @param latent List of the `mean` and `variance` of left less right.
#' @inheritParams item_scores
#' @return Matrix with the columns `left`, `tie` and `right`.
#' @noRd
pair_chances <- function(fit, latent) {
  cut <- tie_threshold(fit)
  left <- stats::pnorm((latent$mean - cut) / sqrt(latent$variance))
  right <- stats::pnorm((-latent$mean - cut) / sqrt(latent$variance))
  cbind(left, tie = (cut > 0) * (1 - left - right), right)
}
