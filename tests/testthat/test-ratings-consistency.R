movies <- sim_movies[sim_movies$participant <= 15, ]
fit <- i3_fit(movies, h = 3, ridge = 1)
values <- impressions(fit)
values$genre <- sub(" .*", "", values$stimulus)

test_that("clustering is each person's variance within over between groups", {
  ratios <- sapply(c("baseline", "impression"), function(column) {
    sapply(split(values, values$participant), function(own) {
      x <- split(own[[column]], own$genre)
      mean(sapply(x, stats::var)) / stats::var(sapply(x, mean))
    })
  })
  withr::local_seed(1)
  result <- group_clustering(fit, genre)
  expect_equal(result$ratio[2:3], unname(apply(ratios, 2, stats::median)))
  expect_gt(result$ratio[[1]], 2 * result$ratio[[2]])
  lower <- sum(ratios[, 2] < ratios[, 1])
  expect_equal(result$p.value[[3]], stats::binom.test(lower, 15)$p.value)
})

test_that("agreement is the variance between raters over between stimuli", {
  x <- split(values$impression, values$stimulus)
  expect_equal(
    rater_agreement(fit)$ratio[[3]],
    mean(sapply(x, stats::var)) / stats::var(sapply(x, mean))
  )
})

test_that("groups come as a column, a named vector or a table", {
  table <- unique(movies[c("stimulus", "genre")])
  ratio <- function(groups) group_clustering(fit, groups, times = 1)$ratio[-1]
  expect_equal(ratio(table), ratio("genre"))
  named <- stats::setNames(table$genre, table$stimulus)
  expect_equal(ratio(named), ratio(table))
  expect_error(ratio(1:3), class = "judgr_error_argument")
  expect_error(ratio(table[-1, ]), class = "judgr_error_groups")
  expect_error(group_clustering(fit, genr), "nearest is \"genre\"")
  expect_error(ratio("stimulus"), class = "judgr_error_no_ratio")
})

test_that("a pooled fit says that it inflates agreement", {
  expect_warning(
    result <- rater_agreement(i3_mixed(movies, h = 1)),
    class = "judgr_warning_pooled"
  )
  expect_match(printed(result), "inflates agreement")
})

test_that("a constant rater is left out aloud", {
  movies$rating[movies$participant == 1] <- 5
  result <- group_clustering(update(fit, data = movies), genre)
  expect_match(printed(result), "Left out: 1 participant")
})
