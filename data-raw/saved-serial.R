# Saves a fit of serial dependence, with what it gave, for the tests of old
# formats. Run from the package root, once for each format:
# Rscript data-raw/saved-serial.R
library(judgr)

set.seed(1)
trials <- serial_simulate(6, 60, pull = 6)[1:4]
trials$group <- trials$participant > 3
fit <- serial_dependence(trials, period = 180, from = "both", by = "group")
saveRDS(
  list(
    fit = fit, pulls = tidy(fit), rows = augment(fit),
    people = individual_effects(fit)$estimate
  ),
  sprintf(
    "tests/testthat/fixtures/serial_dependence-%d.rds", fit$format_version
  ),
  compress = "xz"
)
