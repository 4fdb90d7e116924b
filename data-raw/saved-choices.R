# Saves fits of choices, with what they gave, for the tests of old formats. Run
# from the package root, once for each format: Rscript data-raw/saved-choices.R
library(judgr)

set.seed(1)
pairs <- choices_simulate(6, 8, 25, guessers = 0.2, taste = 0.4, tie = 0.2)
fits <- list(
  pairs_fit(pairs, trial = "trial", allow_for = c(
    "discrimination", "taste", "side", "carryover"
  )),
  best_worst_fit(choices_simulate(6, 4, 8, shown = 4))
)
saveRDS(
  lapply(fits, function(fit) {
    list(
      fit = fit, scores = tidy(fit), terms = tidy(fit, "terms"),
      chances = predict(fit, fit$data)
    )
  }),
  sprintf("tests/testthat/fixtures/choices-%d.rds", fits[[1]]$format_version),
  compress = "xz"
)
