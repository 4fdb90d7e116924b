# A test of many contrasts at once inverts their covariance, and so is fooled by
# any direction in which the units happen to scatter little. Here each
# direction's scatter is therefore measured on units that had no part in finding
# it.

#' The covariance with which a term of many columns is tested
#'
#' @param wobbles List of matrices, from `fixed_uncertainty()`.
#' @param own Integer vector: the term's rows.
#' @inheritParams with_excess
#' @return List: its `covariance` and `wobbles`, and whether most of it was
#'   `measured` from some side's scatter.
#' @noRd
term_shape <- function(model, wobbles, sides, own) {
  block <- function(x) x[own, own]
  size <- function(x) mean(diag(solve(block(model), x)))
  # The doubt about the term's mean variance that the sides do not account for.
  left <- sum(vapply(lapply(wobbles, block), size, double(1))^2)
  added <- found <- list()
  measured <- FALSE
  for (name in names(sides)) {
    side <- sides[[name]]
    within <- added_within(added, side)
    expected <- block(side$expected) + within
    # A side with no slopes for the term has next to no part in it.
    part <- eigen(solve(block(model), expected), only.values = TRUE)$values
    if (!side$several || min(Re(part)) < 1e-3) next
    least <- mean(diag(solve(expected, block(side$noise) + within)))
    if (side$spent) least <- 0.05
    if (least > 0.999) {
      shape <- unbounded_shape(expected, block(side$excess) - within, side$df)
    } else {
      shape <- side_shape(side, own, expected, least)
      measured <- measured || side$weight * size(expected) > 0.5
      left <- left - 2 * size(expected)^2 / (side$df * length(own))
    }
    added[[name]] <- shape$covariance - expected
    found <- c(found, shape$wobbles)
  }
  if (length(added) == 0) {
    return(list(covariance = block(model), wobbles = lapply(wobbles, block)))
  }
  covariance <- Reduce(`+`, added, block(model))
  # Spread leaves doubt about how directions differ, unless that was measured.
  carry <- pseudo_power(covariance, 0.5) %*% pseudo_power(block(model), -0.5)
  uneven <- lapply(lapply(wobbles[!measured], block), function(wobble) {
    carry %*% (wobble - size(wobble) * block(model)) %*% t(carry)
  })
  list(
    covariance = covariance, measured = measured,
    wobbles = c(found, uneven, list(sqrt(max(left, 0)) * covariance))
  )
}

#' The `covariance` of one side's part in a term, and its `wobbles`
#' @param side List from `unit_scatter()`.
#' @param expected Matrix: the model's covariance.
#' @param least Number: the share of that which error alone would give.
#' @inheritParams term_shape
#' @noRd
side_shape <- function(side, own, expected, least) {
  root <- pseudo_power(expected, 0.5)
  found <- cross_validated_spectrum(side$own[, own] %*% solve(root), least)
  sizes <- 1 + side$weight * (found$sizes - 1)
  along <- function(sizes) {
    root %*% found$vectors %*% (sizes * t(found$vectors)) %*% root
  }
  # Each step is a variance of its own, unless it is at its bound.
  steps <- lapply(unique(found$step[found$sizes > least]), `==`, found$step)
  steps <- lapply(steps, function(same) side$weight * same / sqrt(sum(same)))
  shared <- sqrt((1 - side$weight^2) / length(sizes))
  # Each direction after the first costs a degree of freedom, as in Hotelling's.
  spent <- side$weight * (sum(found$sizes > least) - 1)
  df <- max(side$df - spent, side$df / 2)
  list(
    covariance = along(sizes),
    wobbles = lapply(c(steps, shared), function(share) {
      along(share * sizes) * sqrt(2 / df)
    })
  )
}

#' The same, for a side whose slopes have a variance of zero
#'
#' A variance that may err only upward makes a test cautious. So here, as in the
#' analysis of variance, units may scatter less than error would make them.
#'
#' @param excess Matrix: their scatter less what is `expected`.
#' @param df Number: the side's degrees of freedom.
#' @inheritParams side_shape
#' @noRd
unbounded_shape <- function(expected, excess, df) {
  share <- 1 + mean(diag(solve(expected, excess)))
  covariance <- min(max(share, 0.5), 1) * expected
  list(
    covariance = covariance,
    wobbles = list(covariance * sqrt(2 / (df * nrow(expected))))
  )
}

#' The principal directions of some rows, and their variance along each
#'
#' @param x Matrix.
#' @param least Number: no size is smaller. Their mean is 1.
#' @return List: the `vectors`, by column; their `sizes`, which never rise; and
#'   the `step` of equal sizes that each is in.
#' @noRd
cross_validated_spectrum <- function(x, least) {
  total <- crossprod(x)
  directions <- function(square) eigen(square, symmetric = TRUE)$vectors
  folds <- split(seq_len(nrow(x)), seq_len(nrow(x)) %% 200)
  sizes <- Reduce(`+`, lapply(folds, function(rows) {
    held <- x[rows, , drop = FALSE]
    colSums((held %*% directions(total - crossprod(held)))^2)
  }))
  sizes <- -stats::isoreg(-sizes / mean(sizes))$yf
  above <- pmax(sizes - least, 0)
  sizes <- least + (1 - least) * above / mean(above)
  list(
    vectors = directions(total), sizes = sizes,
    step = cumsum(differs(round(sizes, 9)))
  )
}

# The sum of what was `added` for the sides that are nested in one.
added_within <- function(added, side) {
  Reduce(`+`, added[intersect(names(added), side$within)], 0)
}
