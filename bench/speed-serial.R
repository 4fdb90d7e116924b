# serial_dependence() beside the field's usual script:
# Rscript bench/speed-serial.R
source("bench/timing.R")
library(judgr)

# A curve for each person, and for 100 shuffles of their trials.
usual <- function(data) {
  wrap <- function(x) (x + 90) %% 180 - 90
  lapply(split(data, data$participant), function(own) {
    error <- wrap(own$rating - own$stimulus)[-1]
    distance <- wrap(-diff(own$stimulus))
    vapply(0:100, function(shuffle) {
      x <- if (shuffle > 0) sample(distance) else distance
      tryCatch(stats::coef(suppressWarnings(stats::nls(
        error ~ a * x / s * exp((1 - (x / s)^2) / 2),
        list(error = error, x = x), list(a = 1, s = 20), list(warnOnly = TRUE)
      )))[["a"]], error = function(cause) NA_real_)
    }, double(1))
  })
}

set.seed(1)
data <- serial_simulate(16, 1563)
times <- c(
  nls = cpu_seconds(usual(data), 1),
  stimulus = cpu_seconds(serial_dependence(data, period = 180), 1),
  both = cpu_seconds(serial_dependence(data, period = 180, from = "both"), 1)
)
line <- serial_simulate(16, 1563, period = NULL)
times[["both, on a line"]] <- cpu_seconds(
  serial_dependence(line, from = "both"), 1
)
larger <- serial_simulate(40, 6250)
times[["ten times the trials"]] <- cpu_seconds(
  serial_dependence(larger, period = 180), 1
)
print(round(cbind(seconds = times, to_nls = times / times[["nls"]]), 2))
