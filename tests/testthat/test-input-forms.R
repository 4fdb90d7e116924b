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
  for (name in c("psychopy_nested_loops", "psychopy_nested_loops_filled")) {
    loops <- subset(form(name), !is.na(tea))
    expect_ratings(loops, slider.response, tea, trial = NULL)
  }
  export <- form("eprime_export_utf16.txt", encoding = "UTF-16")
  expect_ratings(export, Scale.RESP, Tea, Subject)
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

test_that("a row for each screen is refused, and one for each trial is read", {
  rows <- form("labjs.csv")
  expect_error(
    i3_fit(rows, response, tea, trial = NULL), class = "judgr_error_screens"
  )
  expect_ratings(subset(rows, sender == "Scale"), response, tea, trial = NULL)
})

test_that("PsyToolkit's files are read once their columns are named", {
  expect_error(form("psytoolkit", sep = " "), class = "judgr_error_header")
  names <- c("block", "stimulus", "rating", "time")
  trials <- form("psytoolkit", sep = " ", col_names = names)
  trials$participant <- sub("[.]txt", "", trials$file)
  expect_ratings(trials, trial = NULL)
})

test_that("logs that are no table are named", {
  expect_error(form("eprime_logs", encoding = "UTF-16"), "E-DataAid")
  expect_error(form("pcibex_results.csv"), "PCIbex")
})

test_that("codes and padding are refused until they are named", {
  refused <- function(code, value, class) {
    expect_error(quiet_input(code), value, class = class)
  }
  refused(i3_fit(form("missing_999.csv")), "999", "judgr_error_code")
  refused(i3_fit(ratings_from_wide(
    form("qualtrics_missing_minus_99.csv"), Q1_1:Q2_6, c(Q1_DO, Q2_DO),
    ResponseId
  )), "-99", "judgr_error_code")
  for (name in c("0", "0_twice", "undervote")) {
    refused(
      rankings_from_orders(form(paste0("orders_padded_", name, ".csv"))),
      sub("_twice", "", name), "judgr_error_padding"
    )
  }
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
  once <- form("google_forms_header_ends_in_do.csv")
  refusal <- expect_error(wide(once, 3:8), class = "judgr_error_no_order")
  expect_no_match(conditionMessage(refusal), "what you do")
  first <- subset(expected_form(fixed), trial <= 6)
  expect_equal(
    wide(once, 3:8, 3:8, Code)[names(first)], first, ignore_attr = TRUE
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
  for (boxes in c("few", "many")) {
    file <- paste0("surveymonkey_", boxes, "_checkboxes.csv")
    expect_orders(ranks(file, Apple:Plum, "Respondent ID"), "orderings")
  }
  expect_orders(orders("odk_rank_spaces.csv", sep = " "), "orderings")
  expect_orders(orders("orders_padded_0.csv", na = 0), "partial_numbered")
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

test_that("a stray count, an intrusion and a repeat change no fit", {
  fitted <- function(data, ...) {
    withr::with_seed(1, consensus(quiet_input(mallows_fit(data, ...))))
  }
  counted <- form("count_is_not_weights.csv")
  expect_equal(fitted(counted), fitted(expected_form("orderings")))
  expect_identical(fitted(counted, count = count)$item[[1]], "Apple")
  partial <- expected_form("partial")
  for (name in c("recall_with_intrusion.csv", "recall_with_repeat.csv")) {
    rows <- split(form(name), ~trial_type)
    expect_equal(
      fitted(
        rows$recall, participant = subject, unranked = "unknown",
        items = unique(rows$study$item), repeats = "first"
      ),
      fitted(partial, unranked = "unknown", items = unique(rows$study$item))
    )
  }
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
  fit <- quietly(pairs_fit(pairs, top_item, bottom_item, top_item, assessor))
  expect_identical(item_scores(fit)$item[[1]], "Mango")
})
