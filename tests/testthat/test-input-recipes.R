two_passes <- function(lines, ...) {
  trials <- quiet_input(ratings_from_wide(read_lines_as(lines), ...))
  paste(trials$stimulus, trials$rating, collapse = ", ")
}

test_that("two questions about the same stimuli share them, in each tool", {
  in_order <- "Tea 1, Gin 2, Tea 3, Gin 4"
  headers <- c(
    google = "Like? [Tea],Like? [Gin],Now? [Tea],Now? [Gin]",
    twice = "Like? [Tea],Like? [Gin],Like? [Tea],Like? [Gin]",
    lime = "A[S1]. Q [Tea],A[S2]. Q [Gin],B[S1]. Q [Tea],B[S2]. Q [Gin]",
    codes = "A[Tea],A[Gin],B[Tea],B[Gin]"
  )
  for (header in headers) {
    expect_identical(two_passes(c(header, "1,2,3,4"), 1:4, 1:4), in_order)
    expect_identical(
      two_passes(c(header, "1,2,3,4"), list(1:2, 3:4), c("Tea", "Gin")),
      in_order
    )
  }
  sosci <- c(
    "CASE,QUESTNNR,A1_01,A1_02,A2_01,A2_02",
    "Interview,Form,Early: Tea,Early: Gin,Late: Tea,Late: Gin",
    "7,base,1,2,3,-9"
  )
  for (code in c(-1, -2, -3, -8)) {
    expect_true(is.na(read_lines_as(sub("-9", code, sosci))$A2_02))
  }
  expect_identical(two_passes(sosci, 3:6, 3:6), sub("4", "NA", in_order))
  shuffled <- "Gin 2, Tea 1, Tea 3, Gin 4"
  legacy <- c(
    "V1,Q1_1,Q1_2,Q2_1,Q2_2,DO-Q-Q1,DO-Q-Q2",
    "ResponseID,Rate it-Tea,Rate it-Gin,Now?-Tea,Now?-Gin,Order,Order",
    "R,1,2,3,4,2|1,1|2"
  )
  expect_identical(two_passes(legacy, 2:5, 6:7), shuffled)
  loop <- c(
    "ResponseId,1_Q5,2_Q5,1_Q6,2_Q6,o1,o2",
    "Response ID,Tea - Like?,Gin - Like?,Tea - Now?,Gin - Now?,o1,o2",
    "R,1,2,3,4,2|1,1|2"
  )
  expect_identical(two_passes(loop, 2:5, 6:7), shuffled)
})

test_that("a question that ends in do is not offered as an order", {
  data <- data.frame(a = 1, `what you do` = "x", check.names = FALSE)
  error <- expect_error(
    ratings_from_wide(data, a), class = "judgr_error_no_order"
  )
  expect_no_match(conditionMessage(error), "what you do")
})

test_that("a recipe can be named, or turned off", {
  path <- text_file("who,Q1", "Who?,How good?", "a,5")
  expect_identical(nrow(read_judgments(path)), 2L)
  read <- quiet_input(read_judgments(path, recipe = "qualtrics"))
  expect_identical(read$Q1, structure(5L, label = "How good?"))
  path <- text_file("ResponseId,Q1", "Response ID,How good?", "a,5")
  expect_identical(nrow(read_judgments(path, recipe = "none")), 2L)
})

test_that("extra header rows are no data", {
  eprime <- c("STRING\tINTEGER", "EXPNAME\tVARIABLE", "1\t2", "Name\tx", "a\t5")
  expect_identical(read_lines_as(eprime), tibble::tibble(Name = "a", x = 5L))
  ticked <- read_lines_as(
    "Respondent ID,Where?,,,Rank,", ",A,B,C,Tea,Gin", "1,A,B,C,2,1"
  )
  expect_identical(as.vector(ticked$Gin), 1L)
})

test_that("raters in columns become rows", {
  read <- read_judgments(
    text_file("x,p,q", "a,1,", "b,3,4"), recipe = "raters_in_columns"
  )
  expect_identical(read, tibble::tibble(
    participant = c("p", "p", "q", "q"), trial = c(1L, 2L, 1L, 2L),
    stimulus = c("a", "b", "a", "b"), rating = c(1L, 3L, NA, 4L)
  ))
})

test_that("logs that are no table are named", {
  expect_error(
    read_lines_as("*** Header Start ***", "Subject: 1"), "E-Prime log"
  )
  expect_error(
    read_lines_as("#", "# Columns below this comment are", "1,2"), "PCIbex"
  )
})

test_that("JSON gives the table that its CSV gives", {
  a <- '{"id":"007","rt":1.5,"response":{"Q0":5},"ok":true}'
  b <- '{"id":"12","rt":null,"response":3}'
  expected <- read_lines_as(
    "id,rt,response,ok", '007,1.5,"{""Q0"":5}",true', "12,,3,"
  )
  shapes <- list(
    c("[", paste0("  ", a, ","), paste0("  ", b), "]"), c(a, b),
    sprintf("[%s]", c(a, b)), sprintf('{"trials":[%s,%s]}', a, b),
    paste0(a, b), sprintf("[%s][%s]", a, b)
  )
  for (lines in shapes) {
    read <- read_lines_as(lines, ext = ".json")
    expect_identical(read[names(read) != "line"], expected)
  }
  expect_error(read_lines_as(paste0("[", a, ",")), class = "judgr_error_file")
})

test_that("a survey page becomes a row for each question, as advised", {
  path <- text_file('[{"response":{"Gin":4,"Tea":""}},{"response":2}]')
  expect_error(
    column_numbers(read_judgments(path)$response, "x"), "jspsych_survey"
  )
  expect_identical(
    read_judgments(path, recipe = "jspsych_survey"),
    tibble::tibble(response = c(4L, NA, 2L), question = c("Gin", "Tea", NA))
  )
})

test_that("an order that looks like a decimal is read, given sep", {
  for (last in c("2", "10")) {
    data <- read_lines_as("participant;order", "p;1,3", paste0("q;4,", last))
    found <- quiet_input(rankings_from_orders(data, sep = ","))
    expect_identical(found$item, c("1", "3", "4", last))
  }
})

test_that("each line of JATOS results is told apart, whatever it holds", {
  local_folder()
  lines <- c('[{"x":"a}{b"}][{"x":"]\\"["}]', "", '{"x":"c"}{"x":"d"} {"x":1}')
  read <- quiet_input(read_judgments(text_file(lines, path = "results.txt")))
  expect_identical(read, tibble::tibble(
    line = paste0("results.txt:", c(1, 1, 2, 2, 2)),
    x = c("a}{b", ']"[', "c", "d", "1")
  ))
})

test_that("a JSON id keeps all its digits", {
  ids <- c("9007199254740993", "9007199254740992", "9223372036854775807")
  read <- read_lines_as(sprintf('{"id":%s}', ids), ext = ".json")
  expect_identical(read$id, ids)
})

# The questions of a survey page with these keys, as the recipe orders them.
page_order <- function(plugin, keys, order = "[2,0,1]") {
  page <- sprintf(
    '[{"trial_type":"survey-%s","response":{%s},"question_order":%s}]', plugin,
    toString(sprintf('"%s":%d', keys, seq_along(keys))), order
  )
  read <- read_judgments(text_file(page), recipe = "jspsych_survey")
  expect_identical(read$response, match(paste(read$question), keys))
  paste(read$question)
}

test_that("a survey page's questions come in the order shown, in any plugin", {
  shown <- c("c", "a", "b")
  expect_identical(page_order("likert", shown), shown)
  for (plugin in c("multi-choice", "multi-select", "text")) {
    expect_identical(page_order(plugin, sort(shown)), shown)
  }
  expect_identical(page_order("text", shown, "null"), shown)
  expect_identical(page_order("likert", c(1, 2, 10)), c("10", "1", "2"))
  expect_error(page_order("likert", c(1, 2, "a")), "cannot be told")
  expect_error(page_order("text", shown, "[0,1]"), "cannot be told")
})

test_that("version 6's pages are found, and a dropout's file is named", {
  folder <- new_folder()
  header <- "trial_type,response,responses"
  text_file(
    header, "key,f,", 'survey-likert,,"{""b"":1,""a"":2}"',
    path = file.path(folder, "p1.csv")
  )
  text_file("trial_type,response", "key,j", path = file.path(folder, "p2.csv"))
  expect_warning(
    read <- read_judgments(folder, recipe = "jspsych_survey"), "p2.csv"
  )
  expect_identical(read$response, c("f", "1", "2", "j"))
  expect_identical(read$question, c(NA, "b", "a", NA))
})
