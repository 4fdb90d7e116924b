# Effective draws of the median item's position per CPU second, for the whole
# call, beside BayesMallows at its best leap size:
# Rscript bench/speed-orderings.R (about three minutes, nearly all the peer's)
source("bench/timing.R")
library(judgr)

# `positions` is an array of draws by chains by items. An item that never moves
# has no effective sample size, and is left out.
median_ess <- function(positions) {
  stats::median(apply(positions, 3, posterior::ess_bulk), na.rm = TRUE)
}

own_rate <- function(data, ability) {
  # The first call of a session also loads packages.
  mallows_fit(data, ability = ability)
  runs <- replicate(20, {
    time <- system.time(fit <- mallows_fit(data, ability = ability))
    draws <- posterior::subset_draws(as_draws(fit, FALSE), "position")
    c(seconds = sum(time[1:2]), ess = median_ess(draws))
  })
  total <- rowSums(runs)
  c(
    seconds = total[["seconds"]] / 20,
    rate = total[["ess"]] / total[["seconds"]]
  )
}

# The peer gets every advantage: one long chain, started at the true values so
# that nothing is lost to warm-up, and few updates of its scale.
peer_rate <- function(leap, data, steps) {
  n <- max(data$position)
  ranks <- unname(tapply(data$position, data[c("participant", "truth")], sum))
  time <- system.time(fit <- BayesMallows::compute_mallows(
    BayesMallows::setup_rank_data(ranks),
    model_options = BayesMallows::set_model_options(metric = "kendall"),
    compute_options = BayesMallows::set_compute_options(
      nmc = steps, leap_size = leap, rho_thinning = n / 2, alpha_jump = 20
    ),
    initial_values = BayesMallows::set_initial_values(
      rho_init = seq_len(n), alpha_init = n * data$theta[[1]]
    )
  ))
  draws <- fit$rho
  positions <- tapply(draws$value, draws[c("iteration", "chain", "item")], sum)
  median_ess(positions) / sum(time[1:2])
}

compare <- function(items, people, theta, leaps, steps) {
  set.seed(1)
  data <- mallows_simulate(items, people, theta)
  peer <- vapply(leaps, peer_rate, numeric(1), data, steps)
  own <- sapply(c("individual", "shared"), own_rate, data = data)
  data.frame(
    items, people,
    ability = colnames(own), seconds = signif(own["seconds", ], 2),
    draws_per_second = signif(own["rate", ], 2),
    peer = signif(max(peer), 2), leap = leaps[which.max(peer)],
    ratio = signif(own["rate", ] / max(peer), 2)
  )
}

print(rbind(
  compare(10, 28, 0.3, leaps = 1:4, steps = 5e4),
  compare(50, 200, 0.05, leaps = c(3, 6, 10), steps = 1e4)
), row.names = FALSE)
