# The usual way to allow for earlier trials, which the benchmarks compare with.

# Adds the columns lag1, lag2, ...: earlier ratings less the participant's mean,
# and zero before the first trial. `data` is sorted by participant and trial.
add_lags <- function(data, h) {
  centred <- data$rating - stats::ave(data$rating, data$participant)
  for (k in seq_len(h)) {
    data[[paste0("lag", k)]] <- stats::ave(
      centred, data$participant,
      FUN = function(x) c(double(k), x)[seq_along(x)]
    )
  }
  data
}

lagged_lmer <- function(data, h) {
  terms <- c(
    paste0("lag", seq_len(h)),
    "(1 | participant)", "(1 | stimulus)", "(1 | participant:stimulus)"
  )
  lme4::lmer(stats::reformulate(terms, "rating"), data, REML = FALSE)
}

# Each trial's impression under that model: its prediction with no context.
lmer_impressions <- function(data, h) {
  model <- lagged_lmer(add_lags(data, h), h)
  data[paste0("lag", seq_len(h))] <- 0
  stats::predict(model, data)
}
