# pairs_fit() beside BradleyTerry2, and as the comparisons grow:
# JUDGR_REAL_DATA=<folder> Rscript bench/speed-choices.R
source("bench/timing.R")
library(judgr)

probit <- function(data) {
  items <- sort(unique(c(data$left, data$right)))
  BradleyTerry2::BTm(
    +(data$chosen == data$left), factor(data$left, items),
    factor(data$right, items), family = stats::binomial("probit")
  )
}

set.seed(1)
dense <- choices_simulate(30, 40, 100)
scores <- item_scores(pairs_fit(dense, allow_for = "none"))
peer <- BradleyTerry2::BTabilities(probit(dense))[scores$item, 1]
cat("Correlation on dense data:", stats::cor(scores$score, peer), "\n")

data <- read_real("choices", "pairs_readinglevel.csv")
times <- c(
  BradleyTerry2 = cpu_seconds(suppressWarnings(probit(data)), 1),
  judgr = cpu_seconds(pairs_fit(data), 1),
  plain = cpu_seconds(pairs_fit(data, allow_for = "none"), 1)
)
print(round(cbind(seconds = times, faster = times[[1]] / times), 2))

items <- c(2000, 1e4, 5e4)
times <- vapply(items, function(n) {
  data <- choices_simulate(n, n / 5, 100, sd_discrimination = 0.3)
  cpu_seconds(pairs_fit(data), 1)
}, double(1))
print(round(cbind(
  items, comparisons = 20 * items, seconds = times,
  per_comparison = times / items / (times[[1]] / items[[1]])
), 2))
