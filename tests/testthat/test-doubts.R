test_that("doubts() names who and what is concerned, as print() does", {
  data <- simulate_seeded(1, 8, 4, 10, scale = c(1, 7))
  data$participant <- sprintf("{p%02d}", data$participant)
  data$rating[c(5, 50)] <- -50
  for (model in rating_models) {
    fit <- quietly(model(data))
    found <- doubts(fit)
    expect_named(found, c("kind", "message", "participants", "items"))
    stray <- found[found$kind == "stray", ]
    expect_identical(stray$participants[[1]], c("{p01}", "{p02}"))
    expect_setequal(stray$items[[1]], as.character(data$stimulus[c(5, 50)]))
    for (text in found$message) expect_match(printed(fit), text, fixed = TRUE)
  }
})

test_that("a fit with no doubts has an empty table, and no fit an error", {
  found <- doubts(i3_fit(sim_morality, h = 0))
  expect_identical(dim(found), c(0L, 4L))
  expect_type(found$kind, "character")
  expect_error(doubts(sim_morality), class = "judgr_error_fit")
})

test_that("a fit to orderings has its doubts too", {
  withr::local_seed(1)
  data <- data.frame(
    participant = c(1, 1, 2, 2, 2, 3), position = c(1, 2, 1, 2, 3, 1),
    item = c("a", "b", "c", "d", "e", "a")
  )
  found <- doubts(quietly(mallows_fit(data, unranked = "unknown")))
  expect_identical(found$participants[found$kind == "silent"], list("3"))
  expect_identical(found$items[found$kind == "disconnected"], list(c("a", "b")))
})
