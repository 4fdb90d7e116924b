test_that("the effect is strong only if the model beats everyone", {
  effect <- function(own, count = 1) {
    compare_with_model(own, 3, rep_len(count, length(own)))$effect
  }
  expect_identical(effect(c(4, 9)), "strong")
  expect_identical(effect(c(3, 9)), "weak")
  expect_identical(effect(c(1, 9)), "weak")
  expect_identical(effect(c(1, 9), c(5, 1)), "none")
  expect_identical(effect(3), "none")
})

test_that("the rank correlation is Spearman's on the repeated values", {
  withr::local_seed(1)
  for (time in 1:10) {
    x <- sample(5, 12, TRUE)
    y <- x + sample(5, 12, TRUE)
    count <- sample(4, 12, TRUE)
    expect_equal(
      rank_correlation(x, y, count),
      cor(rep(x, count), rep(y, count), method = "spearman")
    )
  }
  expect_identical(rank_correlation(c(1, 1, 1), 1:3, 1:3), NA_real_)
  expect_identical(rank_correlation(1:2, 1:2, 1:2), NA_real_)
})

test_that("the notes follow what happened", {
  withr::local_seed(2)
  notes <- function(data, truth, ...) {
    writeLines(attr(crowd_score(mallows_fit(data, ...), truth), "notes"))
  }
  swapped <- t(sapply(c(1, 3, 5), function(k) replace(1:6, k + 0:1, k + 1:0)))
  three <- long_positions(swapped[rep(1:3, 3), ])
  short <- long_positions(rbind(1:3, 1:3, 1:3, c(2, 1, 3)), letters[7:9])
  both <- rbind(cbind(three, task = 1), cbind(short, task = 2))
  both$truth <- match(both$item, letters)
  expect_snapshot({
    notes(three, letters[1:6], ability = "shared")
    notes(long_positions(rbind(4:1)), letters[1:4])
    notes(both, "truth", task = task, ability = "shared")
  })
})
