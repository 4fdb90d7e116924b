# Held-out error of both rating models on real data, with default settings:
# JUDGR_REAL_DATA=<folder> Rscript bench/accuracy-ratings.R
source("bench/timing.R")
library(judgr)

# How many of each person's first trials to train on, and to use in all.
splits <- list(
  prices_furl = c(150, Inf), lines_rouder = c(48, 240),
  duration_qu = c(60, Inf), pain_woo = c(33, Inf),
  faces_feed_attractiveness = c(75, Inf)
)

held_out <- function(name, model, ...) {
  data <- read_real("ratings", paste0(name, ".csv"))
  place <- stats::ave(data$trial, data$participant, FUN = rank)
  data <- data[place <= splits[[name]][[2]], ]
  fit <- suppressMessages(model(data, ...))
  result <- i3_validate(fit, train = splits[[name]][[1]])
  data.frame(
    data = name, h = result$h[[1]], n = result$n[[1]],
    total = sprintf(
      "%.1f [%.1f, %.1f]",
      result$reduction[[1]], result$lower[[1]], result$upper[[1]]
    ),
    as.list(stats::setNames(round(result$reduction, 1), result$part)[-1])
  )
}

show <- function(title, ...) {
  cat("\n", title, ": % less squared error than plain means\n", sep = "")
  print(do.call(rbind, lapply(names(splits), held_out, ...)), row.names = FALSE)
}

options(width = 100)
show("i3_fit()", i3_fit)
show("i3_mixed()", i3_mixed)
show("i3_mixed(), individual", i3_mixed, susceptibility = "individual")
