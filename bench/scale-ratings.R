# How the cost of the rating models grows: Rscript bench/scale-ratings.R
source("bench/timing.R")

# CPU seconds, and the most megabytes that R held beyond the data, in a new
# process. The C code allocates through R, so it is counted.
cost <- function(model, stimuli, passes, participants) {
  callr::r(function(model, size, cpu_seconds) {
    set.seed(1)
    data <- do.call(judgr::i3_simulate, as.list(size))
    fit <- getExportedValue("judgr", model)
    fit(judgr::sim_morality, h = 0:1)
    before <- sum(gc(reset = TRUE)[, 2])
    fit(data)
    peak <- sum(gc()[, 6])
    c(seconds = cpu_seconds(fit(data)), megabytes = peak - before)
  }, list(model, c(stimuli, passes, participants), cpu_seconds))
}

growth <- function(model, small, large) {
  small <- do.call(cost, c(model, as.list(small)))
  large <- do.call(cost, c(model, as.list(large)))
  signif(c(large, times = large / small), 3)
}

cat("Ten times the data, default settings\n")
print(rbind(
  "i3_fit, people" = growth("i3_fit", c(50, 4, 200), c(50, 4, 2000)),
  "i3_fit, stimuli" = growth("i3_fit", c(50, 4, 200), c(500, 4, 200)),
  "i3_mixed, people" = growth("i3_mixed", c(50, 4, 100), c(50, 4, 1000))
))

# Linux keeps the peak for the whole process: R, packages, data and fit.
file <- tempfile()
set.seed(1)
saveRDS(judgr::i3_simulate(50, 4, 5000), file, compress = FALSE)
cat("\nA tuned i3_fit on a million trials\n")
cat(callr::r(function(file) {
  time <- system.time(judgr::i3_fit(readRDS(file)))
  status <- readLines("/proc/self/status")
  c(sprintf("%.0f s", sum(time[1:2])), grep("VmHWM", status, value = TRUE))
}, list(file)), "\n")
