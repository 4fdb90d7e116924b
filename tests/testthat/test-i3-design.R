test_that("each pass shows every stimulus once", {
  withr::local_seed(1)
  design <- i3_design(letters[1:5], 3, c("ann", "bo"))
  expect_named(design, c("participant", "trial", "pass", "stimulus"))
  expect_true(all(table(design[c("participant", "pass", "stimulus")]) == 1))
  expect_identical(design$trial, rep(1:15, 2))
  expect_false(identical(design$stimulus[1:15], design$stimulus[16:30]))
})

test_that("no group appears twice running, however tight the design", {
  withr::local_seed(1)
  for (sizes in list(c(3, 3), c(4, 2, 2), c(3, 2, 2), c(5, 1, 1, 1, 2))) {
    groups <- rep(letters[seq_along(sizes)], sizes)
    design <- i3_design(sum(sizes), 4, 20, groups)
    again <- design$group[-1] == design$group[-nrow(design)]
    expect_false(any(again & design$trial[-1] > 1))
    expect_true(all(table(design[c("participant", "pass", "stimulus")]) == 1))
  }
  expect_identical(i3_design(3, 1, 1, c("a", "b", "a"))$group, c("a", "b", "a"))
})

test_that("named groups are matched to the stimuli", {
  design <- i3_design(c("x", "y"), groups = c(y = "two", x = "one"))
  expect_identical(design$group == "one", design$stimulus == "x")
})

test_that("impossible designs are refused", {
  expect_snapshot(error = TRUE, {
    i3_design(3, groups = c("a", "a", "b"))
    i3_design(3, groups = 1:2)
    i3_design(c("x", "y"), groups = c(x = 1))
    i3_design(c("x", "y"), groups = c(x = 1, x = 2, y = 1))
    i3_design(c("x", "x"))
    i3_design(1e4, 100, 100)
  })
})
