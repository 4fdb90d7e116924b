#' Check that `data` is a data frame with rows
#'
#' @param data The user's argument.
#' @param arg String: its name.
#' @param call Environment of the function that the user called.
#' @return A plain, ungrouped tibble.
#' @noRd
check_data <- function(data, arg = "data", call = caller_env()) {
  if (!is.data.frame(data)) {
    abort_judgr("data", "{.arg {arg}} must be a data frame, not
      {.obj_type_friendly {data}}.", call = call)
  }
  if (nrow(data) == 0 || ncol(data) == 0) {
    problem <- "{.arg {arg}} has no {if (nrow(data)) 'columns' else 'rows'}."
    abort_judgr("data", problem, call = call)
  }
  # setorder() and := change a data.table's columns in place, in a fit too.
  if (inherits(data, "data.table")) data <- data.table::copy(data)
  # scale() and tapply() give a column of numbers as an array.
  flat <- function(x) if (is.array(x) && length(x) == NROW(x)) c(x) else x
  tibble::new_tibble(lapply(data, flat), nrow = nrow(data))
}

#' Find the one column that an argument selects
#'
#' @param data Data frame.
#' @param selection Quosure or string: a bare name, a string, a tidyselect
#'   expression, or `NULL`.
#' @param arg String: the argument's name, which is also the default column.
#' @param if_null String: what `NULL` means ("rows are in trial order"), or
#'   `NULL` if a column is required.
#' @param data_arg String: the name of the data frame's argument.
#' @param call Environment of the function that the user called.
#' @return The column's name, or `NULL`.
#' @noRd
find_column <- function(data, selection, arg, if_null = NULL,
                        data_arg = "data", call = caller_env()) {
  name <- selected_name(data, selection, arg, call)
  if (is.null(name) && !is.null(if_null)) {
    return(NULL)
  }
  if (!rlang::is_string(name)) {
    abort_judgr("column", "{.arg {arg}} must name one column.", call = call)
  }
  found <- names(data)[names(data) %in% name]
  if (length(found) == 0 && name == arg) {
    found <- names(data)[fold_text(names(data)) %in% name]
  }
  if (length(found) > 1) {
    abort_judgr("column", c(
      "{.arg {arg}} could mean any of the columns {.val {found}}.",
      i = "Give the column a name of its own, and pass it as {.arg {arg}}."
    ), call = call)
  }
  if (length(found) == 0) {
    abort_missing_column(data, name, arg, if_null, data_arg, call)
  }
  found
}

#' Find a column of its own for each role
#' @param selections List of `find_column()`'s selections, named by role.
#' @param if_null List of its `if_null`s, named by role.
#' @inheritParams find_column
#' @return List of column names by role, with `NULL` for a role not in use.
#' @noRd
role_columns <- function(data, selections, if_null, data_arg, call) {
  columns <- Map(function(selection, role) {
    if (!is.null(selection)) {
      find_column(data, selection, role, if_null[[role]], data_arg, call)
    }
  }, selections, names(selections))
  used <- unlist(columns)
  shared <- used[used %in% used[duplicated(used)]]
  if (length(shared) > 0) {
    abort_judgr("column", "{.arg {names(shared)}} must name different columns,
      but {.val {unique(shared)}} is used more than once.", call = call)
  }
  columns
}

selected_name <- function(data, selection, arg, call) {
  if (!rlang::is_quosure(selection)) {
    return(selection)
  }
  if (rlang::quo_is_missing(selection)) {
    return(arg)
  }
  expr <- rlang::quo_get_expr(selection)
  if (is.null(expr) || is.character(expr)) {
    return(expr)
  }
  if (!is.symbol(expr)) {
    at <- select_columns(data, selection, arg, call, allow_rename = FALSE)
    return(names(at))
  }
  held <- held_value(data, selection, absent = NA)
  if (is.null(held) || rlang::is_string(held)) held else as.character(expr)
}

# The value of a bare name that is a variable rather than a column.
held_value <- function(data, selection, absent = NULL) {
  name <- if (rlang::quo_is_symbol(selection)) rlang::as_name(selection)
  if (is.null(name) || name %in% names(data)) {
    return(absent)
  }
  value <- get0(name, rlang::quo_get_env(selection), ifnotfound = absent)
  if (is.null(value) || is.vector(value)) value else absent
}

select_columns <- function(data, selection, arg, call, ...) {
  rlang::try_fetch(
    tidyselect::eval_select(selection, data, ...),
    error = function(cause) {
      problem <- "Can't select the columns for {.arg {arg}}."
      abort_judgr("column", problem, parent = cause, call = call)
    }
  )
}

# What labs often call the default columns.
column_synonyms <- c(
  participant = "^(id|pid|subj|worker|prolific|responseid)",
  stimulus = "^(item|image|word|picture)", rating = "^(response|answer|slider)",
  trial = "^(order|index)", item = "^(event|stim)", position = "^(rank|place)"
)

# A shared stem ("stim", "trial_index") or a synonym outweighs mere length.
nearest_name <- function(name, names) {
  distance <- utils::adist(tolower(name), tolower(names))[1, ] /
    pmax(nchar(name), nchar(names))
  stem <- startsWith(tolower(names), tolower(substr(name, 1, 4)))
  if (!any(stem) && name %in% names(column_synonyms)) {
    stem <- grepl(column_synonyms[[name]], tolower(names))
  }
  names[which.min(distance - stem)]
}

abort_missing_column <- function(data, name, arg, if_null, data_arg, call) {
  abort_judgr("column", c(
    "{.arg {data_arg}} has no column {.val {name}}.",
    i = "The nearest is {.val {nearest_name(name, names(data))}}; its columns
         are {.val {names(data)}}.",
    i = if (data_arg == "data") "Name the right one with {.arg {arg}}.",
    i = if (!is.null(if_null)) "Use {.code {arg} = NULL} if {if_null}."
  ), call = call)
}
