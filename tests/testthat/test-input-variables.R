# The inputs in the real data's folder "columns", and others of their kinds.
column_case <- function(...) real_data("files", "columns", ...)
read_case <- function(..., skip = NULL, na = NULL) {
  quiet_input(read_judgments(column_case(...), skip = skip, na = na))
}
fit_case <- function(data, conditions = NULL, ...) {
  quietly(plain_mixed(data, conditions = conditions, h = 0, ...))
}
expect_as_lm <- function(data, conditions, plain = data, ...) {
  found <- condition_effects(fit_case(data, conditions, ...))
  expect_equal(
    stats::setNames(found$baseline, found$term),
    coef(lm(stats::update(conditions, rating ~ .), plain))[-1]
  )
}
expect_means <- function(fit, case) {
  expected <- read.csv(column_case(case, "expected.csv"))
  norms <- stimulus_norms(fit)
  at <- match(expected$stimulus, norms$stimulus)
  expect_equal(norms$baseline[at], expected$rating)
}

test_that("numbers with a label on some values stay numbers", {
  skip_if_not_installed("haven")
  ages <- read_case("labelled_age_as_numeric", "ratings.sav")
  for (model in c(~ as.numeric(age), ~age, ~ scale(age))) {
    expect_as_lm(ages, model, haven::zap_labels(ages))
  }
  ends <- read_case("labelled_scale_ends", "ratings.sav")
  expect_as_lm(ends, ~politics, haven::zap_labels(ends))
  fit <- fit_case(ends, ~politics)
  extreme <- ends$politics %in% c(1, 7)
  expect_equal(predict(fit, ends[extreme, ]), predict(fit)[extreme])
})

test_that("a wholly labelled column is a factor, except in arithmetic", {
  x <- structure(c(10, 20, 40), labels = c(low = 10, mid = 20, high = 40))
  values <- function(formula) {
    quiet_input(formula_values(formula, tibble::tibble(x = x)))$x
  }
  for (model in c(~x, ~ factor(x), ~ I(x == "low"), ~ C(x, contr.sum))) {
    expect_identical(values(model), in_order(c("low", "mid", "high")))
  }
  for (model in c(
    ~ as.numeric(x), ~ I(x > 10), ~ x + I(x^2), ~ I(x == 10),
    ~ factor(x, c(40, 20, 10), c("a", "b", "c")), ~ cut(x, 2, c("a", "b"))
  )) {
    expect_identical(values(model), c(10, 20, 40))
  }
})

test_that("a word among a covariate's numbers is named, with the ways on", {
  file <- c("prolific_age_word", "ratings.csv")
  data <- read_case(file[[1]], file[[2]])
  expect_error(fit_case(data, ~Age), "CONSENT_REVOKED.*`na`")
  expect_as_lm(read_case(file[[1]], file[[2]], na = "CONSENT_REVOKED"), ~Age)
  rest <- data[data$Age != "CONSENT_REVOKED", ]
  expect_error(fit_case(rest, ~Age), "holds numbers, but is text")
  expect_error(fit_case(rest, ~ I(Age > 9)), "holds numbers, but is text")
  expect_error(fit_case(data, ~ as.numeric(Age)), "CONSENT_REVOKED")
  expect_as_lm(rest, ~ as.numeric(Age))
  expect_as_lm(rest, ~ factor(Age))
})

test_that("a code in a covariate stops the fit, unless it is vouched for", {
  data <- small_experiment(people = 12)
  data$age <- c(999, 21:31)[data$participant]
  for (model in c(~age, ~ condition * scale(age))) {
    expect_error(fit_case(data, model), "na = list\\(age = 999\\)")
  }
  expect_as_lm(data, ~ I(age))
  expect_as_lm(transform(data, age = I(age)), ~age)
})

test_that("a group of orderings gets the same care", {
  withr::local_seed(1)
  data <- camped(list(letters[1:5], letters[1:5]), c(8, 8))
  compared <- function(x) {
    data$x <- x
    compare_groups(quietly(quick_fit(data, shared_error = 0)), x, 9)
  }
  age <- 20 + data$participant
  expect_error(compared(replace(age, age == 21, -99)), "seems to hold a code")
  expect_error(compared(replace(age, age == 21, "NO")), "but is text")
  expect_error(compared(log(age - 21)), "infinite")
  labelled <- quiet_input(compared(structure(age, labels = c(oldest = 36))))
  expect_identical(labelled$df[[2]], 1)
  unknown <- quiet_input(compared(replace(data$group, age < 24, "n/a")))
  expect_identical(tidy(unknown, "groups")$n, c(5L, 8L))
})

test_that("a condition's twin is reported, and n/a is no level", {
  twins <- read_case("condition_case_twin", "ratings.csv")
  expect_message(
    suppressWarnings(plain_mixed(twins, conditions = ~condition, h = 0)),
    "FRAMED", class = "judgr_message_similar_labels"
  )
  events <- read_case("bids_na_in_text", "events")
  expect_setequal(events$trial_type, c("hi", "lo", NA))
  typed <- events
  typed$trial_type[is.na(typed$trial_type)] <- "n/a"
  expect_as_lm(
    typed, ~trial_type, events,
    stimulus = "stim_file", participant = "file", trial = "onset"
  )
})

test_that("a term means the same in new data, or is refused by name", {
  skip_if_not_installed("emmeans")
  data <- read_case("formula_recentred_on_new_data", "ratings.csv")
  means <- function(model) {
    fit <- fit_case(data, model)
    summary(emmeans::emmeans(fit, ~age, at = list(age = c(20, 30))))$emmean
  }
  for (model in c(~ as.numeric(scale(age)), ~ I(age - mean(age)))) {
    expect_equal(means(model), c(4.18, 4.43), tolerance = 0.002)
  }
  expect_error(means(~ rank(age)), "rank\\(age\\)")
  expect_error(predict(fit_case(data, ~ cut(age, 2)), data), "cut\\(age, 2\\)")
})

test_that("contrasts are those of lm()", {
  data <- read_case("contrast_C_in_formula", "ratings.csv")
  data$k <- factor(data$k)
  expect_as_lm(data, ~ C(k, contr.sum))
  stats::contrasts(data$k, 1) <- c(-1, 0, 1)
  expect_as_lm(data, ~k)
  expect_equal(
    condition_tests(fit_case(data, ~k))[-1],
    condition_tests(fit_case(data, ~ as.numeric(k)))[-1], tolerance = 1e-4
  )
  skip_if_not_installed("emmeans")
  data$k <- factor(paste(data$k))
  means <- function(model) {
    summary(emmeans::emmeans(fit_case(data, model), ~k))$emmean
  }
  overall <- function(model) {
    summary(emmeans::emmeans(fit_case(data, model), ~1))$emmean
  }
  data$step <- as.numeric(data$k)
  expect_equal(overall(~ as.numeric(k)), overall(~step))
  expect_equal(means(~ C(k, contr.sum)), means(~k), tolerance = 1e-5)
})

test_that("a rating from scale() is fitted", {
  data <- read_case("scaled_rating_column", "ratings.csv")
  data$rating <- scale(data$rating)
  expect_as_lm(data, ~a, transform(data, rating = c(rating)))
})

test_that("people who share an id are offered their own", {
  data <- read_case("ids_reused_across_groups", "ratings.csv")
  expect_error(fit_case(data, ~group), "different people share an id")
  data$participant <- paste(data$group, data$participant)
  expect_identical(glance(fit_case(data, ~group))$n_participants, 24L)
})

test_that("MTurk's batches give their norms", {
  batch <- read_case("mturk_paired_columns", "batch.csv")
  expect_error(ratings_from_wide(batch, 11:18, 3:10, WorkerId), "`stimuli`")
  trials <- quiet_input(
    ratings_from_wide(batch, 11:18, 11:18, WorkerId, stimuli = 3:10)
  )
  expect_means(fit_case(trials), "mturk_paired_columns")
  expect_error(
    ratings_from_wide(batch, 11:18, 11:18, WorkerId, stimuli = 10:3), "first to"
  )
  expect_means(fit_case(
    read_case("mturk_json_answer", "batch.csv"), rating = "Answer.taskAnswers",
    stimulus = "Input.image", participant = "WorkerId", trial = NULL
  ), "mturk_json_answer")
  expect_error(column_numbers('[{"a":"1","b":"2"}]', "x"), "is JSON")
})

test_that("a second table, a time and a workspace are each named", {
  expect_error(read_case("testable_two_tables", "results"), "skip = 3")
  rows <- read_case("testable_two_tables", "results", skip = 3)
  expect_means(fit_case(
    rows[rows$type == "test", ], rating = "response", stimulus = "stim1",
    participant = "file", trial = "rowNo"
  ), "testable_two_tables")
  rows <- read_case("formr_time_as_trial", "itemdisplay.json")
  timed <- function() {
    quietly(plain_mixed(rows, answer, item_name, session, answered, h = 0))
  }
  expect_error(timed(), "as.POSIXct")
  rows$answered <- as.POSIXct(rows$answered)
  expect_equal(
    timed()$trials$rating,
    read.csv(column_case("formr_time_as_trial", "expected.csv"))$rating
  )
  expect_error(read_case("rda_blamed_on_encoding", "ratings.rda"), "a table")
  expect_equal(
    as.data.frame(read_case("csv_gz_refused", "ratings.csv.gz")),
    read.csv(column_case("csv_gz_refused", "expected.csv"))
  )
})

test_that("any column name is one term, in print and in prose", {
  skip_if_quick()
  data <- small_experiment()
  for (name in c("Q1: label", "two\nlines", "a`b", "back\\slash", "{x}")) {
    data[[name]] <- data$condition
    model <- rlang::new_formula(NULL, call("*", as.name(name), quote(group)))
    fit <- quietly(i3_mixed(data, conditions = model, h = 0))
    expect_output(print(fit), "group")
    expect_output(print(summary(fit)), "group")
    results <- report_text(fit, format = "plain")[["results"]]
    expect_length(gregexpr("interaction", results)[[1]], 1)
    expect_match(results, "\u201cb\u201d [^,]* than for \u201ca\u201d")
    expect_equal(predict(fit, data), predict(fit))
  }
})
