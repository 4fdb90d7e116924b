# A model can afford few of the covariances among slopes. So the covariance of
# the effects is corrected by how the units' own slopes really scatter. What the
# model does estimate is kept: the whole of a term with up to `most_correlated`
# columns, and the mean variance of any other.

#' Correct the doubt about the fixed effects by the units' scatter
#'
#' @param fixed List from `fixed_uncertainty()`, on the latent scale.
#' @param units List from `unit_scores()`.
#' @param coding List from `new_coding()`.
#' @return `fixed`, with the corrected `covariance`; the `scatters` that add to
#'   the doubt about it; and for each term, `NULL` or the `shapes` that its test
#'   uses. The last two are in the neutral columns.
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
  fixed$covariance <- frame %*% corrected(model, sides, terms) %*% t(frame)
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
#' @param terms List of each term's rows, the intercept first.
#' @noRd
corrected <- function(model, sides, terms) {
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
  found <- least + crossprod(root, above %*% root)
  back <- diag(nrow(model))
  for (own in terms) {
    root <- pseudo_power(model[own, own], 0.5)
    ratio <- solve(root, t(solve(root, found[own, own])))
    back[own, own] <- if (length(own) > most_correlated) {
      diag(length(own)) / sqrt(mean(diag(ratio)))
    } else {
      root %*% pseudo_power(ratio, -0.5) %*% solve(root)
    }
  }
  back %*% found %*% t(back)
}

#' What the units' scatter adds to the variance of a contrast's variance
#' @param contrast Double vector over the neutral columns, the intercept first.
#' @param fixed List from `fixed_effects()`.
#' @noRd
scatter_wobble <- function(contrast, fixed) {
  if (is.null(fixed$scatters)) {
    return(0)
  }
  square <- tcrossprod(contrast)
  terms <- split(seq_along(contrast), fixed$term)
  shared <- lengths(terms) > most_correlated
  for (own in terms[!shared]) square[own, own] <- 0
  sum(vapply(fixed$scatters, function(scatter) {
    product <- square %*% scatter$covariance
    # The model has counted the doubt about a variance that columns share.
    counted <- vapply(terms[shared], function(own) {
      sum(square[own, own] * scatter$expected[own, own])^2 / length(own)
    }, double(1))
    scatter$size * max(sum(product * t(product)) - sum(counted), 0)
  }, double(1)))
}
