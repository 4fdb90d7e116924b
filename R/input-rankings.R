#' Check the data of a study of orderings, and code it as integers
#'
#' @param data,prior The user's data frames; `prior` may be `NULL`.
#' @param selections List of quosures or strings: `item`, `position`,
#'   `participant` and `task`, and `count` only if the user passed it.
#' @param unranked The user's argument.
#' @param recall List from `check_recall()`, if the caller has those arguments.
#' @param call Environment of the function that the user called.
#' @return List: `data` and `prior` as tibbles; `columns` and `prior_columns`,
#'   their names by role; `task_labels`, or `NULL`; and `tasks`, each with its
#'   `items`, and its `witnesses` and `prior` from `new_answers()`.
#' @noRd
read_rankings <- function(data, prior, selections, unranked, recall = NULL,
                          call = caller_env()) {
  if (!is.null(unranked) && !rlang::is_string(unranked, c("last", "unknown"))) {
    abort_argument(unranked, 'NULL, "last" or "unknown"', "unranked", call)
  }
  own <- ranking_rows(data, selections, "data", call)
  other <- if (!is.null(prior)) ranking_rows(prior, selections, "prior", call)
  prior_task <- if (!is.null(other)) match_tasks(own, other, call)
  tasks <- lapply(seq_along(own$by_task), function(k) {
    groups <- list(witnesses = task_rows(own, k))
    if (!is.null(other)) groups$prior <- task_rows(other, prior_task[[k]])
    studied <- studied_items(recall$items, own, k, call)
    groups <- lapply(groups, keep_recalled, studied, recall)
    items <- studied %||% task_items(groups, unranked, call)
    task <- c(
      list(items = items), lapply(groups, read_answers, items, unranked, call)
    )
    task$set_aside <- rbind(groups$witnesses$set_aside, groups$prior$set_aside)
    task
  })
  warn_of_spare_task(own)
  list(
    data = own$data, prior = other$data, columns = own$columns,
    prior_columns = other$columns, task_labels = own$task_labels, tasks = tasks
  )
}

#' Read the columns of one data frame of orderings
#' @param arg String: the name of the data frame's argument.
#' @noRd
ranking_rows <- function(data, selections, arg, call) {
  if (is.matrix(data)) {
    abort_judgr("data", c(
      "{.arg {arg}} must be a long data frame, not a matrix, because ranks and
       orderings look alike.",
      i = "If each column is an item and holds its rank, convert it with
           {.fn rankings_from_ranks}.",
      i = "If each column is a place and holds an item, convert it with
           {.fn rankings_from_orders}."
    ), call = call)
  }
  counted <- isTRUE(attr(data, "counted"))
  data <- check_data(data, arg, call)
  named <- selected_name(data, selections$position, "position", call)
  found <- fold_text(names(data)) %in% fold_text(named)
  placing <- function(x) is.numeric(x) && all(x > 0, na.rm = TRUE)
  if (!any(vapply(data[found], placing, NA))) check_not_choices(data, call)
  columns <- ranking_columns(data, selections, counted, arg, call)
  who <- if (!is.null(columns$participant)) data[[columns$participant]]
  read <- function(role, reader, ...) {
    name <- columns[[role]]
    if (!is.null(name)) reader(data[[name]], name, ..., call = call)
  }
  people <- read("participant", column_labels) %||%
    list(labels = 1L, index = rep(1L, nrow(data)))
  position <- read("position", column_numbers, who)
  refuse_codes(
    position, utils::head(unique(position[which(position <= 0)])),
    columns$position, who, "count the positions from 1.", call,
    class = "position", rule = "must hold positions above 0"
  )
  count <- read("count", column_numbers, who, allow_missing = FALSE)
  odd <- if (!is.null(count)) count < 1 | count > 1e9 | count != round(count)
  if (any(odd)) {
    abort_cells("count", "must hold whole numbers of people, from 1 to 10^9",
      count, odd, columns$count, who, call = call
    )
  }
  tasks <- read("task", column_labels, who)
  rows <- seq_len(nrow(data))
  list(
    arg = arg, data = data, columns = columns, people = people,
    items = read("item", column_labels, who), position = position,
    count = count, task_labels = tasks$labels,
    by_task = if (is.null(tasks)) list(rows) else split(rows, tasks$index)
  )
}

# `counted` says that `read_preflib()` made the column `count`.
ranking_columns <- function(data, selections, counted, arg, call) {
  if_null <- list(
    participant = "all the rows are one person's", task = "there is one task",
    count = "each ordering is one person's"
  )
  count <- selections$count
  # Each group may come with counts or without.
  if (arg == "prior" && !is.null(count)) {
    name <- selected_name(data, count, "count", call)
    selections$count <- if (isTRUE(name %in% names(data))) name
  }
  columns <- role_columns(data, selections, if_null, arg, call)
  if (is.null(count) && "count" %in% setdiff(names(data), unlist(columns))) {
    if (counted) {
      return(c(columns, count = "count"))
    }
    inform_judgr("count", "Column {.val count} of {.arg {arg}} is not used. If
      it says how many people gave each ordering, pass {.code count = count}.")
  }
  columns
}

# Which of the prior group's tasks goes with each of the witnesses'.
match_tasks <- function(own, other, call) {
  if (is.null(own$task_labels)) {
    return(1L)
  }
  found <- match_labels(own$task_labels, other$task_labels)
  if (anyNA(found)) {
    abort_judgr("prior", c(
      "{.arg prior} has no rows for the task{?s}
       {.val {label_text(own$task_labels[is.na(found)])}}.",
      i = "Fit tasks that have no prior group in a call of their own."
    ), call = call)
  }
  spare <- label_text(other$task_labels[-found])
  if (length(spare) > 0) {
    inform_judgr("prior", "{.arg data} has no rows for the task{?s}
      {.val {spare}}, so that part of {.arg prior} is not used.")
  }
  found
}

# One task's rows, with only the labels that occur in them.
task_rows <- function(rows, k) {
  row <- rows$by_task[[k]]
  within <- function(coded) {
    if (length(rows$by_task) == 1) {
      return(coded)
    }
    used <- sort(unique(coded$index[row]))
    list(labels = coded$labels[used], index = match(coded$index[row], used))
  }
  list(
    arg = rows$arg, row = row, task = rows$task_labels[k],
    spare_task = is.null(rows$task_labels) && "task" %in% names(rows$data),
    people = within(rows$people), items = within(rows$items),
    position = rows$position[row], count = rows$count[row]
  )
}

# The items of a task. In partial data, one group may have left some out.
task_items <- function(groups, unranked, call) {
  own <- groups$witnesses$items$labels
  other <- groups$prior$items$labels %||% own
  extra <- other[is.na(match_labels(other, own))]
  absent <- own[is.na(match_labels(own, other))]
  sides <- sum(length(extra) > 0, length(absent) > 0)
  if (sides > !is.null(unranked)) {
    abort_judgr("prior", c(
      "{.arg prior} and {.arg data} must have the same
       items{in_task(groups$witnesses$task)}.",
      x = if (length(extra) > 0) {
        "Only {.arg prior} has {.val {label_text(extra)}}."
      },
      x = if (length(absent) > 0) {
        "Only {.arg data} has {.val {label_text(absent)}}."
      },
      i = "Check the spelling. For an item that a whole group left out, give it
           a row with a missing position, and set {.arg unranked}.",
      i = if (groups$prior$spare_task) task_hint
    ), call = call)
  }
  if (length(extra) == 0) {
    return(own)
  }
  if (identical(class(own), class(extra))) {
    vctrs::vec_c(own, extra)
  } else {
    c(label_text(own), label_text(extra))
  }
}

# Tasks with different items would otherwise be merged into one plausible order.
warn_of_spare_task <- function(rows) {
  spare <- is.null(rows$task_labels) && !"task" %in% rows$columns
  tasks <- if (spare) vctrs::vec_unique_count(rows$data[["task"]] %||% 1)
  if (isTRUE(tasks > 1)) {
    warn_judgr("task", c(
      "Column {.val task} has {tasks} values, but all the rows were taken as one
       task.",
      i = "Pass {.code task = task} to order each alone, or drop the column if
           they belong together."
    ))
  }
}

# Plain text to end a clause with, which names the task if there are tasks.
in_task <- function(task) {
  if (is.null(task)) "" else sentence(" in task {.val {label_text(task)}}")
}

task_hint <- "If the rows hold several tasks, pass {.code task = task}."
