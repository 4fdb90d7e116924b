check_mallows_fit <- function(fit, call = caller_env()) {
  check_fit(fit, "mallows_fit", "mallows_fit", mallows_fit_is_whole, call)
}

mallows_fit_is_whole <- function(fit) {
  settings <- fit$settings
  has_prior <- !is.null(fit$prior)
  given <- settings[c("ability", "theta0", "lambda", "theta_star")]
  do.call(mallows_settings, c(given[lengths(given) > 0], has_prior = has_prior))
  all(
    length(fit$tasks) == length(fit$task_labels %||% 1),
    is.null(fit$task_labels) == is.null(fit$columns$task),
    is.atomic(fit$task_labels %||% 1), !anyNA(fit$task_labels),
    has_columns(fit$data, fit$columns),
    !has_prior || has_columns(fit$prior, fit$prior_columns),
    rlang::is_scalar_integer(fit$seed), !anyNA(fit$seed),
    rlang::is_string(settings$ability),
    rlang::is_string(settings$unranked %||% "last", c("last", "unknown")),
    vapply(fit$tasks, task_is_whole, logical(1), settings, has_prior)
  )
}

has_columns <- function(data, columns) {
  is.data.frame(data) && all(unlist(columns) %in% names(data)) &&
    rlang::is_string(columns$item) &&
    all(vapply(columns, function(x) rlang::is_string(x %||% ""), logical(1)))
}

task_is_whole <- function(task, settings, has_prior) {
  size <- settings$chains * settings$draws
  n <- length(task$items)
  checks <- task$diagnostics
  all(
    is.atomic(task$items), !anyNA(task$items),
    !is.null(task$prior) == has_prior,
    vapply(task_groups(task), function(name) {
      group_is_whole(task_group(task, name), size, n, settings$unranked)
    }, logical(1)),
    identical(sort(task$median), seq_len(n)),
    model_is_whole(task$model, settings),
    length(task$draws$theta_star) == size * has_prior,
    is.finite(task$draws$theta_star), task$draws$theta_star >= 0,
    nrow(checks) > 0, is.character(checks$variable), is.double(checks$rhat),
    is.double(checks$ess), checks$rhat > 0, checks$ess > 0,
    rlang::is_scalar_integer(task$thin), task$thin > 0
  )
}

group_is_whole <- function(group, size, n, unranked) {
  answers <- group$answers
  people <- length(answers$count)
  found <- .Call(C_responses_structure, answers)
  all(
    identical(dim(group$position), c(size, n)), is.integer(group$position),
    group$position >= 1, group$position <= n,
    rowSums(group$position) == n * (n + 1) / 2,
    identical(dim(group$hyper), c(size, 2L)), group$hyper > 0,
    is.finite(group$hyper), identical(answers$n_items, n),
    identical(answers[names(found)], found),
    answers$last == identical(unranked, "last"),
    !is.null(unranked) || length(answers$item) == n * people,
    lengths(answers[c("participants", "pattern")]) == people,
    !anyNA(answers$participants), answers$pattern %in% (seq_len(people) - 1)
  )
}

model_is_whole <- function(model, settings) {
  priors <- vapply(model[c("mean", "shape", "link")], identity, numeric(4))
  numbers <- vapply(
    c(model[c("rate", "theta_star")], model$nodes[c("size", "step", "first")]),
    identity, numeric(1)
  )
  all(
    identical(model$shared, as.integer(settings$ability == "shared")),
    is.finite(priors[1:2, ]), priors[2, ] >= 0, priors[3, ] <= priors[4, ],
    is.finite(numbers), numbers[1:4] >= 0
  )
}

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

#' Make a table for each task and stack them, with a `task` column if needed
#' @param fit A `mallows_fit`.
#' @param make Function of a task and `...`, which returns a tibble.
#' @noRd
by_task <- function(fit, make, ...) {
  stack_tasks(lapply(fit$tasks, make, ...), fit$task_labels)
}

stack_tasks <- function(tables, labels) {
  if (is.null(labels)) {
    return(tables[[1]])
  }
  # Items become text in a task to which a prior group of another type adds one.
  text <- vapply(tables, function(x) is.character(x[["item"]]), logical(1))
  for (k in which(!text & any(text))) {
    tables[[k]]$item <- label_text(tables[[k]]$item)
  }
  vctrs::vec_cbind(
    tibble::tibble(task = rep(labels, vapply(tables, nrow, integer(1)))),
    vctrs::vec_rbind(!!!tables)
  )
}

# What is worked out from a fit with random numbers is the same on every call,
# and leaves the user's own stream alone.
with_fit_seed <- function(fit, run, ...) {
  run_seeded(list(job = fit, seed = fit$seed), run, list(...))
}

# At most `most` indices, spread evenly over all the draws.
spread_draws <- function(size, most) {
  unique(round(seq(1, size, length.out = min(size, most))))
}
