null <- simulate_seeded(1, 24, 2, 20, w = 0, g = 0)

test_that("the prose follows what each fit found", {
  local_reproducible_output(unicode = TRUE)
  skip_if_not(l10n_info()[["UTF-8"]])
  expect_snapshot(
    {
      report_text(i3_fit(sim_morality, h = 0:3))
      report_text(i3_mixed(sim_morality, h = 0:3))
    },
    transform = function(x) sub("[0-9]+[.][0-9]+[.][0-9]+", "x.y.z", x)
  )
})

test_that("no effect is never reported as one", {
  results <- function(fit) report_text(fit)[["results"]]
  for (model in list(i3_fit, i3_mixed)) {
    expect_match(results(model(null)), "No sequential effect was found")
    expect_no_match(results(model(null)), "weight of")
    expect_match(toString(report_text(model(null, h = 0))), "No correction")
  }
  fixed <- i3_fit(null, h = 1, validation = 9)
  expect_match(results(fixed), "no clear evidence")
  expect_match(results(i3_mixed(null, h = 1)), "No sequential effect was found")
})

test_that("fixed settings, runs and missing ratings reach the methods", {
  for (model in rating_models) {
    methods <- report_text(model(ragged_ratings(), run = block))[["methods"]]
    expect_match(methods, "6 ratings were missing.*block.*We fixed h at 2")
  }
})
