task_groups <- function(task) {
  c("witnesses", if (!is.null(task$prior)) "prior")
}

#' One group's part of a fitted task
#' @param task List from `fit_task()`.
#' @param group String: `"witnesses"` or `"prior"`.
#' @return List: the group's `answers`, and its draws of `position` and `hyper`.
#' @noRd
task_group <- function(task, group) {
  prefix <- if (group == "prior") "prior_"
  list(
    answers = task[[group]],
    position = task$draws[[paste0(prefix, "position")]],
    hyper = task$draws[[paste0(prefix, "hyper")]]
  )
}

check_group <- function(group, fit, call = caller_env()) {
  group <- check_choice(group, c("witnesses", "prior"), call = call)
  if (group == "prior" && is.null(fit$prior)) {
    abort_judgr("argument", "This fit has no prior group.", call = call)
  }
  group
}

#' The fit with only some of its tasks
#' @param fit A `mallows_fit`.
#' @param task The user's vector of task labels, or `NULL` for all.
#' @noRd
select_tasks <- function(fit, task, call = caller_env()) {
  if (is.null(task)) {
    return(fit)
  }
  if (is.null(fit$task_labels)) {
    abort_judgr("argument", "This fit has no {.arg task} column.", call = call)
  }
  found <- if (is.atomic(task)) unique(match_labels(task, fit$task_labels))
  if (length(found) == 0 || anyNA(found)) {
    labels <- dQuote(label_text(fit$task_labels), FALSE)
    abort_argument(task, paste("among", toString(labels, 200)), "task", call)
  }
  fit$tasks <- fit$tasks[found]
  fit$task_labels <- fit$task_labels[found]
  fit
}

#' Make a table for each task and stack them, with `task` and `camp` if needed
#' @param fit A `mallows_fit`.
#' @param make Function of a task and `...`, which returns a tibble.
#' @noRd
by_task <- function(fit, make, ...) {
  stack_tasks(lapply(fit$tasks, make, ...), fit$task_labels, fit$camp_labels)
}

stack_tasks <- function(tables, labels, camps = NULL) {
  if (is.null(labels) && is.null(camps)) {
    return(tables[[1]])
  }
  # Items become text in a task to which a prior group of another type adds one.
  text <- vapply(tables, function(x) is.character(x[["item"]]), logical(1))
  for (k in which(!text & any(text))) {
    tables[[k]]$item <- label_text(tables[[k]]$item)
  }
  sizes <- vapply(tables, nrow, integer(1))
  vctrs::vec_cbind(
    tibble::tibble(task = rep(labels, sizes), camp = rep(camps, sizes)),
    vctrs::vec_rbind(!!!tables)
  )
}

# What is worked out from a fit with random numbers is the same on every call,
# and leaves the user's own stream alone.
with_fit_seed <- function(fit, run, ...) {
  run_seeded(list(job = fit, seed = fit$seed), run, list(...))
}
