with_screens <- function(stimulus) {
  set.seed(1)
  trials <- i3_simulate(10, 2, 4)[c("participant", "stimulus", "rating")]
  screens <- transform(trials, rating = NA)
  screens$stimulus <- stimulus(trials$stimulus)
  rbind(screens, trials)[order(rep(seq_len(nrow(trials)), 2)), ]
}

test_that("screens and fixation crosses are not taken for trials", {
  for (stimulus in list(identity, function(x) 0)) {
    for (fit in list(i3_fit, i3_mixed, serial_dependence)) {
      expect_error(
        fit(with_screens(stimulus), trial = NULL), class = "judgr_error_screens"
      )
    }
  }
})

test_that("primes that nobody rates are trials", {
  primed <- with_screens(function(x) x + 100)
  fit <- quiet_input(i3_fit(primed, trial = NULL, h = 0))
  expect_identical(nobs(fit), 80L)
})
