script <- letters[1:10]
witnessed <- function(events) {
  quick_fit(
    mallows_simulate(events, 2, 1),
    prior = mallows_simulate(script, 16, 1.5), draws = 400
  )
}

test_that("an item that the witnesses moved is named", {
  withr::local_seed(1)
  expect_warning(
    fit <- witnessed(script[c(1, 3:9, 2, 10)]),
    class = "judgr_warning_item_conflict"
  )
  conflict <- subset(tidy(fit, "conflicts"), item == "b")
  expect_true(conflict$witnesses >= 7 && conflict$prior == 2)
})

test_that("an unusual event is reported, and its interval reaches both", {
  skip_if_quick()
  withr::local_seed(1)
  unusual <- script[c(1, 3:9, 2, 10)]
  expect_warning(witnessed(unusual), class = "judgr_warning_item_conflict")
  found <- replicate(15, {
    fit <- quietly(witnessed(unusual))
    row <- subset(tidy(fit), item == "b")
    conflict <- subset(tidy(fit, "conflicts"), item == "b")
    nrow(conflict) == 1 && conflict$witnesses >= 7 && conflict$prior == 2 &&
      row$truth_lower <= 2 && row$truth_upper >= conflict$witnesses
  })
  expect_gte(mean(found), 0.8)
})

test_that("usual events raise no conflict", {
  skip_if_quick()
  withr::local_seed(1)
  found <- replicate(20, nrow(tidy(quietly(witnessed(script)), "conflicts")))
  expect_lte(mean(found > 0), 0.1)
})

test_that("moving an item leaves every draw an order", {
  withr::local_seed(1)
  draws <- t(replicate(200, sample(6)))
  moved <- reach_both(draws, list(
    table = data.frame(index = c(2L, 5L), prior = c(1L, 6L)),
    chances = diag(6)[, c(6, 2)]
  ))
  expect_true(all(apply(moved, 1, sort) == 1:6))
  others <- function(x) apply(x[, -c(2, 5)], 1, order)
  expect_identical(others(moved), others(draws))
})
