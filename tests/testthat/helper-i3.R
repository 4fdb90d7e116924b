# The paper's two steps, alternated with dense matrices until nothing moves.
# `data` is sorted by participant and trial.
literal_i3 <- function(data, h, ridge, run = NULL) {
  cell <- interaction(data$stimulus, data$participant, drop = TRUE)
  baseline <- as.vector(tapply(data$rating, cell, mean, na.rm = TRUE))
  rating <- ifelse(is.na(data$rating), baseline[cell], data$rating)
  depth <- sequence(rle(paste(data$participant, run))$lengths) - 1
  target <- which(depth >= h & !is.na(data$rating))
  lags <- function(x) sapply(seq_len(h), function(k) x[target - k])
  shows <- diag(length(baseline))[as.integer(cell), ]

  impression <- baseline
  for (round in 1:20000) {
    seen <- impression[cell]
    b <- stats::lm.fit(
      cbind(1, lags(seen), lags(rating)), (rating - seen)[target]
    )$coefficients
    x <- shows[target, ]
    for (k in seq_len(h)) x <- x + b[[1 + k]] * shows[target - k, ]
    y <- rating[target] - b[[1]] - lags(rating) %*% b[1 + h + seq_len(h)]
    before <- impression
    impression <- drop(solve(
      crossprod(x) + diag(ridge, ncol(x)), crossprod(x, y) + ridge * baseline
    ))
    if (max(abs(impression - before)) < 1e-10) break
  }
  list(
    impression = impression, coefficients = unname(c(b[[1]], 1, b[-1])),
    objective = sum((y - x %*% impression)^2) +
      ridge * sum((impression - baseline)^2)
  )
}
