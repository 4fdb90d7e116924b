# The mixed model written out as one multivariate normal, straight from its
# equation. `data` is sorted by participant and trial.
dense_mixed <- function(data, mean, w, g, sd, run = NULL, susceptibility = 1) {
  n <- nrow(data)
  person <- factor(data$participant)
  cell <- interaction(data$stimulus, person, drop = TRUE)
  stretch <- paste(person, run)
  factors <- rep_len(susceptibility, nlevels(person))[person]
  lagged <- function(weights) {
    out <- matrix(0, n, n)
    for (k in seq_along(weights)) {
      t <- which(seq_len(n) > k)
      t <- t[stretch[t] == stretch[t - k]]
      out[cbind(t, t - k)] <- weights[[k]] * factors[t]
    }
    out
  }
  rated <- !is.na(data$rating)
  mean_by <- function(by) {
    stats::ave(data$rating, by, FUN = function(x) base::mean(x, na.rm = TRUE))
  }
  rating <- ifelse(rated, data$rating, mean_by(cell))
  rating <- ifelse(is.na(rating), mean_by(person), rating)

  same <- function(x) outer(x, x, "==")
  of_u <- sd[["stimulus"]]^2 * same(data$stimulus) +
    sd[["taste"]]^2 * same(cell)
  of_level <- sd[["level"]]^2 * same(person)
  on_u <- (diag(n) + lagged(w))[rated, ]
  on_level <- (diag(n) - lagged(g))[rated, ]
  y <- drop(on_level %*% (rating - mean))
  covariance <- on_u %*% of_u %*% t(on_u) +
    on_level %*% of_level %*% t(on_level) + diag(sd[["error"]]^2, sum(rated))
  with_y <- of_u %*% t(on_u) + of_level %*% t(on_level)
  precision <- solve(covariance)
  list(
    log_lik = -0.5 * (sum(rated) * log(2 * pi) +
      determinant(covariance)$modulus[[1]] + sum(y * (precision %*% y))),
    impression = mean + drop(with_y %*% precision %*% y),
    variance = diag(of_u + of_level) - rowSums((with_y %*% precision) * with_y)
  )
}

# dense_mixed() at a fit's estimates, or with some of them replaced.
dense_at <- function(fit, data, ..., coefficients = coef(fit)) {
  lags <- seq_len(fit$h)
  arguments <- list(
    mean = coefficients[[1]], w = coefficients[2 + lags],
    g = coefficients[2 + fit$h + lags], sd = fit$sd
  )
  do.call(dense_mixed, c(list(data), utils::modifyList(arguments, list(...))))
}
