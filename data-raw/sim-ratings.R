# Simulates the example ratings, in the shapes of the three studies of Mozer,
# Link and Pashler (2011). Run from the package root, with judgr installed:
# Rscript data-raw/sim-ratings.R
library(judgr)

store <- function(name, data) {
  data$rating <- as.integer(data$rating)
  data$truth <- round(data$truth, 3)
  assign(name, data)
  save(list = name, file = sprintf("data/%s.rda", name), compress = "xz")
}

set.seed(1)
design <- i3_design(stimuli = 10, passes = 18, participants = 76)
design$truth <- design$stimulus
store("sim_gap", i3_simulate(
  design = design, w = c(-0.35, -0.1), g = c(0.45, 0.05), sd_error = 0.8,
  scale = c(1, 10)
))

# Each participant has a liking for each genre as well as for each film.
set.seed(2)
genres <- rep(c("action", "comedy", "drama", "family", "sports"), each = 10)
films <- paste(genres, sprintf("%02d", 1:10))
design <- i3_design(films, passes = 4, participants = 115, groups = genres)
names(design)[names(design) == "group"] <- "genre"
effect <- function(sd, ...) {
  level <- interaction(..., drop = TRUE, lex.order = TRUE)
  stats::rnorm(nlevels(level), sd = sd)[level]
}
design$truth <- 5.5 + effect(0.7, design$participant) +
  effect(0.8, design$stimulus) + effect(0.6, design$participant, design$genre) +
  effect(1.2, design$participant, design$stimulus)
store("sim_movies", i3_simulate(
  design = design, w = c(-0.18, -0.1, -0.05), g = c(0.24, 0.08, 0.06),
  sd_error = 0.9, sd_drift = 0.3, drift_trials = 200, scale = c(1, 10)
))

set.seed(3)
store("sim_morality", i3_simulate(
  stimuli = sprintf("action %02d", 1:25), passes = 4, participants = 50,
  w = c(-0.2, -0.12), g = c(0.28, 0.1), sd_stimulus = 1.8, sd_taste = 0.9,
  sd_level = 0.6, sd_error = 0.9, scale = c(1, 10)
))
