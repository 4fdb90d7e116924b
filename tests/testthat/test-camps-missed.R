three <- list(letters[1:6], letters[6:1], letters[c(3, 6, 1, 5, 2, 4)])

test_that("a fit with one order notices camps, and says what to call", {
  withr::local_seed(1)
  unanimous <- quietly(quick_fit(camped(three, rep(50, 3), 50)))
  expect_match(
    subset(doubts(unanimous), kind == "camps")$message, "camps = 1:4"
  )
  expect_false("camps" %in% doubts(quick_fit(mallows_simulate(8, 150)))$kind)
  sushi <- read.csv(real_data("rankings", "sushi.csv.gz"))
  expect_true("camps" %in% doubts(quick_fit(sushi, draws = 10))$kind)
})

test_that("a fit warns of missed camps as it is made, with advice that works", {
  withr::local_seed(1)
  fit_of <- function(...) mallows_fit(..., shared_error = 0)
  data <- camped(three[1:2], c(30, 15))
  expect_warning(fit <- fit_of(data), "1:4", class = "judgr_warning_camps")
  expect_match(attr(consensus(fit), "notes"), "camps", all = FALSE)
  expect_warning(fit_of(data, ability = "shared"), "without `ability`")
  expect_no_warning(fit_of(data, camps = 1:4))
  expect_no_warning(fit_of(data, camps = 2))
  data <- camped(three, rep(30, 3))
  expect_warning(fit_of(data, camps = 2), "more than 2 camps")
})

test_that("a fit of format 2 still tells of its camps", {
  withr::local_seed(1)
  fit <- quick_fit(camped(three[1:2], c(30, 15)))
  old <- fit
  old$format_version <- 2L
  old$tasks[[1]]$minority <- NULL
  expect_true("camps" %in% doubts(old)$kind)
  expect_identical(doubts(old), doubts(fit))
})

test_that("camps that only reorder nearly tied items are doubted", {
  withr::local_seed(1)
  fit <- quick_fit(spaced_crowds(100, 2), camps = 3)
  expect_true("camps_unclear" %in% doubts(fit)$kind)
  expect_match(report_text(fit)[["results"]], "need not be kinds of people")
})

test_that("nearly tied items are not taken for kinds of people", {
  skip_if_quick()
  skip_if_quick()
  withr::local_seed(1)
  kinds <- replicate(6, simplify = FALSE, {
    data <- spaced_crowds(100, 2)
    c(doubts(quick_fit(data))$kind, doubts(quick_fit(data, camps = 3))$kind)
  })
  expect_false("camps" %in% unlist(kinds))
  expect_identical(sum(unlist(kinds) == "camps_unclear"), 6L)
  fit <- quick_fit(spaced_crowds(100, 2), camps = 3)
  expect_match(report_text(fit)[["results"]], "need not be kinds of people")
  fit <- quick_fit(camped(three, rep(20, 3)), camps = 3)
  expect_false("camps_unclear" %in% doubts(fit)$kind)
})

test_that("camps show in short subsets of many items", {
  withr::local_seed(1)
  data <- camped(list(1:40, 40:1), c(60, 40), 3)
  data <- data[ave(runif(4000), data$participant, FUN = rank) <= 8, ]
  fit <- quick_fit(data, unranked = "unknown", camps = 2, shared_error = 0)
  expect_false("camps_unclear" %in% doubts(fit)$kind)
  expect_gt(mean(camps(fit)$camp == rep(1:2, c(60, 40))), 0.95)
  few <- data[ave(data$position, data$participant, FUN = rank) <= 3, ]
  expect_s3_class(quietly(quick_fit(few, unranked = "unknown")), "mallows_fit")
})
