#' @importFrom posterior as_draws
#' @export
posterior::as_draws

#' Posterior draws from a fit to orderings
#'
#' Hands the draws to the posterior package, and so to bayesplot and others. A
#' fit does not store each person's theta. Those are drawn here, given the
#' stored draws, and are the same on every call. The draws are the model's own,
#' also where [consensus()] rests on resampled people.
#'
#' @param x A fit from [mallows_fit()].
#' @param abilities Flag: include each person's theta? They take 8 bytes for
#'   each person and draw.
#' @inheritParams consensus
#' @param ... For the other formats, `abilities` and `task`.
#' @return A [posterior::draws_array()] with the variables `position[item]` and
#'   `theta[participant]`, and whichever of `theta0`, `lambda` and `theta_star`
#'   were inferred. A shared theta is just `theta`. Those of a prior group start
#'   with `prior_`. If the fit has tasks, the task is the first index, as in
#'   `position[task,item]` and `theta0[task]`. Camps count as tasks, and each
#'   has a `share`. The other functions give the same in posterior's other
#'   formats.
#' @examples
#' set.seed(1)
#' fit <- mallows_fit(sim_events[sim_events$task == "clay", ])
#' posterior::summarise_draws(as_draws(fit, abilities = FALSE))
#' @export
as_draws.mallows_fit <- function(x, abilities = TRUE, task = NULL, ...) {
  check_no_dots(...)
  fit_draws(x, abilities, task, label_text)
}

#' @rdname as_draws.mallows_fit
#' @importFrom posterior as_draws_array
#' @export
as_draws_array.mallows_fit <- function(x, ...) {
  as_draws.mallows_fit(x, ...)
}

#' @rdname as_draws.mallows_fit
#' @importFrom posterior as_draws_df
#' @export
as_draws_df.mallows_fit <- function(x, ...) {
  posterior::as_draws_df(as_draws.mallows_fit(x, ...))
}

#' @rdname as_draws.mallows_fit
#' @importFrom posterior as_draws_matrix
#' @export
as_draws_matrix.mallows_fit <- function(x, ...) {
  posterior::as_draws_matrix(as_draws.mallows_fit(x, ...))
}

#' @rdname as_draws.mallows_fit
#' @importFrom posterior as_draws_list
#' @export
as_draws_list.mallows_fit <- function(x, ...) {
  posterior::as_draws_list(as_draws.mallows_fit(x, ...))
}

#' @rdname as_draws.mallows_fit
#' @importFrom posterior as_draws_rvars
#' @export
as_draws_rvars.mallows_fit <- function(x, abilities = TRUE, task = NULL, ...) {
  check_no_dots(...)
  # posterior reads commas, brackets and numbers in an index as its own syntax.
  labels <- character()
  stand_in <- function(x) {
    labels <<- union(labels, label_text(x))
    paste0("l", match(label_text(x), labels))
  }
  draws <- posterior::as_draws_rvars(fit_draws(x, abilities, task, stand_in))
  for (name in names(draws)) {
    if (is.null(dimnames(draws[[name]]))) next
    dimnames(draws[[name]]) <- lapply(dimnames(draws[[name]]), function(x) {
      labels[as.integer(substring(x, 2))]
    })
  }
  draws
}

#' @param as_index Function from labels to the text of their indices.
#' @inheritParams as_draws.mallows_fit
#' @noRd
fit_draws <- function(x, abilities, task, as_index, call = caller_env()) {
  x <- check_mallows_fit(x, call)
  check_flag(abilities, call = call)
  x <- camps_as_tasks(select_tasks(x, task, call))
  abilities <- abilities && x$settings$ability == "individual"
  shape <- c(x$settings$draws, x$settings$chains)
  if (abilities) {
    people <- vapply(x$tasks, function(task) {
      length(c(task$witnesses$count, task$prior$count))
    }, integer(1))
    check_cells(
      prod(shape) * sum(people),
      "Use `abilities = FALSE`; abilities() summarises every theta.", call
    )
  }
  values <- do.call(cbind, lapply(seq_along(x$tasks), function(k) {
    with_fit_seed(x, task_draws, k, abilities, as_index)
  }))
  variables <- colnames(values)
  dim(values) <- c(shape, length(variables))
  dimnames(values) <- list(NULL, NULL, variables)
  posterior::as_draws_array(values)
}

#' One task's draws, as a double matrix of draws by named variables
#' @param k Whole number: which task of `fit`.
#' @inheritParams fit_draws
#' @noRd
task_draws <- function(fit, k, abilities, as_index) {
  task <- fit$tasks[[k]]
  label <- if (!is.null(fit$task_labels)) as_index(fit$task_labels[k])
  indexed <- function(x, name, index) {
    index <- paste0(label, if (!is.null(label)) ",", as_index(index))
    colnames(x) <- paste0(name, "[", index, "]")
    x
  }
  groups <- lapply(task_groups(task), function(group) {
    part <- task_group(task, group)
    prefix <- if (group == "prior") "prior_"
    theta <- if (abilities) {
      .Call(
        C_mallows_thetas, finer_model(task$model), part$answers,
        t(part$position), part$hyper
      )
    }
    cbind(
      indexed(part$position + 0, paste0(prefix, "position"), task$items),
      if (abilities) {
        indexed(theta, paste0(prefix, "theta"), part$answers$participants)[
          , task$is_member %||% TRUE,
          drop = FALSE
        ]
      }
    )
  })
  hyper <- task_variables(task)$hyper
  if (!is.null(label)) {
    colnames(hyper) <- sprintf("%s[%s]", colnames(hyper), label)
  }
  do.call(cbind, c(groups, list(hyper)))
}
