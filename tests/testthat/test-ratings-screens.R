with_screens <- function(stimulus) {
  set.seed(1)
  trials <- i3_simulate(10, 2, 4)[c("participant", "stimulus", "rating")]
  screens <- transform(trials, rating = NA)
  screens$stimulus <- stimulus(trials$stimulus)
  rbind(screens, trials)[order(rep(seq_len(nrow(trials)), 2)), ]
}

test_that("screens, crosses and feedback are not taken for trials", {
  some <- function(x) replace(0 * x, seq(1, length(x), 3), -1)
  for (stimulus in list(identity, function(x) 0, some, function(x) x + 100)) {
    rows <- with_screens(stimulus)
    for (fit in list(i3_fit, i3_mixed)) {
      expect_error(fit(rows, trial = NULL), class = "judgr_error_screens")
    }
  }
  expect_identical(nobs(quiet_input(i3_fit(rows, trial = NULL, h = 0))), 80L)
  expect_error(
    serial_dependence(with_screens(identity), trial = NULL),
    class = "judgr_error_screens"
  )
})

test_that("trials that asked for no answer are not screens", {
  set.seed(1)
  trials <- i3_simulate(10, 4, 6)
  trials$rating[c(TRUE, FALSE)] <- NA
  expect_identical(nobs(quiet_input(i3_fit(trials, h = 0:1))), 120L)
  angles <- serial_simulate(4, 100)
  angles$rating[c(TRUE, FALSE)] <- NA
  expect_identical(nobs(serial_dependence(angles, period = 180)), 200L)
})
