#' Tables from a fit of choices
#'
#' @param x,object A fit from [pairs_fit()] or [best_worst_fit()].
#' @param component String: which table `tidy()` gives.
#' @inheritParams tidy.judgr_ratings
#' @return Tibbles. `tidy()` gives:
#'   * `"scores"`: each `item`'s score as `estimate`, with `std.error`,
#'     `conf.low` and `conf.high`, and any `set`.
#'   * `"terms"`: the same for each `term` of the model, named as the arguments
#'     of [choices_simulate()]. Only the two leans have standard errors.
#'
#'   `glance()` gives `n_participants`, `n_items`, `n_sets`, `nobs` (the trials
#'   with an answer), the terms in `allow_for`, the `ssr` of
#'   [`reliability()`][reliability.judgr_choices], and `converged`.
#'
#'   `augment()` gives the data, with the chance from
#'   [`predict()`][predict.judgr_choices] as `.fitted`.
#' @examples
#' set.seed(1)
#' fit <- pairs_fit(choices_simulate(items = 8, side = 0.3))
#' tidy(fit, "terms")
#' glance(fit)
#' augment(fit)
#' @export
tidy.judgr_choices <- function(x, component = c("scores", "terms"),
                               level = 0.95, ...) {
  fit <- check_choices_fit(x)
  level <- tidy_level(level, ...)
  if (check_choice(component, c("scores", "terms")) == "scores") {
    table <- item_scores(fit, level)
    table <- tibble::tibble(
      table[names(table) %in% c("item", "set")], estimate = table$score,
      std.error = table$se
    )
  } else {
    values <- choice_parameter_values(fit)
    values <- values[values != 0]
    se <- unlist(lapply(fit$effects, `[[`, "se"))
    table <- tibble::tibble(
      term = names(values), estimate = unname(values),
      std.error = pick(se, match(names(values), names(se)), NA)
    )
  }
  table[c("lower", "upper")] <- interval(table$estimate, table$std.error, level)
  tidy_intervals(table, ...)
}

# A fit's model, as the arguments of `choices_simulate()`.
choice_parameter_values <- function(fit) {
  values <- as.list(fit$parameters)
  c(
    sd_items = sqrt(values$stimulus),
    sd_discrimination = sqrt(values$scale) * "discrimination" %in% fit$terms,
    taste = values$taste^2, side = sum(fit$effects$side$estimate),
    sd_side = sqrt(values$side) * "side" %in% fit$terms,
    carryover = sum(fit$effects$carryover$estimate), tie = tie_threshold(fit)
  )
}

#' @rdname tidy.judgr_choices
#' @export
glance.judgr_choices <- function(x, ...) {
  fit <- check_choices_fit(x)
  tibble::tibble(
    n_participants = vctrs::vec_unique_count(fit$choices$shown$person),
    n_items = sum(!is.na(fit$score)), n_sets = n_sets(fit), nobs = nobs(fit),
    allow_for = if (length(fit$terms) > 0) toString(fit$terms) else "none",
    ssr = separation(fit), converged = fit$converged
  )
}

#' @rdname tidy.judgr_choices
#' @export
augment.judgr_choices <- function(x, ...) {
  check_no_dots(...)
  data <- check_choices_fit(x)$data
  data$.fitted <- stats::predict(x)
  data
}

#' @rdname tidy.judgr_choices
#' @export
nobs.judgr_choices <- function(object, ...) {
  max(check_choices_fit(object)$choices$shown$choice)
}
