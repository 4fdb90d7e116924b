# How well the rating models recover a simulated truth:
# Rscript bench/recovery-ratings.R
source("bench/lagged-lmer.R")
library(judgr)

error <- function(values, data) mean((values - data$truth)^2)
plain <- function(data) stats::ave(data$rating, data$participant, data$stimulus)
by_trial <- function(values, data) {
  key <- function(x) paste(x$participant, x$stimulus)
  values[match(key(data), key(values)), ]
}
fit_error <- function(fit, data) {
  error(by_trial(impressions(fit), data)$impression, data)
}

# The mean over `times` studies of the numbers that `study` returns.
average <- function(title, times, study) {
  set.seed(1)
  runs <- replicate(times, suppressMessages(suppressWarnings(
    study(),
    classes = "judgr_warning"
  )))
  cat("\n", title, " (", times, " studies)\n", sep = "")
  print(round(rbind(
    mean = rowMeans(runs), se = apply(runs, 1, stats::sd) / sqrt(times)
  ), 3))
}

average("Squared error, 60 x 30 x 2", 100, function() {
  data <- i3_simulate(30, 2, 60)
  fit <- i3_mixed(data)
  values <- by_trial(impressions(fit), data)
  c(
    means = error(plain(data), data), i3_fit = fit_error(i3_fit(data), data),
    pooling = fit_error(i3_mixed(data, h = 0), data),
    lmer = error(lmer_impressions(data, 2), data),
    i3_mixed = error(values$impression, data),
    covered = mean(values$lower < data$truth & data$truth < values$upper)
  )
})

average("Lag-1 weights, truly -0.25 and 0.35", 400, function() {
  fit <- i3_mixed(i3_simulate(30, 2, 60), h = 0:4)
  terms <- c("impression_lag1", "rating_lag1")
  ends <- confint(fit, terms)
  truth <- c(-0.25, 0.35)
  c(coef(fit)[terms], covered = unname(ends[, 1] < truth & truth < ends[, 2]))
})

average("No effect, 60 x 30 x 2", 2000, function() {
  data <- i3_simulate(30, 2, 60, w = 0, g = 0)
  fit <- i3_fit(data)
  c(
    means = error(plain(data), data), i3_fit = fit_error(fit, data),
    i3_found = glance(fit)$h > 0,
    mixed_found = anova(i3_mixed(data))[["Pr(>Chisq)"]][[2]] < 0.05
  )
})

average("One rating and a pool of 60, or two ratings", 100, function() {
  data <- i3_simulate(30, 2, 100)
  pool <- data[data$participant <= 60, ]
  twice <- data[data$participant > 60, ]
  once <- twice[twice$pass == 1, ]
  cleaned <- function(fit) {
    error(by_trial(decontaminate(fit, once), once)$impression, once)
  }
  c(
    one_rating = error(once$rating, once), i3_fit = cleaned(i3_fit(pool)),
    pooling = cleaned(i3_mixed(pool, h = 0)),
    i3_mixed = cleaned(i3_mixed(pool)), mean_of_two = error(plain(twice), twice)
  )
})

average("Individual susceptibility, 20 x 6 x 40, SD 0.35", 200, function() {
  data <- i3_simulate(20, 6, 40, sd_susceptibility = 0.35)
  fit <- i3_mixed(data, h = 2, susceptibility = "individual")
  ends <- confint(fit, "rating_lag1")
  c(
    over_shared = fit_error(fit, data) / fit_error(i3_mixed(data, h = 2), data),
    coef(fit)["rating_lag1"], covered = ends[[1]] < 0.35 && 0.35 < ends[[2]]
  )
})
