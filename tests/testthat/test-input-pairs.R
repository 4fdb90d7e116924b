test_that("paired comparisons and best-worst choices are refused by name", {
  withr::local_seed(1)
  refused <- function(data, package, ...) {
    expect_error(
      mallows_fit(data, ...), package,
      class = "judgr_error_not_orderings"
    )
  }
  sets <- function(size, position) {
    data.frame(
      participant = rep(1:60, each = size), position = position,
      item = c(replicate(60, sample(letters[1:6], size)))
    )
  }
  pairs <- sets(2, 1:2)
  refused(pairs, "pairs_fit", unranked = "unknown")
  refused(transform(pairs, participant = participant %% 3), "pairs_fit")
  refused(data.frame(participant = 1, winner = "a", loser = "b"), "pairs_fit")
  refused(data.frame(participant = 1, best = "a", worst = "b"), "worst_fit")
  refused(sets(4, c(1, 2, 2, 3)), "best_worst_fit", unranked = "unknown")
  expect_s3_class(
    quietly(quick_fit(sets(3, 1:3), unranked = "unknown")), "mallows_fit"
  )
  expect_s3_class(quietly(quick_fit(mallows_simulate(2, 40))), "mallows_fit")
})
