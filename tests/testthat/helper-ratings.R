simulate_seeded <- function(seed, ...) {
  withr::with_seed(seed, i3_simulate(...))
}

# Unequal trial counts, different stimuli, missing ratings and two runs.
ragged_ratings <- function(seed = 1, participants = 5) {
  data <- simulate_seeded(seed, 7, 5, participants)
  data <- data[data$stimulus != data$participant, ]
  data <- data[data$trial <= 36 - 2 * (data$participant %% 5), ]
  data$block <- 1 + (data$trial > 17)
  data$rating[seq(4, nrow(data), by = 23)] <- NA
  data
}

# A fit whose doubts are not what the test is about.
quietly <- function(code) {
  suppressMessages(
    suppressWarnings(code, classes = "judgr_warning"),
    classes = "judgr_message"
  )
}

# What an object prints, as one line.
printed <- function(x) {
  gsub("\\s+", " ", paste(utils::capture.output(print(x)), collapse = " "))
}

# The true impression behind each row of a table of impressions.
truth_of <- function(values, data) {
  key <- function(x) paste(x$participant, x$stimulus)
  data$truth[match(key(values), key(data))]
}

# The squared error of a fit's impressions and of plain means.
errors_of <- function(fit, data) {
  values <- impressions(fit)
  truth <- truth_of(values, data)
  c(
    fit = mean((values$impression - truth)^2),
    plain = mean((values$baseline - truth)^2)
  )
}

# Percent less error than plain means, over one simulated study per seed.
gain_over <- function(seeds, model, ...) {
  errors <- rowSums(sapply(seeds, function(seed) {
    data <- simulate_seeded(seed, ...)
    errors_of(quietly(model(data)), data)
  }))
  100 * (1 - errors[["fit"]] / errors[["plain"]])
}

real_ratings <- function(name) {
  utils::read.csv(real_data("ratings", paste0(name, ".csv")))
}

# Each model at fixed settings, for what both must do.
rating_models <- list(
  i3_fit = function(data, ...) i3_fit(data, ..., h = 2, ridge = 1),
  i3_mixed = function(data, ...) i3_mixed(data, ..., h = 2)
)

# Adds a random walk, which no model here has, to each person's ratings.
with_walk <- function(data, step) {
  steps <- stats::rnorm(nrow(data), sd = step)
  data$rating <- data$rating + stats::ave(steps, data$participant, FUN = cumsum)
  data
}
