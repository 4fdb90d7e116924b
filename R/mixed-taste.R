#' Give a model shared taste, to start from
#'
#' Factors are taken one at a time from what the guard terms leave over, while
#' each is clearly there. So their number does not depend on `h`, or on the
#' other terms that are kept.
#'
#' @param guard The model from `fit_guard()`.
#' @inheritParams fit_model
#' @return The model, with at least one factor, and the `promise` of the first:
#'   a lower bound on its gain in deviance.
#' @noRd
with_shared_taste <- function(model, study, guard) {
  cells <- study$trials$cells
  precision <- pmax(posterior_of(guard, study, "cell", "curvature"), 1e-8)
  left <- list(
    value = posterior_of(guard, study, "cell", "score") / precision,
    precision = precision, person = cells$person, stimulus = cells$stimulus,
    n_people = study$n_people, n_stimuli = study$n_stimuli
  )
  model$terms <- union(model$terms, "shared_taste")
  for (k in seq_len(most_factors)) {
    found <- .Call(C_mixed_factor, left)
    if (k == 1) model$promise <- found$gain
    if (k > 1 && found$gain < clear_gain(1)) break
    name <- factor_names(k)[[k]]
    model$factors <- k
    model$parameters[[name]] <- mean(
      found$loading$mean^2 + found$loading$variance
    )
    loading <- lapply(found$loading, `[`, cells$person)
    factor <- lapply(found$factor, `[`, cells$stimulus)
    model$sites$products[[name]] <- product_sites(
      study, without_cell(loading, factor, left),
      without_cell(factor, loading, left)
    )
    left$value <- left$value - loading$mean * factor$mean
  }
  model
}

# One side of a product for each cell, less what that cell says of it.
without_cell <- function(own, other, left) {
  precision <- 1 / own$variance
  rest <- pmax(
    precision - left$precision * (other$mean^2 + other$variance), precision / 10
  )
  list(
    mean = (own$mean * precision - left$precision * left$value * other$mean) /
      rest,
    variance = 1 / rest
  )
}

#' What shared taste adds to each stimulus for the average rater of its group
#'
#' The loadings should average zero, and then this is nothing. With few raters
#' the fit can leave part of the consensus in a factor, and it belongs in the
#' norms.
#'
#' @param taste A fit's `shared_taste`, or `NULL`.
#' @param trials List from `new_trials()`.
#' @noRd
average_taste <- function(taste, trials) {
  if (is.null(taste)) {
    return(0)
  }
  cells <- trials$cells
  group <- linked_groups(cells$person, cells$stimulus)
  loadings <- rowsum(taste$loadings[cells$person, , drop = FALSE], group) /
    tabulate(group)
  own <- group[match(seq_along(trials$stimuli), cells$stimulus)]
  added <- unname(rowSums(taste$factors * loadings[own, , drop = FALSE]))
  replace(added, is.na(added), 0)
}
