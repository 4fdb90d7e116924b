# Saves a fit in the present format, which the tests of every later release must
# still open. Never overwrite one that was released. Run from the package root,
# with judgr installed: Rscript data-raw/saved-orderings.R
library(judgr)

tasks <- c("bus", "clay")
data <- sim_events[sim_events$task %in% tasks & sim_events$participant <= 5, ]
data$position[data$participant == 2 & data$position == 4] <- 3L
data <- data[data$participant != 3 | data$position <= 6, ]
prior <- sim_events_prior[sim_events_prior$task %in% tasks, ]

set.seed(1)
fit <- mallows_fit(
  data,
  task = task, prior = prior, unranked = "last", chains = 2, draws = 200
)
saveRDS(
  fit,
  sprintf("tests/testthat/fixtures/mallows_fit-%d.rds", fit$format_version),
  version = 2, compress = "xz"
)
