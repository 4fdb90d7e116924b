#' An F test that holds however people, and any tasks, vary
#'
#' The variance is a sandwich over people, with each one's leverage allowed for,
#' and the degrees of freedom are Satterthwaite's. For two groups that is
#' Welch's statistic, and within people the paired t test. Tasks add what they
#' vary by beyond single orderings.
#'
#' @param y Matrix with a column for each draw of the outcome. What the draws
#'   differ by is added to the variance, by Rubin's rule.
#' @param x,others Matrices: the columns to test, and those to allow for.
#' @param person Integer vector from 1, over rows.
#' @param task The same, or `NULL` if tasks are not a sample.
#' @param spent Number of degrees of freedom that `y` has already lost.
#' @return List: the `test`, as `no_test()`; and whether it was `over_tasks`.
#' @noRd
robust_f <- function(y, x, others, person, task, spent) {
  x <- beyond(x, others)
  model <- cbind(basis(others), x)
  q <- ncol(x)
  df <- nrow(x) - ncol(model) - spent
  if (q == 0 || df < 1) {
    return(list(test = no_test()))
  }
  left <- y - model %*% crossprod(model, y)
  usual <- sum(left^2) / ncol(y) / df
  over <- function(unit) sandwich(x, left, model, unit, usual)
  parts <- list(over(person))
  variance <- parts[[1]]$variance
  tasks <- if (length(unique(task)) > 1) over(task)
  over_tasks <- !is.null(tasks) && !tasks$fitted_exactly
  if (over_tasks) {
    rows <- over(seq_len(nrow(y)))
    more <- eigen(tasks$variance - rows$variance, symmetric = TRUE)
    variance <- variance +
      more$vectors %*% (pmax(more$values, 0) * t(more$vectors))
    parts <- c(parts, list(tasks))
  }
  variance <- variance + diag(1e-14, q)
  # Hotelling's distribution, with the mean and variance of this sandwich.
  size <- q * (q + 1) / sum(vapply(parts, function(part) {
    part$spread * (sum(diag(part$variance)) + 1e-14 * q)^2
  }, double(1))) * sum(diag(variance))^2
  size <- min(size, q * (q + 1) / parts[[1]]$spread)
  den_df <- max(size - q + 1, 1)
  effects <- crossprod(x, y)
  effect <- rowMeans(effects)
  variance <- variance + tcrossprod(effects - effect) / ncol(y)
  f <- sum(effect * solve(variance, effect)) / q * den_df / (den_df + q - 1)
  list(
    test = tibble::tibble(
      statistic = f, p.value = stats::pf(f, q, den_df, lower.tail = FALSE),
      # Kelley's epsilon squared.
      effect = max(sum(effect^2) - q * usual, 0) /
        (sum(effect^2) + df * usual + 1e-12),
      df = as.double(q), den.df = den_df
    ),
    over_tasks = over_tasks
  )
}

#' The variance of some effects, from how some units' shares of them differ
#' @param x Matrix with orthonormal columns, as is `model`, which holds them.
#' @param left Matrix of residuals by draws, whose variance is `usual`.
#' @param unit Integer vector from 1.
#' @return List: the `variance`; its `spread`, the summed variances of its
#'   elements if errors were alike and of variance 1; and whether any unit was
#'   `fitted_exactly`, and so was taken to vary as usual.
#' @noRd
sandwich <- function(x, left, model, unit, usual) {
  columns <- asplit(x, 2)
  squared <- function(with) {
    Reduce(`+`, lapply(columns, function(column) {
      rowSums(rowsum(with * c(column), unit)^2)
    }))
  }
  weight <- drop(rowsum(rowSums(x^2), unit))
  leverage <- squared(model) / pmax(weight, 1e-12)
  exact <- leverage > 0.99
  kept <- ifelse(exact, 1, 1 - leverage)
  shares <- do.call(cbind, lapply(columns, function(column) {
    c(rowsum(left * c(column), unit) / sqrt(kept))
  }))
  list(
    variance = crossprod(shares) / ncol(left) +
      usual * crossprod(x * exact[unit]),
    spread = sum((weight^2 + squared(x)) / kept), fitted_exactly = any(exact)
  )
}
