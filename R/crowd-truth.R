#' Read the true order of each task
#'
#' @param truth Quosure of the user's argument.
#' @param study List from `read_rankings()`, or a `mallows_fit`.
#' @param call Environment of the function that the user called.
#' @return List with a numeric vector for each task: its items' true positions.
#' @noRd
read_truth <- function(truth, study, call = caller_env()) {
  rows <- truth_rows(truth_value(truth, study$data, call), study, call)
  lapply(seq_along(study$tasks), function(k) {
    label <- study$task_labels[k]
    own <- label %||% lone_task(study$data)
    whole <- is.null(rows[["task"]]) || is.null(own)
    kept <- if (whole) TRUE else !is.na(match_labels(rows$task, own))
    task_truth(rows[kept, ], study$tasks[[k]]$items, label, call)
  })
}

# Is a quosure `NULL`, or a variable that holds that?
is_null_argument <- function(truth) {
  rlang::quo_is_null(truth) || rlang::quo_is_symbol(truth) && is.null(get0(
    rlang::as_name(truth), rlang::quo_get_env(truth), ifnotfound = NA
  ))
}

# A bare name is a variable if there is one, and otherwise a column.
truth_value <- function(truth, data, call) {
  if (rlang::quo_is_missing(truth)) {
    abort_judgr("argument", "{.arg truth} must be given.", call = call)
  }
  if (rlang::quo_is_symbol(truth)) {
    name <- rlang::as_name(truth)
    value <- get0(name, rlang::quo_get_env(truth))
    if (name %in% names(data) && (is.null(value) || is.function(value))) {
      return(name)
    }
  }
  rlang::eval_tidy(truth)
}

# Any form of the truth, as a tibble of `item`, `position` and perhaps `task`.
truth_rows <- function(truth, study, call) {
  columns <- study$columns
  if (rlang::is_string(truth)) {
    columns$position <- find_column(study$data, truth, "truth", call = call)
    return(truth_table(study$data, columns, call))
  }
  if (is.data.frame(truth)) {
    if ("truth" %in% names(truth)) columns$position <- "truth"
    return(truth_table(check_data(truth, "truth", call), columns, call))
  }
  worded <- is.character(truth) || is.factor(truth)
  if (!worded && !(is.numeric(truth) && rlang::is_named(truth))) {
    abort_judgr("truth", c(
      "{.arg truth} must be a data frame of items and positions, the items in
       order as text, positions named by item, or the name of a column.",
      x = "It is {.obj_type_friendly {truth}}.",
      i = if (is.numeric(truth)) {
        "Numbers without names could be items or positions. If they are items in
         order, pass {.code as.character(truth)}."
      }
    ), call = call)
  }
  truth <- reference_positions(truth, "truth", call)
  tibble::tibble(item = names(truth), position = unname(truth))
}

# Its columns are named as in the data, or else by their roles.
truth_table <- function(truth, columns, call) {
  named <- function(role) intersect(c(columns[[role]], role), names(truth))
  read <- function(role, reader) {
    name <- find_column(
      truth, c(named(role), role)[[1]], role,
      data_arg = "truth", call = call
    )
    reader(truth[[name]], name, call = call)
  }
  labels <- function(role) {
    coded <- read(role, column_labels)
    coded$labels[coded$index]
  }
  has_tasks <- !is.null(columns$task) || length(named("task")) > 0
  vctrs::vec_unique(tibble::tibble(
    task = if (has_tasks) labels("task"), item = labels("item"),
    position = read("position", column_numbers)
  ))
}

# One task cut from a larger study still says which it is.
lone_task <- function(data) {
  labels <- unique(data[["task"]])
  if (length(labels) == 1) labels
}

task_truth <- function(rows, items, label, call) {
  rows <- rows[!is.na(rows$position), ]
  given <- label_text(rows$item)
  found <- match_labels(items, given)
  if (anyNA(found)) {
    abort_judgr("truth", c(
      "{.arg truth} gives no position for
       {.val {label_text(items[is.na(found)])}}{in_task(label)}.",
      i = "Check that items and tasks are spelled as in the data."
    ), call = call)
  }
  if (anyDuplicated(given)) {
    abort_judgr("truth", c(
      "{.arg truth} has the item {.val {given[anyDuplicated(given)]}} more than
       once{in_task(label)}.",
      i = "Give it one row for each task and item."
    ), call = call)
  }
  if (length(given) > length(items)) {
    inform_judgr("truth", "The data lack {.val {given[-found]}}{in_task(label)},
                           so that part of {.arg truth} is not scored.")
  }
  position <- rows$position[found]
  if (all(position == position[[1]])) {
    abort_judgr(
      "truth", "{.arg truth} puts no item before another{in_task(label)}.",
      call = call
    )
  }
  position
}

#' The kind of each task
#' @param kind Quosure of the user's argument.
#' @inheritParams read_truth
#' @return Vector with a label for each task, or `NULL`.
#' @noRd
read_kinds <- function(kind, study, call = caller_env()) {
  data <- study$data
  name <- find_column(data, kind, "kind", "all tasks are alike", call = call)
  if (is.null(name)) {
    return(NULL)
  }
  kinds <- column_labels(data[[name]], name, call = call)
  task <- if (is.null(study$task_labels)) {
    rep(1L, nrow(data))
  } else {
    match_labels(data[[study$columns$task]], study$task_labels)
  }
  own <- kinds$index[match(seq_along(study$tasks), task)]
  row <- match(TRUE, own[task] != kinds$index)
  if (!is.na(row)) {
    abort_judgr("column", c(
      "Column {.val {name}} must have one value for each task, but it
       changes{in_task(study$task_labels[task[row]])} at row {row}.",
      i = if (is.null(study$task_labels)) task_hint
    ), call = call)
  }
  kinds$labels[own]
}

#' Stack a table for each task, under the columns `kind` and `task` if any
#' @param tables List of tibbles.
#' @param labels,kinds Vectors with an element for each task, or `NULL`.
#' @noRd
stack_crowd <- function(tables, labels, kinds) {
  table <- stack_tasks(tables, labels)
  if (is.null(kinds)) {
    return(table)
  }
  vctrs::vec_cbind(kind = rep(kinds, vapply(tables, nrow, integer(1))), table)
}
