# Codings of a formula that no choice of the user's bears on.

#' The means of the covariates that the model is the same around
#'
#' A year, its square and their products with a factor are all but one column,
#' and a test of the year is about the year 0. From their means they are not.
#'
#' @param known Data frame from `formula_values()`.
#' @param frame,users Its model frame and model matrix.
#' @param frame_at Function from origins to a model frame.
#' @return Named double vector.
#' @noRd
find_origins <- function(known, frame, users, frame_at) {
  variables <- as.list(attr(attr(frame, "terms"), "variables"))[-1]
  sorted <- lapply(variables[vapply(frame, is_category, logical(1))], all.vars)
  numbers <- known[setdiff(names(known), unlist(sorted))]
  numbers <- Filter(function(x) !is_category(x) && is.null(dim(x)), numbers)
  means <- vapply(numbers, function(x) mean(as.double(x)), double(1))
  same_model <- function(name) {
    frame <- frame_at(means[name])
    x <- stats::model.matrix(attr(frame, "terms"), frame)
    left <- qr.resid(qr(x, tol = 1e-13), users)
    all(colSums(left^2) < 1e-22 * colSums(users^2))
  }
  # A log, say, has no value below the mean.
  means[vapply(names(means), function(name) {
    isTRUE(tryCatch(same_model(name), condition = function(cause) FALSE))
  }, logical(1))]
}

from_origins <- function(known, origins) {
  for (name in names(origins)) {
    known[[name]] <- as.double(known[[name]]) - origins[[name]]
  }
  known
}

#' The same model, coded so that no choice of the user's matters
#'
#' Factors get orthogonal contrasts, and covariates are centred. Each term is
#' then an average over the others, which is what a test of it means, and what
#' its slopes should vary around.
#'
#' @param frame Model frame.
#' @param columns Matrix: its model matrix, standardised, without the intercept.
#' @return List: the `basis` that takes `columns` to the neutral ones; the
#'   `term` of each of those; and the `unit` that it was divided by.
#' @noRd
neutral_basis <- function(frame, columns) {
  categories <- vapply(frame, is_category, logical(1))
  contrasts <- lapply(frame[categories], function(x) {
    x <- as.factor(x)
    codes <- stats::contr.helmert(nlevels(x))
    # The user may have kept only some contrasts, such as a linear trend.
    own <- scale(as.matrix(stats::contrasts(x)), scale = FALSE)
    if (ncol(own) < ncol(codes)) codes <- own %*% solve(chol(crossprod(own)))
    # Two levels are then one unit apart.
    sweep(codes, 2, sqrt(2 * colSums(codes^2)), "/")
  })
  neutral <- function(frame, codes = contrasts) {
    z <- stats::model.matrix(attr(frame, "terms"), frame, codes)
    term <- attr(z, "assign")[-1]
    z <- scale(z[, -1, drop = FALSE], scale = FALSE)
    size <- sqrt(stats::ave(colMeans(z^2), term))
    z <- sweep(z, 2, size, "/")
    basis <- qr.coef(qr(columns), z)
    if (max(abs(columns %*% basis - z)) < 1e-6) {
      list(basis = unname(basis), term = term, unit = unname(size))
    }
  }
  centred <- frame
  centred[!categories] <- lapply(frame[!categories], function(x) {
    x <- scale(unclass(x), scale = FALSE)
    if (ncol(x) > 1) qr.Q(qr(x)) else x
  })
  # Centring changes the model if an interaction lacks one of its main effects.
  neutral(centred) %||% neutral(frame) %||% neutral(frame, NULL)
}

# The matrix that takes an intercept and a coding's columns to the neutral ones.
neutral_frame <- function(coding) {
  frame <- diag(1 + length(coding$term))
  frame[-1, -1] <- coding$basis %||% double()
  frame
}
