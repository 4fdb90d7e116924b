# Small studies are too noisy to judge by their own ratings alone, so some
# things are averaged over ratings drawn from the fitted model.

#' Apply a function to copies of a study, with ratings drawn from a model
#'
#' The seed is fixed, so that no fit depends on the user's.
#'
#' @param times Whole number of copies.
#' @param use Function of a study.
#' @inheritParams fit_model
#' @return List of what `use` returns.
#' @noRd
for_drawn_ratings <- function(model, study, times, use) {
  if (times == 0) {
    return(list())
  }
  network <- network_of(model, study)
  choice <- model_choice(model, study, character(), no_search)
  on <- choice$place != places[["off"]]
  shared <- network$core$owner == study$n_people & is.na(network$core$value) &
    choice$place %in% places[c("shared", "root", "trunk")]
  # The heights of what is only context stay as they were found.
  free <- if (!is.null(study$context)) nodes_of(network, "context_level")
  family <- fitted_family(model, study)
  value <- function(names) unname(model$parameters[names])
  weights <- matrix(value(weight_names(model$h)), ncol = 2)
  weights <- list(
    w = weights[, 1], g = weights[, 2],
    changes = value(moderator_names(n_moderators(model)))
  )
  strength <- pick(model$sites$strength, study$trials$person, 1)
  with_own_seed(1L, lapply(seq_len(times), function(copy) {
    normals <- replace(double(length(on)), on, stats::rnorm(sum(on)))
    # A few stimuli must vary as much as the real ones do, not just on average.
    normals[shared] <- normals[shared] / sqrt(mean(normals[shared]^2))
    normals[free] <- model$sites$mean[free] / sqrt(context_level_variance)
    drawn <- .Call(C_mixed_draw, network$core, choice, normals)
    rating <- .Call(C_pull_ratings, pull_series(
      study$trials, weights, family, drawn$impression, drawn$baseline, strength
    ), drawn$error)
    use(with_ratings(study, replace(rating, is.na(study$given), NA)))
  }))
}

# The study's family, with a model's cuts.
fitted_family <- function(model, study) {
  family <- study$family
  moves <- model$parameters[startsWith(names(model$parameters), "cut:")]
  family$cuts <- family$cuts + drop(cut_moves(family) %*% moves)
  family
}

# The information from one set of ratings is noisy, and its inverse too large.
# With this many in all, that adds under 2% to a test of ten lags.
steady_ratings <- 2000

#' The information that a design gives on average
#' @param model A model that was evaluated with its information.
#' @param test Flag: was that for the test of carry-over?
#' @inheritParams fit_model
#' @noRd
expected_information <- function(model, study, test = FALSE) {
  times <- (steady_ratings - 1) %/% sum(study$n_rated)
  copies <- for_drawn_ratings(model, study, times, function(copy) {
    if (!is_linear(study$family) || length(model$sites$products) > 0) {
      model <- fit_model(model, copy, rough_control, character())
      if (!model$converged) {
        return(NULL)
      }
    }
    at <- fit_model(
      model, copy, no_search, wanted = list(information = TRUE, test = test)
    )
    if (is.finite(at$deviance)) at$information
  })
  copies <- Filter(Negate(is.null), copies)
  Reduce(`+`, copies, model$information) / (length(copies) + 1)
}
