read_ballots <- function(..., type = "toi", header = NULL) {
  preflib_table(text_file(
    paste("# DATA TYPE:", type), header,
    paste0("# ALTERNATIVE NAME ", 1:3, ": ", c("a", "b", "c")), ...,
    path = "ballots.txt"
  ))
}

test_that("ties share a position, and a line is stored once", {
  local_folder()
  expect_identical(
    read_ballots("900000000: { 3, 1 } , 2", "", "0: 1", "2:2"),
    tibble::tibble(
      participant = c(1L, 1L, 1L, 3L), item = c("c", "a", "b", "b"),
      position = c(1L, 1L, 3L, 1L), count = rep(c(900000000L, 2L), c(3, 1))
    )
  )
})

test_that("counts fit as that many people would", {
  local_folder()
  counted <- read_ballots("3: 1,2,3", "2: 2,1,3", "1: 3,2,1")
  spelled <- read_ballots(rep(c("1: 1,2,3", "1: 2,1,3", "1: 3,2,1"), 3:1))
  fit <- function(data) {
    withr::with_seed(1, mallows_fit(data, ability = "shared", count = count))
  }
  expect_equal(
    precedence(fit(counted)), precedence(fit(spelled)),
    tolerance = 0.05
  )
})

test_that("unnamed, namesake and unranked items are dealt with", {
  local_folder()
  header <- paste0("# alternative name ", 4:5, ": ", c("a", ""))
  expect_conditions(read_ballots("1: 1,4,5", header = header), error = FALSE)
})

test_that("a line that breaks the format is named", {
  local_folder()
  for (line in c("1,2,3", "1: 1,,2", "1: {1,{2}}", "1: {1,2", "-1: 1", "1:")) {
    expect_error(read_ballots(line), "Line 5", class = "judgr_error_preflib")
  }
  expect_conditions({
    read_ballots("1: 1,2", "2: 1;2")
    read_ballots("1: 1,4")
    read_ballots("1: 1,{2,1}")
    read_ballots("1: {1,2}", type = "soi")
    read_ballots("1: 1,2", type = "toc")
  })
})

test_that("a file is checked against its header", {
  local_folder()
  expect_conditions({
    read_ballots("4: 1,2", header = "# NUMBER VOTERS: 5")
    read_ballots("4: 1,2", header = "# NUMBER VOTERS: five")
    read_ballots("4: 1,2", header = "# ALTERNATIVE NAME 1: d")
    read_ballots("4: 1,2", type = "cat")
    read_ballots("0: 1,2")
    read_ballots()
    read_preflib(text_file("2", "1,a", "2,b", path = "old.soc"))
    read_preflib(c("a.soc", "b.soc"))
  })
})

test_that("absurd sizes are refused", {
  local_folder()
  expect_conditions({
    read_ballots("1000000000000: 1,2,3")
    read_ballots("1: 1", header = "# NUMBER ALTERNATIVES: 1000000000000")
  })
})

test_that("random files read back, and damaged ones fail cleanly", {
  skip_if_quick()
  expect_identical(failing_seeds("preflib", 1:40), integer())
})

test_that("real files of each type read as R would parse their lines", {
  paths <- dir(real_data("files"), "[.][st]o[ci]$", full.names = TRUE)
  expect_setequal(tools::file_ext(paths), c("soc", "soi", "toc", "toi"))
  for (path in paths) {
    lines <- readLines(path, encoding = "UTF-8")
    items <- trimws(sub("^[^:]*:", "", grep("NAME [0-9]", lines, value = TRUE)))
    orders <- strsplit(lines[!startsWith(lines, "#")], ":")
    expected <- do.call(rbind, Map(function(order, k) {
      code <- gsub("}", ")", gsub("{", "c(", order[[2]], fixed = TRUE))
      places <- eval(str2lang(paste0("list(", code, ")")))
      group <- rep(seq_along(places), lengths(places))
      tibble::tibble(
        participant = k, item = items[unlist(places)],
        position = match(group, group),
        count = as.integer(order[[1]])
      )
    }, orders, seq_along(orders)))
    expect_identical(preflib_table(path), expected)
  }
})
