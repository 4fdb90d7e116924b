# Effective draws of the median item's position per CPU second, for the whole
# call, beside BayesMallows at its best leap size: Rscript bench/speed-orderings.R
source("bench/timing.R")
library(judgr)

# `positions` is an array of draws by chains by items. What never moves has no
# effective sample size; if the chains are stuck, it counts for one draw each.
median_ess <- function(positions) {
  ess <- apply(positions, 3, posterior::ess_bulk)
  stats::median(ess, na.rm = TRUE)
}

own_rate <- function(data, ability) {
  fit <- NULL
  ess <- NULL
  seconds <- cpu_seconds(fit <- mallows_fit(data, ability = ability), times = 5)
  for (again in 1:5) {
    draws <- as_draws(mallows_fit(data, ability = ability), abilities = FALSE)
    ess <- c(ess, median_ess(posterior::subset_draws(draws, "position")))
  }
  c(seconds = seconds, rate = stats::median(ess) / seconds)
}

# One long chain, whose warm-up is a tenth, flatters the peer more than four.
peer_rate <- function(leap, data, steps) {
  n <- max(data$position)
  ranks <- unname(tapply(data$position, data[c("participant", "item")], sum))
  seconds <- system.time(fit <- BayesMallows::compute_mallows(
    BayesMallows::setup_rank_data(ranks),
    model_options = BayesMallows::set_model_options(metric = "kendall"),
    compute_options = BayesMallows::set_compute_options(
      nmc = steps, leap_size = leap, rho_thinning = n, alpha_jump = 10
    )
  ))
  positions <- tapply(fit$rho$value, fit$rho[c("iteration", "chain", "item")], sum)
  kept <- positions[-seq_len(nrow(positions) / 10), , , drop = FALSE]
  median_ess(kept) / sum(seconds[1:2])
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
  compare(10, 28, 0.3, leaps = 1:4, steps = 1e5),
  compare(50, 200, 0.05, leaps = c(1, 3, 5, 10), steps = 5e4)
), row.names = FALSE)
