# How well the rating models recover a simulated truth:
# Rscript bench/recovery-ratings.R [pattern] [share]
source("bench/timing.R")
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

average("No effect, 60 x 30 x 2", 500, function() {
  data <- i3_simulate(30, 2, 60, w = 0, g = 0)
  fit <- i3_fit(data)
  c(
    means = error(plain(data), data), i3_fit = fit_error(fit, data),
    i3_found = glance(fit)$h > 0
  )
})

terms <- list(
  "drift, strong" = list(sd_drift = 1.2, drift_trials = 15),
  drift = list(sd_drift = 0.7),
  "drift, as a random walk" = list(),
  runs = list(run = "pass", sd_runs = 0.7), scale = list(sd_scale = 0.4),
  noise = list(sd_noise = 0.4), shared_taste = list(sd_shared_taste = c(1, 0.7))
)
for (name in names(terms)) {
  average(paste("Coverage, 30 x 30 x 2:", name), 60, function() {
    data <- do.call(i3_simulate, c(list(30, 2, 30), terms[[name]]))
    if (grepl("walk", name)) data$rating <- data$rating + random_walk(data, 0.1)
    fit <- i3_mixed(data, run = !!terms[[name]]$run, h = 0:3)
    values <- by_trial(impressions(fit), data)
    c(
      kept = grepl(sub(",.*", "", name), glance(fit)$allow_for),
      covered = mean(values$lower < data$truth & data$truth < values$upper),
      error = error(values$impression, data),
      anchor_start = fit_error(update(fit, anchor = "start"), data),
      without = fit_error(update(fit, allow_for = "none"), data)
    )
  })
}

average("Anchor, with weights that add to a strong pull", 200, function() {
  data <- i3_simulate(30, 2, 40, w = c(-0.1, 0), g = c(0.45, 0.1))
  fit <- i3_mixed(data, h = 0:3)
  c(
    auto = fit_error(fit, data),
    start = fit_error(update(fit, anchor = "start"), data),
    any_term = glance(fit)$allow_for != "none"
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
