test_that("rows, labels and direction change the result only as they should", {
  skip_if_quick()
  withr::local_seed(1)
  for (method in rep(simple_methods, 6)) {
    positions <- t(replicate(sample(2:6, 1), sample(6)))
    result <- quietly_aggregate(long_positions(positions), method)
    shuffled <- quietly_aggregate(long_positions(positions), method)
    expect_identical(shuffled, result)

    labels <- sample(LETTERS, 6)
    renamed <- quietly_aggregate(long_positions(positions, labels), method)
    reversed <- quietly_aggregate(long_positions(7 - positions), method)
    sure <- !by_item(result, "tied")
    expect_identical(by_item(renamed, "tied", labels), !sure)
    places <- by_item(result)[sure]
    expect_identical(by_item(renamed, items = labels)[sure], places)
    expect_identical(by_item(reversed)[sure], 7L - places)
  }
})

test_that("a tie is announced, and does not fall toward the alphabet", {
  withr::local_seed(2)
  opposed <- long_positions(rbind(1:20, 20:1))
  stream <- .Random.seed
  expect_identical(aggregate_rankings(opposed)$position, rep(1L, 20))
  expect_message(
    kemeny <- aggregate_rankings(opposed, "kemeny"),
    class = "judgr_message_ties"
  )
  expect_true(all(kemeny$tied))
  expect_gt(kendall_distance(kemeny$item, letters[1:20]), 50)
  expect_identical(.Random.seed, stream)
})

test_that("counts stand for repeated people", {
  snacks <- read_snacks()
  copies <- snacks[rep(seq_len(nrow(snacks)), snacks$count), 1:3]
  copies$participant <- paste(copies$participant, sequence(snacks$count))
  for (method in simple_methods) {
    expect_equal(
      quietly_aggregate(snacks, method, unranked = "last", count = count),
      quietly_aggregate(copies, method, unranked = "last")
    )
  }
})

test_that("tasks are separate, and labels keep their type", {
  data <- events_of(c("bus", "clay"))
  data$item <- factor(data$item)
  names(data)[names(data) == "item"] <- "event"
  result <- quietly_aggregate(data, "kemeny", item = event, task = "task")
  alone <- quietly_aggregate(events_of("clay", data), "kemeny", item = event)
  expect_identical(result[result$task == "clay", -1], tidy(alone))
  expect_identical(levels(result$item), levels(data$event))
  expect_identical(class(tidy(result)), c("tbl_df", "tbl", "data.frame"))
})

test_that("items that were never compared get no position, with a warning", {
  withr::local_seed(3)
  gaps <- long_positions(rbind(c(1, 2, NA), c(1, 2, NA)))
  apart <- long_positions(rbind(c(1, 2, NA, NA), c(NA, NA, 1, 2)))
  for (method in simple_methods) {
    expect_warning(
      result <- aggregate_rankings(gaps, method, unranked = "unknown"),
      class = "judgr_warning_unplaced"
    )
    expect_identical(result$position, c(1L, 2L, NA))
    expect_warning(
      quietly_aggregate(apart, method, unranked = "unknown"),
      class = "judgr_warning_disconnected"
    )
  }
})

test_that("the notes say what was found, and labels stay text", {
  withr::local_seed(4)
  data <- long_positions(rbind(1:3, c(2, 1, 3)), c("{x}", "<b>", "*a*"))
  notes <- function(...) writeLines(attr(aggregate_rankings(...), "notes"))
  expect_snapshot({
    notes(data)
    notes(data, "kemeny")
    notes(rbind(cbind(data, t = "{1}"), cbind(data, t = "2")), "most_common",
      task = t
    )
  })
  large <- quietly_aggregate(mallows_simulate(100, 10, 0), "kemeny")
  expect_true(any(large$tied))
  expect_output(print(large), "best\\s+found")
})

test_that("bad arguments are refused", {
  bus <- events_of("bus")
  expect_snapshot(error = TRUE, {
    aggregate_rankings(bus, "mean")
    aggregate_rankings(bus, prior = bus)
  })
  expect_error(aggregate_rankings(bus[-1, ]), class = "judgr_error_incomplete")
})
