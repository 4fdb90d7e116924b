# The gain in elapsed time from a second worker, which needs two idle cores:
# Rscript bench/workers.R
library(judgr)

fit <- i3_fit(sim_movies)
work <- list(
  i3_placebo = function() i3_placebo(fit),
  i3_plan = function() i3_plan(replications = 200)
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
