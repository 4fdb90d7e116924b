likert <- function(code, share = 0.02) {
  data <- simulate_seeded(1, 10, 2, 12)
  data$rating <- ceiling(7 * rank(data$rating) / nrow(data))
  data$rating[seq(2, nrow(data), by = round(1 / share))] <- code
  data[c("participant", "trial", "stimulus", "rating")]
}
quick_i3 <- function(data, ...) {
  quiet_input(i3_fit(data, h = 1, ridge = 10, ...))
}

test_that("a code among ratings stops the fit, and na removes it", {
  skip_if_quick()
  for (code in c(-99, -9, -1, 9, 99, 999)) {
    for (share in c(0.005, 0.3)) {
      data <- likert(code, share)
      advice <- paste0("`na = ", code, "`")
      expect_error(quick_i3(data), advice, class = "judgr_error_code")
      expect_error(
        quick_i3(data, range = c(1, 7)), advice, class = "judgr_error_range"
      )
      path <- tempfile(fileext = ".csv")
      write.csv(data, path, row.names = FALSE)
      read <- quiet_input(read_judgments(path, na = code))
      expect_equal(coef(quick_i3(read)), coef(quick_i3(likert(NA, share))))
    }
  }
})

test_that("range vouches for the ratings, in both fits", {
  expect_no_warning(quick_i3(likert(9), range = c(1, 9)))
  expect_error(
    i3_mixed(likert(9), range = c(1, 7)), class = "judgr_error_range"
  )
  expect_error(i3_mixed(likert(9), range = 7), class = "judgr_error_argument")
})

test_that("the points of ordinary scales and designs are no codes", {
  codes <- function(values) plain_codes(rep(as.double(values), 30))
  scales <- list(
    1:9, 0:10, -3:3, c(-3:-1, 1:3), 0:100, 0:99, -9:9, seq(1, 9, 2), -1:1,
    c(2, 4, 8), c(1, 3, 9), c(0, 1, 2, 4, 8), c(18:30, 77), c(0, 33, 66, 99),
    c(-3, -1, 1, 3), c(20:70, 88), c(167, 333, 666), c(29, 49, 59, 99)
  )
  for (scale in scales) expect_length(codes(scale), 0)
  expect_identical(codes(c(-1, 0:100)), -1)
  expect_identical(codes(c(-2, -1, 1:7, 98)), c(-2, -1, 98))
  expect_identical(codes(c(-3:-1, 1:3, -99)), -99)
  expect_identical(codes(c(0, 1, 9)), 9)
  expect_identical(codes(c(2:7, 9)), 9)
  expect_identical(codes(-1:6), -1)
  expect_identical(codes(c(-98:-95, 1:7)), c(-98, -97, -96, -95))
  expect_identical(codes(c(-99, -42, 1:7)), -99)
  for (values in list(c(0:4, 8), c(-3, 0:6), -1:6)) {
    expect_length(plain_codes(rep(values, 30), counted = TRUE), 0)
  }
  for (values in list(c(0, 1, 8), c(0:4, 9), c(0:12, -9), c(0:6, 77))) {
    found <- plain_codes(rep(values, 30), counted = TRUE)
    expect_identical(found, values[[length(values)]])
  }
  labelled <- structure(c(1, 7, 8), labels = c(low = 1, "Don't know" = 8))
  expect_error(column_numbers(labelled, "x"), "list\\(x = 8\\)")
  expect_identical(plain_codes(c(-50, 0, 20, 50, 999)), 999)
  expect_length(plain_codes(rep(c(0:6, 8, 9), each = 30)), 0)
})

test_that("a code in new ratings is refused too", {
  fit <- quick_i3(likert(NA))
  expect_error(predict(fit, likert(-99)), class = "judgr_error_code")
  expect_error(decontaminate(fit, likert(9)), class = "judgr_error_code")
  vouched <- quick_i3(likert(9), range = c(1, 9))
  expect_identical(predict(vouched, likert(9)), predict(vouched))
})

test_that("na spares the numbers of people and trials, unless they are named", {
  path <- text_file("participant,trial,x", "9,9,9.0", "1,2,skip", "2,3,4")
  read <- quiet_input(read_judgments(path, na = c(9, "skip")))
  expect_identical(read$trial, c(9L, 2L, 3L))
  expect_identical(read$x, c(NA, NA, 4L))
  read <- quiet_input(read_judgments(path, na = list(trial = 9)))
  expect_identical(read$trial, c(NA, 2L, 3L))
})

test_that("padding is refused, until it is named as missing or as real", {
  for (pad in c("0", "-1", "99", "undervote", "zzz")) {
    lists <- list(
      c("a", "b", "c"), c("b", "a", pad), c("c", "b", pad), c("a", "c", pad)
    )
    expected <- quiet_input(rankings_from_orders(lapply(lists, setdiff, pad)))
    cells <- vapply(lists, paste, "", collapse = ";")
    for (shape in list(lists, do.call(rbind, lists), cells)) {
      expect_error(
        rankings_from_orders(shape), pad, class = "judgr_error_padding"
      )
      real <- quiet_input(rankings_from_orders(shape, items = pad))
      expect_identical(sum(real$item == pad), 3L)
      expect_identical(
        quiet_input(rankings_from_orders(shape, na = pad)), expected
      )
    }
  }
  expect_error(
    rankings_from_orders(rbind(c(1, 2, 0), c(2, 0, 0))), "na = \"0\""
  )
  # An event that ends the story comes last for all who recall it.
  recalls <- rep(list(c("a", "b", "end"), c("b", "a"), c("a", "end")), 9)
  expect_identical(nrow(quiet_input(rankings_from_orders(recalls))), 63L)
  expect_no_warning(quiet_input(rankings_from_orders(rbind(0:2, 2:0))))
})

test_that("na marks unranked items, and unanswered ones in a survey", {
  ranks <- data.frame(a = c(1, 0), b = c(2, 1), c = 0)
  expect_error(rankings_from_ranks(ranks), "`na = 0`")
  expect_identical(
    quiet_input(rankings_from_ranks(ranks, na = 0))$item, c("a", "b", "b")
  )
  trials <- quiet_input(ratings_from_wide(ranks, a:b, a:b, na = 0))
  expect_identical(trials$rating, c(1, 2, NA, 1))
})
