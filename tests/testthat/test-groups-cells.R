# People with a covariate that rises with their number.
aged <- function(orders, sizes, theta) {
  data <- camped(orders, sizes, theta)
  data$age <- stats::qnorm(data$participant / (sum(sizes) + 1))
  data
}
age_p <- function(data, ...) {
  fit <- quick_fit(data, chains = 1, draws = 30, shared_error = 0)
  compare_groups(fit, c("age", ...), 199)$p.value[1:2]
}
age_cells <- function(data) {
  fit <- quick_fit(data, chains = 1, draws = 30, shared_error = 0)
  group_study(fit, "age", NULL, NULL)$cell
}

test_that("a few reversed people at a covariate's end differ in order", {
  skip_if_quick()
  withr::local_seed(1)
  p <- replicate(10, {
    age_p(aged(list(letters[1:8], letters[8:1]), c(88, 12), 0.7))
  })
  expect_true(all(p[1, ] <= 0.05))
  expect_lte(sum(p[2, ] <= 0.05), 2)
})

test_that("a covariate is cut at each change of order, and not of ability", {
  withr::local_seed(1)
  orders <- list(letters[8:1], letters[1:8], letters[c(5:8, 1:4)])
  cell <- age_cells(aged(orders, c(9, 78, 13), 2))
  expect_true(all(c(9, 87) %in% which(diff(cell) != 0)))
  expect_gte(min(tabulate(cell)), 9)
  cell <- age_cells(aged(orders[c(2, 2)], c(87, 13), c(2, 0.1)))
  expect_identical(tabulate(cell), rep(20L, 5))
})

test_that("a change is found within groups that hold opposite orders", {
  withr::local_seed(1)
  orders <- list(letters[1:8], letters[8:1])
  data <- aged(orders[c(1, 2, 2, 1)], c(44, 6, 44, 6), 1.5)
  data$sex <- data$participant > 50
  data$age <- (data$participant - 1) %% 50
  expect_gt(age_p(data, "sex")[[2]], 0.05)
})

test_that("even four reversed people are not called poor judges", {
  skip_if_quick()
  withr::local_seed(1)
  p <- replicate(10, {
    data <- aged(list(letters[1:8], letters[8:1]), c(76, 4), 1)
    point <- rep(1:5, c(32, 24, 14, 6, 4))[data$participant]
    c(age_p(data)[[2]], age_p(transform(data, age = point))[[2]])
  })
  expect_true(all(rowSums(p <= 0.05) <= 2))
})

test_that("a covariate is written up as a trend, with the sign of its slope", {
  withr::local_seed(1)
  data <- aged(list(letters[1:8], letters[1:8]), c(30, 30), c(1.5, 0.3))
  fit <- quick_fit(data, chains = 1, draws = 30, shared_error = 0)
  text <- report_text(compare_groups(fit, age, 9), format = "plain")
  expect_match(text[["results"]], "trend\\), t\\([0-9.]+\\) = [-\u2212]")
})
