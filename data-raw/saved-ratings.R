# Saves the fits that every later release must still open, each with the answers
# that it gave. Run it once for a new format version, and keep the older files.
# i3_mixed-complete-1.rds is a bare format 1 fit, of
# set.seed(1); i3_mixed(i3_simulate(10, 3, 12), h = 0:3, anchor = "start").
# i3_mixed-experiment-2.rds is a format 2 fit with `conditions = ~ condition *
# age` and `h = 1`, beside its tables.
library(judgr)

set.seed(1)
data <- i3_simulate(8, 4, 8, w = -0.3, g = 0.5, sd_susceptibility = 0.3)
data$block <- 1 + (data$trial > 16)
data$rating[c(5, 77)] <- NA
fits <- list(
  i3_fit = i3_fit(data, run = block, h = 0:2),
  i3_mixed = i3_mixed(data,
    run = block, h = 0:2, susceptibility = "individual",
    allow_for = c(
      "drift", "runs", "first_trial", "scale", "noise", "shared_taste"
    )
  )
)
for (name in names(fits)) {
  fit <- fits[[name]]
  stopifnot(fit$h > 0)
  saveRDS(
    list(fit = fit, impressions = impressions(fit), fitted = fitted(fit)),
    sprintf("tests/testthat/fixtures/%s-%d.rds", name, fit$format_version)
  )
}
