# A model can afford few of the covariances among slopes. So the covariance of
# the effects is corrected by how the units' own slopes really scatter. What the
# model does estimate is kept: the whole of a term with up to `most_correlated`
# columns, and the mean variance of any other. Among several terms that is only
# the least: if the design is unbalanced and their slopes covary, a model that
# holds them apart finds too little variance in each.

#' Correct the doubt about the fixed effects by the units' scatter
#'
#' @param fixed List from `fixed_uncertainty()`, on the latent scale.
#' @param units List from `unit_scores()`.
#' @param coding List from `new_coding()`.
#' @return `fixed`, with the corrected `covariance`, and the `modelled` one
#'   that the `wobbles` are of; the `scatters` that add to the doubt about it;
#'   and for each term, `NULL` or the `shapes` that its test uses. The last two
#'   are in the neutral columns.
#' @noRd
with_scatter <- function(fixed, units, coding) {
  frame <- neutral_frame(coding)
  neutral <- function(x) solve(frame, t(solve(frame, x)))
  model <- neutral(fixed$covariance)
  sides <- lapply(units, unit_scatter)
  sides <- Filter(function(side) side$several || side$crossed, sides)
  # A group's slopes hold the mean of its units', so those come first.
  sides <- sides[order(-vapply(sides, function(side) nrow(side$own), 1L))]
  terms <- split(seq_len(nrow(model)), c(0, coding$term))
  wobbles <- lapply(fixed$wobbles, neutral)
  fixed$shapes <- lapply(unname(terms[-1]), function(own) {
    if (length(own) > most_correlated) term_shape(model, wobbles, sides, own)
  })
  if (length(sides) == 0) {
    return(fixed)
  }
  found <- with_excess(model, sides)
  scalings <- term_scalings(model, found, terms)
  carried <- function(x, by = diag(nrow(x))) {
    frame %*% scalings$up %*% by %*% x %*% t(frame %*% scalings$up %*% by)
  }
  fixed$covariance <- carried(found, scalings$back)
  fixed$modelled <- carried(model)
  fixed$wobbles <- lapply(wobbles, carried)
  if (!is.null(fixed$with_spread)) {
    own <- seq_len(nrow(model))
    fixed$with_spread[own, own] <- fixed$covariance
  }
  fixed$scatters <- lapply(unname(sides), function(side) {
    list(
      covariance = side$expected + side$weight * side$excess +
        side$crossed * side$with_intercept,
      expected = side$expected,
      size = 2 * max(side$weight, side$crossed)^2 / side$df
    )
  })
  fixed
}

# A unit says nothing of a slope in which its curvature is below this.
least_curvature <- function(side) {
  1e-4 * mean(apply(side$curvature, 3, diag)[side$slope])
}

#' What one side's units add to the error of the fixed effects
#'
#' @param side One element of `unit_scores()`.
#' @return List: what each unit's `own` slopes add, by row; the sum of their
#'   squares that the model `expected`, the part of it that is `noise`, and the
#'   `excess` over it; the `weight` that the excess deserves; and whether the
#'   slopes are `crossed` with the intercepts, by `cross`.
#' @noRd
unit_scatter <- function(side) {
  slope <- side$slope
  n <- length(side$units)
  p <- dim(side$moves)[[1]]
  least <- least_curvature(side)
  own <- intercepts <- matrix(0, n, p)
  expected <- modelled <- cross <- intercept <- matrix(0, p, p)
  for (u in seq_len(n)) {
    h <- matrix(side$curvature[, , u], length(slope))
    moves <- matrix(side$moves[, , u], p)
    by_slope <- moves[, slope, drop = FALSE]
    by_score <- by_slope %*% pseudo_power(h[slope, slope], -1, least)
    own[u, ] <- by_score %*% side$score[slope, u]
    expected <- expected + tcrossprod(by_score, by_slope)
    modelled <- modelled + by_slope %*% (side$variance[slope] * t(by_slope))
    if (slope[[1]] || h[1, 1] < least) next
    intercepts[u, ] <- moves[, 1] * side$score[1, u] / h[1, 1]
    intercept <- intercept + tcrossprod(moves[, 1]) / h[1, 1]
    cross <- cross - by_score %*% h[slope, 1] %*% t(moves[, 1]) / h[1, 1]
  }
  # Each unit was measured from the others, which adds their mean's error.
  share <- side$df / n
  cross <- share * (cross + crossprod(own, intercepts))
  several <- sum(slope) > 1
  list(
    own = own, expected = share * expected, noise = share * expected - modelled,
    excess = share * (crossprod(own) - expected), cross = cross + t(cross),
    with_intercept = share * intercept + cross + t(cross), df = side$df,
    weight = several * scatter_weight(side), crossed = is_crossed(side),
    several = several, spent = any(side$spent), within = side$within
  )
}

# Slopes that scatter no more than error would make them have no covariance to
# find, and to look for one would only cost degrees of freedom. The weight is
# that of James and Stein, taken twice so that a clear scatter counts in full.
scatter_weight <- function(side) {
  slope <- side$slope
  n <- length(side$units)
  h <- matrix(side$curvature[slope, slope, ], sum(slope))
  total <- matrix(rowSums(matrix(h, sum(slope)^2)), sum(slope))
  root <- pseudo_power(
    total - h %*% (rep(side$variance[slope], n) * t(h)), -0.5
  )
  scatter <- tcrossprod(root %*% side$score[slope, ])
  signal <- sum((scatter - diag(sum(slope)))^2)
  1 - min(sum(slope) * (sum(slope) + 1) / side$df / signal, 1)^2
}

# Do the slopes clearly go with the intercepts? A score test, by the model.
is_crossed <- function(side) {
  slope <- side$slope
  if (slope[[1]]) {
    return(FALSE)
  }
  by_unit <- function(x) matrix(x, sum(slope))
  with <- by_unit(side$curvature[slope, 1, ])
  score <- by_unit(side$score[slope, ]) %*% side$score[1, ] - rowSums(with)
  own <- matrix(side$curvature[slope, slope, ], sum(slope)^2)
  information <- tcrossprod(with) + by_unit(own %*% side$curvature[1, 1, ])
  sum(score * pseudo_power(information, -1) %*% score) > clear_gain(sum(slope))
}

#' The model's covariance, with what the sides' scatter adds to it
#' @param model Matrix: the model's covariance.
#' @param sides List of `unit_scatter()`s.
#' @noRd
with_excess <- function(model, sides) {
  slopes <- crosses <- list()
  noise <- model
  for (name in names(sides)) {
    side <- sides[[name]]
    slopes[[name]] <- side$weight * (side$excess - added_within(slopes, side))
    crosses[[name]] <- side$crossed * (side$cross - added_within(crosses, side))
    noise <- noise - side$expected + side$noise
  }
  # No contrast is much surer than error alone would leave it, unless slopes
  # are a part of that error.
  least <- noise * if (any(vapply(sides, `[[`, TRUE, "spent"))) 0.05 else 0.5
  root <- chol(model)
  inverse <- solve(root)
  above <- Reduce(`+`, c(slopes, crosses), model - least)
  above <- pseudo_power(crossprod(inverse, above %*% inverse), 1)
  least + crossprod(root, above %*% root)
}

#' Scalings of each term's columns
#' @param found Matrix from `with_excess()`.
#' @param terms List of each term's rows, the intercept first.
#' @inheritParams with_excess
#' @return List of matrices. One takes what was `found` in each term `back` to
#'   the model's estimate, and the other takes that `up` where it is too low.
#' @noRd
term_scalings <- function(model, found, terms) {
  back <- up <- diag(nrow(model))
  for (own in terms) {
    root <- pseudo_power(model[own, own], 0.5)
    ratio <- solve(root, t(solve(root, found[own, own])))
    by <- function(x, power) root %*% pseudo_power(x, power) %*% solve(root)
    same <- diag(length(own))
    if (length(own) > most_correlated) {
      back[own, own] <- same / sqrt(mean(diag(ratio)))
      next
    }
    back[own, own] <- by(ratio, -0.5)
    if (length(terms) > 2) {
      up[own, own] <- by(same + pseudo_power(ratio - same, 1), 0.5)
    }
  }
  list(back = back, up = up)
}

#' What the units' scatter adds to the variance of a contrast's variance
#' @param contrast Double vector over the neutral columns, the intercept first.
#' @param fixed List from `fixed_effects()`.
#' @param rise Number: its variance over the model's, if that is above 1.
#' @noRd
scatter_wobble <- function(contrast, fixed, rise) {
  if (is.null(fixed$scatters)) {
    return(0)
  }
  square <- tcrossprod(contrast)
  terms <- split(seq_along(contrast), fixed$term)
  shared <- lengths(terms) > most_correlated
  # Between small terms the scatter gives only correlations. So what a term's
  # own scatter would add is taken out again, as far as it bears on the whole.
  with_whole <- fixed$covariance %*% contrast
  for (own in terms[!shared]) {
    part <- solve(fixed$covariance[own, own], with_whole[own]) %*%
      t(contrast[own])
    square[own, own] <- square[own, own] - (part + t(part)) / 2
  }
  sum(vapply(fixed$scatters, function(scatter) {
    product <- square %*% scatter$covariance
    # The model has counted the doubt about a variance that columns share.
    counted <- vapply(terms[shared], function(own) {
      sum(square[own, own] * scatter$expected[own, own])^2 / length(own)
    }, double(1))
    scatter$size * max(sum(product * t(product)) - rise^2 * sum(counted), 0)
  }, double(1)))
}
