# The gain in elapsed time from a second worker, which needs two idle cores:
# Rscript bench/workers.R
library(judgr)

set.seed(1)
fit <- i3_fit(sim_movies)
crowd <- mallows_simulate(100, 500, 0.03)
work <- list(
  mallows_fit = function() mallows_fit(crowd, thin = 4),
  crowd_curve = function() {
    crowd_curve(sim_events, sim_events_truth, task = "task")
  },
  i3_placebo = function() i3_placebo(fit),
  i3_plan = function() i3_plan(times = 200)
)
elapsed <- function() {
  vapply(work, function(run) system.time(run())[["elapsed"]], double(1))
}

future::plan("sequential")
one <- elapsed()
future::plan("multisession", workers = 2)
invisible(i3_placebo(fit, times = 2))
two <- elapsed()
print(signif(cbind(one, two, faster = one / two), 3))
