three <- list(letters[1:6], letters[6:1], letters[c(3, 6, 1, 5, 2, 4)])

test_that("the number of camps is chosen by left-out people", {
  withr::local_seed(1)
  for (k in 1:3) {
    fit <- quick_fit(camped(three[1:k], rep(25, k)), camps = 1:4)
    choice <- camps(fit, "choice")
    expect_identical(choice$camps[choice$chosen], k)
  }
  expect_warning(
    quick_fit(camped(three, rep(25, 3)), camps = 1:2),
    class = "judgr_warning_camps_limit"
  )
  expect_error(camps(quick_fit(events("bus")), "choice"), "camps = 1:4")
})

test_that("a crowd of mixed ability is one camp", {
  withr::local_seed(1)
  fit <- quick_fit(mallows_simulate(8, 80, rep(c(0.05, 1.5), 40)), camps = 1:3)
  expect_identical(unique(camps(fit)$camp), 1L)
})

test_that("real camps and their members do not depend on the seed", {
  skip_if_quick()
  cars <- read.csv(real_data("rankings", "cars.csv.gz"))
  fits <- lapply(1:2, function(seed) {
    withr::with_seed(seed, {
      mallows_fit(cars, unranked = "last", camps = 1:5, shared_error = 0)
    })
  })
  expect_identical(camps(fits[[1]], "choice"), camps(fits[[2]], "choice"))
  expect_gt(mean(camps(fits[[1]])$camp == camps(fits[[2]])$camp), 0.95)
  expect_lt(max(tidy(fits[[1]], "diagnostics")$rhat), 1.05)
})
