# The shapes of file in the real data's folder, each by the steps of
# vignette("data-in").
form <- function(file, ...) {
  quiet_input(read_judgments(real_data("files", "forms", file), ...))
}
expected_form <- function(name) {
  read.csv(real_data("files", "forms", paste0("expected_", name, ".csv")))
}
expect_ratings <- function(data, ..., expected = "ratings", less = 0) {
  trials <- function(fit) {
    coded <- fit$trials
    data.frame(
      participant = coded$participants[coded$person],
      stimulus = coded$stimuli[coded$stimulus], rating = coded$rating
    )
  }
  found <- trials(quiet_input(i3_fit(data, ..., h = 0)))
  found$rating <- found$rating + less
  expect_equal(
    found, trials(quiet_input(i3_fit(expected_form(expected), h = 0)))
  )
}
expect_orders <- function(data, expected) {
  text <- function(x) lapply(quiet_input(x)[1:3], as.character)
  expect_identical(text(data), text(expected_form(expected)))
}

test_that("long files give the same ratings", {
  plain <- c(
    "excel_error_div0", "labelled_ends_dash", "missing_dot",
    "short_rows_ratings"
  )
  for (name in plain) expect_ratings(form(paste0(name, ".csv")))
  expect_ratings(form("missing_999.csv", na = 999))
  expect_ratings(suppressWarnings(form("folder_with_empty_file")))
  for (name in c(
    "keys_none",
    "keys_numpad",
    "undoubled_quotes",
    "quote_starts_cell"
  )) {
    expect_ratings(
      form(paste0("psychopy_", name, ".csv")), key_resp.keys, tea, trial = NULL
    )
  }
  loops <- subset(form("psychopy_nested_loops"), !is.na(tea))
  expect_ratings(loops, slider.response, tea, trial = NULL)
  expect_ratings(form("eprime_text_type_rows.txt"), Scale.RESP, Tea, Subject)
  expect_ratings(
    form("redcap_unk.csv", na = "UNK"), pleasant, tea, record_id, NULL
  )
  expect_ratings(
    form("raters_in_columns.csv", recipe = "raters_in_columns"),
    expected = "ratings_fixed_order"
  )
})

test_that("jsPsych's and Gorilla's files give the same ratings", {
  for (name in c("jspsych_json", "jatos_json_lines.txt")) {
    expect_ratings(form(name), response, tea, trial = trial_index)
  }
  expect_ratings(
    form("jspsych_survey_likert.csv"), response, tea, trial = NULL, less = 1
  )
  pages <- form("jspsych_likert_pages.csv", recipe = "jspsych_survey")
  expect_ratings(pages, response, question, trial = NULL, less = 1)
  one <- subset(
    form("gorilla_task_builder_1.csv"),
    `Zone Type` == "response_slider_endValue"
  )
  expect_ratings(one, Response, tea, "Participant Private ID", "Event Index")
  two <- subset(
    form("gorilla_task_builder_2.csv"), `Response Type` == "response"
  )
  expect_ratings(
    two, Response, "Spreadsheet: tea", "Participant Private ID", "Event Index"
  )
})

test_that("surveys give the same ratings", {
  wide <- function(...) quiet_input(ratings_from_wide(...))
  expect_ratings(wide(
    form("qualtrics_legacy.csv"), Q1_1:Q2_6, starts_with("DO-"), V1
  ))
  loop <- form("qualtrics_loop_and_merge.csv")
  expect_ratings(wide(loop, contains("_Q"), c(order1, order2), ResponseId))
  coded <- form("qualtrics_missing_minus_99.csv", na = -99)
  expect_ratings(wide(coded, Q1_1:Q2_6, c(Q1_DO, Q2_DO), ResponseId))
  fixed <- "ratings_fixed_order"
  expect_ratings(
    wide(form("google_forms_two_grids.csv"), 3:14, 3:14, Code), expected = fixed
  )
  sosci <- form("sosci_label_row.csv", encoding = "UTF-16")
  expect_ratings(wide(sosci, 4:15, 4:15, CASE), expected = fixed)
})

test_that("orderings are the same in each shape", {
  ranks <- function(file, ...) rankings_from_ranks(form(file), ...)
  orders <- function(file, ...) rankings_from_orders(form(file), ...)
  expect_orders(ranks("ranks_1st_2nd.csv"), "orderings")
  expect_orders(ranks("ranks_0_unranked.csv", na = 0), "partial")
  expect_orders(ranks("row_equals_header.csv"), "orderings_numbered")
  expect_orders(ranks("google_forms_ranks.csv", 3:7, Code), "orderings")
  expect_orders(
    ranks("surveymonkey_many_checkboxes.csv", Apple:Plum, "Respondent ID"),
    "orderings"
  )
  expect_orders(orders("google_forms_places.csv", 3:7, Code), "orderings")
  expect_orders(orders("limesurvey_ranking.csv", participant = id), "partial")
  expect_orders(orders("orders_padded_0_twice.csv", na = 0), "partial_numbered")
  expect_orders(
    orders("orders_padded_undervote.csv", na = "undervote"), "partial"
  )
  expect_orders(
    orders("order_like_decimal_semicolons.csv", sep = ","), "top_two_numbered"
  )
})

test_that("choices are not taken for orderings", {
  refused <- function(code) {
    expect_error(quiet_input(code), class = "judgr_error_not_orderings")
  }
  refused(mallows_fit(
    form("best_worst.csv"), position = value, participant = id, task = block
  ))
  refused(mallows_fit(form("best_worst.csv")))
  pairs <- form("paired_comparisons.csv")
  refused(mallows_fit(pairs))
  refused(rankings_from_orders(pairs, participant = assessor))
  refused(rankings_from_orders(pairs, 2:3, participant = NULL))
})
