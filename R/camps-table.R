#' Who is in which camp?
#'
#' With `camps` above 1, [mallows_fit()] fits a mixture: each camp has an order
#' and a share of the people, and each person has a theta. All thetas come from
#' one distribution, so a crowd of mixed ability is one camp. Camps are numbered
#' from the largest down, and [consensus()], [precedence()], [abilities()] and
#' the plots give each one's results.
#'
#' Given several numbers, the fit leaves a fifth of the people out at a time,
#' and keeps the least number that no larger one beats by two standard errors in
#' predicting them. That choice does not depend on the seed.
#'
#' Camps also predict better in one crowd that finds some items nearly tied. So
#' the fit draws such crowds, and says so if its camps gain no more than theirs.
#'
#' Separate searches look for the best camps, and the chains move between all
#' that are nearly as good. If no two searches agree, the fit warns. Where
#' people depart from the model, the intervals for orders and shares come from
#' resampling them. The chances of membership are the model's own.
#'
#' @param fit A fit from [mallows_fit()].
#' @param component String: which table.
#' @inheritParams consensus
#' @return A tibble, with a `task` column if the fit has tasks:
#'   * `"members"`: each `participant`'s most probable `camp`, and its
#'     `probability`.
#'   * `"shares"`: each `camp`'s `share` of the people, from `lower` to `upper`.
#'   * `"choice"`: each number of `camps` tried; the `log_lik` of the left-out
#'     people; its `gain` over the first, with a standard error `se`; and which
#'     was `chosen`.
#' @examples
#' set.seed(1)
#' sweet <- mallows_simulate(c("fig", "pear", "plum", "lime", "kale"), 20, 1.5)
#' sour <- mallows_simulate(c("lime", "kale", "plum", "fig", "pear"), 12, 1.5)
#' sour$participant <- sour$participant + 20
#' fit <- mallows_fit(rbind(sweet, sour), camps = 1:3, shared_error = 0)
#' fit
#' camps(fit)
#' camps(fit, "choice")
#' @export
camps <- function(
  fit, component = c("members", "shares", "choice"), level = 0.95, task = NULL
) {
  fit <- select_tasks(check_mallows_fit(fit), task)
  component <- check_choice(component, c("members", "shares", "choice"))
  level <- check_level(level)
  if (component == "choice" && length(fit$settings$camps) == 1) {
    abort_judgr(
      "not_tuned",
      c(
        "This fit did not choose its number of camps.",
        i = "Give it several, as in {.code camps = 1:4}."
      )
    )
  }
  by_task(fit, function(task) {
    chances <- task$membership %||% matrix(1, length(task$witnesses$count))
    camp <- max.col(chances, "first")
    shares <- vapply(task$camps %||% list(task), camp_share, double(3), level)
    switch(
      component,
      members = tibble::tibble(
        participant = task$witnesses$participants, camp = camp,
        probability = chances[cbind(seq_along(camp), camp)]
      ),
      shares = tibble::tibble(
        camp = seq_len(ncol(shares)), share = shares[1, ], lower = shares[2, ],
        upper = shares[3, ]
      ),
      choice = task$choice
    )
  })
}

# A camp's mean share, and an interval that holds for resampled people too.
camp_share <- function(camp, level = 0.95) {
  share <- camp$share %||% 1
  tails <- (1 + c(-1, 1) * level) / 2
  c(mean(share), range(
    stats::quantile(share, tails),
    stats::quantile(camp$resampled_share %||% share, tails)
  ))
}

has_camps <- function(fit) {
  any(vapply(fit$tasks, function(task) !is.null(task[["camps"]]), logical(1)))
}

check_one_order <- function(fit, call = caller_env()) {
  if (has_camps(fit)) {
    abort_judgr("camps", c(
      "This needs one order for each task, and the fit has camps.",
      i = "Fit it again with {.code camps = 1}."
    ), call = call)
  }
  fit
}

#' The fit with each camp in the place of a task, and with `camp_labels`
#' @param fit A `mallows_fit`.
#' @noRd
by_camp <- function(fit) {
  if (!has_camps(fit)) {
    return(fit)
  }
  parts <- lapply(fit$tasks, function(task) task$camps %||% list(task))
  fit$tasks <- do.call(c, parts)
  fit$task_labels <- rep(fit$task_labels, lengths(parts))
  fit$camp_labels <- sequence(lengths(parts))
  fit
}

# The same, with one label for both, where there is room for only one.
camps_as_tasks <- function(fit) {
  fit <- by_camp(fit)
  if (!is.null(fit$camp_labels)) {
    labels <- paste0(
      if (is.null(fit$task_labels)) {
        "Camp "
      } else {
        paste0(label_text(fit$task_labels), ": camp ")
      },
      fit$camp_labels
    )
    fit$task_labels <- in_order(labels)
    fit$camp_labels <- NULL
  }
  fit
}

# As `in_task()`, for part `k` of a fit from `by_camp()`.
in_part <- function(fit, k) {
  paste0(
    if (!is.null(fit$camp_labels)) paste(" of camp", fit$camp_labels[[k]]),
    in_task(fit$task_labels[k])
  )
}
