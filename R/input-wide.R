# What the functions that take one row per person have in common.

#' Find the columns that an argument selects
#'
#' @param selection Quosure: a tidyselect expression, or a variable that holds
#'   names.
#' @inheritParams find_column
#' @return Character vector of columns, named by what the selection calls them.
#' @noRd
find_columns <- function(data, selection, arg, call) {
  held <- held_value(data, selection)
  if (!is.null(held)) selection <- rlang::quo(tidyselect::all_of(!!held))
  at <- select_columns(data, selection, arg, call)
  if (length(at) == 0) {
    abort_judgr("column", c(
      "{.arg {arg}} selects no columns.",
      i = "The columns are {.val {names(data)}}."
    ), call = call)
  }
  rlang::set_names(names(data)[at], names(at))
}

#' Check a data frame or matrix with a row for each person
#'
#' @param data The user's argument.
#' @param participant Quosure.
#' @param defaulted Flag: was `participant` left at its default?
#' @param na The user's argument.
#' @param call Environment of the function that the user called.
#' @return List: `na`; `data`, a tibble; `column`, the participants' column or
#'   `NULL`; and `who`, a label for each row.
#' @noRd
read_people <- function(data, participant, defaulted, na, call) {
  check_na(na, call = call)
  named_rows <- is.matrix(data) ||
    is.data.frame(data) && is.character(attr(data, "row.names"))
  rows <- if (named_rows) rownames(data)
  if (is.matrix(data)) data <- as.data.frame(unclass(data))
  data <- check_data(data, call = call)
  if (!rlang::is_dictionaryish(data)) {
    problem <- "Each column of {.arg data} needs a name of its own."
    abort_judgr("column", problem, call = call)
  }
  column <- if (!defaulted || "participant" %in% fold_text(names(data))) {
    find_column(
      data, participant, "participant", "the rows should be numbered",
      call = call
    )
  }
  who <- if (is.null(column)) rows %||% seq_len(nrow(data)) else data[[column]]
  who <- distinct_people(who, column, call)
  list(data = data, column = column, who = who, na = na)
}

distinct_people <- function(who, column, call) {
  people <- column_labels(who, column %||% "participant", call = call)
  again <- anyDuplicated(people$index)
  if (again > 0) {
    abort_judgr("duplicate_participant", c(
      "Each participant must have one row.",
      x = "Participant {.val {label_text(who[again])}} is in both row
           {match(people$index[[again]], people$index)} and row {again}.",
      i = "Keep one of the rows, or use {.code participant = NULL} if they are
           different people. Convert separate tasks one at a time."
    ), call = call)
  }
  vctrs::vec_slice(people$labels, people$index)
}

#' The columns that hold the answers
#'
#' @param people List from `read_people()`.
#' @param selection Quosure, or `NULL` for all but the participants' column.
#' @param keep Quosure, or `NULL`: columns that are no answers.
#' @inheritParams find_columns
#' @noRd
answer_columns <- function(people, selection, arg, call, keep = NULL) {
  data <- people$data
  columns <- if (is.null(selection) || rlang::quo_is_null(selection)) {
    people$data <- data[setdiff(names(data), named_to_keep(data, keep, call))]
    check_no_ids(people, arg, call)
    rlang::set_names(names(people$data))
  } else {
    find_columns(data, selection, arg, call)
  }
  columns <- columns[!columns %in% people$column]
  typed <- without_text_suffix(columns)
  typed <- typed != columns & typed %in% columns
  if (any(typed)) {
    inform_judgr("write_in", c(
      "Left out the typed answers in {.val {unname(columns[typed])}}.",
      i = "A write-in counts as one item, whatever each person typed."
    ))
  }
  if (length(columns) == 0) {
    problem <- "{.arg {arg}} selects only the participants' column."
    abort_judgr("column", problem, call = call)
  }
  for (column in columns) check_plain_column(data[[column]], column, call)
  columns[!typed]
}

# Qualtrics puts what was typed beside "Other" in a column of its own.
without_text_suffix <- function(columns) {
  sub("[_ ]text$", "", columns, ignore.case = TRUE)
}

# Numbered people would pass for one more item.
check_no_ids <- function(people, arg, call) {
  ids <- grep(
    "^(p?id|sub|subj.*|participant.*|respon(se|dent).*|person|rater|witness)$",
    names(people$data),
    ignore.case = TRUE, value = TRUE
  )
  ids <- setdiff(ids, people$column)
  if (length(ids) > 0) {
    abort_judgr("column", c(
      "Column {.val {ids[[1]]}} seems to say who answered.",
      i = "Pass it as {.arg participant}, or name the columns with the answers
           in {.arg {arg}}."
    ), call = call)
  }
}

# Some columns, with NA for the codes that the user declared.
answer_cells <- function(people, columns) {
  data <- people$data[columns]
  data[] <- lapply(data, function(x) replace(x, is_code(x, people$na), NA))
  data
}

#' Read several columns as numbers
#'
#' @param columns Character vector.
#' @inheritParams answer_columns
#' @return Double matrix, people by columns.
#' @noRd
wide_numbers <- function(people, columns, call) {
  data <- answer_cells(people, columns)
  scored <- vapply(data, is.ordered, logical(1))
  if (any(scored) && length(unique(lapply(data, levels))) > 1) {
    # Scored one by one, the same word would get different numbers.
    data[scored] <- lapply(data[scored], as.character)
  }
  numbers <- once_each(Map(function(x, column) {
    column_numbers(x, column, people$who, call = call)
  }, data, columns))
  matrix(unlist(numbers, use.names = FALSE), nrow(data))
}

# Lets through only the first message of each class.
once_each <- function(expr) {
  seen <- NULL
  withCallingHandlers(expr, judgr_message = function(condition) {
    kind <- class(condition)[[1]]
    if (kind %in% seen) tryInvokeRestart("muffleMessage")
    seen <<- c(seen, kind)
  })
}

# A column as trimmed text, with NA where nothing was answered.
cell_text <- function(x) {
  text <- label_text(x)
  text[is.na(apply_value_labels(x))] <- NA
  text <- clean_text(text)
  text[text %in% c(missing_text, "null")] <- NA
  text
}

# Says who has no rows in the result. `person` has the row of each answer.
check_answered <- function(person, who, what, call) {
  if (length(person) == 0) {
    abort_judgr("data", "{.arg data} holds no {what}.", call = call)
  }
  absent <- label_text(who[tabulate(person, length(who)) == 0])
  if (length(absent) > 0) {
    inform_judgr("no_answers", "Left out {length(absent)} participant{?s} with
      no {what}: {.val {absent}}.")
  }
}
