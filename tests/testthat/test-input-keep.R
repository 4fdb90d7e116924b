kept_names <- function(data, ..., convert = rankings_from_ranks) {
  names(quiet_input(convert(data, ...)))[-(1:3)]
}

# A data frame with a random ranking in each row.
random_ranks <- function(names, n = 12) {
  ranks <- t(replicate(n, sample(length(names))))
  rlang::set_names(as.data.frame(ranks), names)
}

test_that("each person's other columns keep their values, types and labels", {
  about <- tibble::tibble(
    sex = factor(c("m", "f", NA), c("m", "f", "x")),
    age = structure(c(30L, 41L, 52L), label = "How old are you?"),
    day = as.Date("2020-01-01") + 0:2, `{town}` = c("Ely, UK", "", "Bath, UK"),
    size = matrix(1:6, 3)
  )
  ranks <- tibble::tibble(id = c(9, 7, 8), a = c(2, NA, 1), b = c(1, NA, 2))
  orders <- tibble::tibble(id = ranks$id, order = c("b;a", NA, "a;b"))
  long <- quiet_input(
    rankings_from_ranks(vctrs::vec_cbind(ranks, about), a:b, id)
  )
  expect_identical(long[-(1:3)], about[c(1, 1, 3, 3), ])
  expect_identical(attr(long$age, "label"), "How old are you?")
  expect_identical(
    quiet_input(
      rankings_from_orders(vctrs::vec_cbind(about, orders), order, id)
    ),
    long
  )
})

test_that("`keep` chooses the columns", {
  data <- data.frame(id = 1:2, a = 1:2, b = 2:1, sex = "f", task = "x")
  none <- FALSE
  expect_identical(kept_names(data, a:b, id, keep = none), character())
  expect_identical(kept_names(data, a:b, id, keep = NULL), character())
  expect_identical(
    kept_names(data, a:b, id, keep = c(id, task, item = sex, a)),
    c("task", "item_1", "a")
  )
  expect_error(
    kept_names(data, a:b, id, keep = age),
    class = "judgr_error_column"
  )
})

test_that("a kept column cannot change the fit", {
  withr::local_seed(1)
  ranks <- random_ranks(letters[1:4])
  wide <- cbind(
    ranks,
    participant = "p", item = "i", position = 12:1, task = 1:2, count = 1:12,
    task_1 = 0
  )
  expect_conditions(
    long <- rankings_from_ranks(wide, a:d, participant = NULL),
    error = FALSE
  )
  expect_identical(long$task_2, rep(1:2, each = 4, times = 6))
  fitted <- function(data) {
    consensus(withr::with_seed(1, mallows_fit(data, draws = 200)))
  }
  expect_identical(
    quiet_input(fitted(long)), fitted(quiet_input(rankings_from_ranks(ranks)))
  )
})

test_that("the questions of a Qualtrics survey stack as tasks", {
  survey <- quiet_input(read_judgments(real_data("files/qualtrics_ranks.csv")))
  long <- lapply(c("Vegetable", "Fruits"), function(task) {
    long <- quiet_input(
      rankings_from_ranks(
        survey, tidyselect::starts_with(task), ResponseId, keep = 1:10
      )
    )
    cbind(long, task = task)
  })
  expect_named(do.call(rbind, long), c(
    "participant", "item", "position",
    setdiff(names(survey)[1:10], "ResponseId"), "task"
  ))
})

test_that("groups can be compared straight from a wide table", {
  withr::local_seed(3)
  cars <- utils::read.csv(real_data("rankings/cars.csv.gz"))
  cars <- cars[cars$participant <= 80, ]
  wide <- stats::reshape(
    cars,
    direction = "wide", idvar = "participant", timevar = "item",
    v.names = "position"
  )
  names(wide) <- sub("position.", "", names(wide), fixed = TRUE)
  long <- quiet_input(rankings_from_ranks(wide, unique(cars$item)))
  compared <- function(data) {
    withr::local_seed(1)
    fit <- mallows_fit(data, unranked = "last", shared_error = 0, draws = 200)
    compare_groups(fit, sex, times = 19)$statistic
  }
  expect_named(long, names(cars))
  expect_identical(compared(long), compared(cars))
})

test_that("a column that is named to be kept is not also an item", {
  wide <- data.frame(participant = 1:2, age = 3:4, a = 1:2, b = 2:1)
  long <- quietly(rankings_from_ranks(wide, keep = age))
  expect_setequal(long$item, c("a", "b"))
  expect_identical(long$age, rep(3:4, each = 2))
})
