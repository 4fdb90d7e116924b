#' Do groups differ in their order, or in their ability?
#'
#' Two tests on a fit to everyone's orderings. Each allows for what the other
#' is about: an able group and a poor one may share an order, and groups with
#' opposite orders may be equally able.
#'
#' @section Order:
#' An able group's mean positions are more spread out than a poor group's, even
#' if both have one order in mind. So each answer is compared with those that
#' the model gives at the same distance from the common order, and with the same
#' ties and gaps. The statistic sums, over items, how far the groups differ in
#' what is left, beyond a pattern that grows with ability, and beyond what
#' unevenly spaced items would give. By chance it is about its `df`. Its *p*
#' value comes from flipping the signs of people's contributions, which lets
#' groups differ in size and spread. A group that only feels more strongly about
#' some pair counts as differing in order.
#'
#' Where groups gave top lists of different lengths, the longer are cut to
#' match, for both tests.
#'
#' Each item's *p* value is adjusted for all the items by the largest difference
#' in each flip (Westfall and Young, 1993). It is the larger of two: one with
#' ability allowed for, and one without.
#'
#' @section Ability:
#' With a `truth`, that is each person's [accuracy][person_accuracy]. Without
#' one, it is their agreement with their own group's order, which takes three
#' people in a task. That order is drawn many times from its posterior, so a
#' small group is not flattered by its own best fit, and the doubt about it is
#' in the test. A covariate's groups are its values, if it has few, or about
#' five bands of it. These are also cut where the order plainly changes, which
#' takes about four people. With `shared_error = 0`, the text speaks only of
#' agreement.
#'
#' The *F* test has a sandwich variance over people. For two groups it is
#' Welch's statistic, with other degrees of freedom than `t.test()`'s, and
#' within people the paired *t* test.
#'
#' @section Several tasks and columns:
#' Tasks are tested together, and a column may vary between people or within
#' them. Where each group had tasks of its own, as with lists that are easy or
#' hard, those are taken as a sample too. Otherwise the tests are about these
#' tasks. Orders are compared within a task, or between tasks that are groups
#' and have the same items.
#'
#' Several columns are tested with their interactions. Each term allows for all
#' that do not contain it, as in a Type II analysis of variance.
#'
#' @param fit A fit from [mallows_fit()].
#' @param group One to four columns of the fit's data, as bare names or strings:
#'   `sex`, or `c(sex, age)`. Numbers with more than two values are a covariate,
#'   such as age, which is tested for a linear trend. Make them a factor if they
#'   are labels, or if both ends may differ from the middle. People with no
#'   value are left out, with a message.
#' @param times Whole number of flips.
#' @param truth The true order, in any form that [crowd_score()] takes, or
#'   `NULL`.
#' @param x,object The result of `compare_groups()`.
#' @param component String: which table.
#' @param type String: which of those tables to plot. `NULL` takes the items if
#'   their orders were compared and there is room.
#' @param ... `tidy()` takes `conf.level` and `conf.int`. Otherwise not used.
#' @return A tibble with a row for each `term`, `"order"` and `"ability"`, and,
#'   if there are several, for each `factor` or interaction. It has the
#'   `statistic` and `p.value`; the `effect`, which is the share of the variance
#'   that the groups explain, less what chance would; and `df` and `den.df`.
#'
#'   `tidy()` gives these, with 95% intervals over people from `conf.low` to
#'   `conf.high`:
#'   * `"items"`: for each `item` and `group`, its `n`, and its `mean_position`
#'     there with its `se`; the `shift`, in places later than in the other
#'     groups; and its `p.adjusted`, which is 1 if allowing for ability reverses
#'     the shift. For a covariate, the shift is for each standard deviation.
#'   * `"groups"`: each `group`'s `n`, and mean `accuracy` with its `se`, with
#'     tasks and other columns allowed for. A covariate is cut at its median.
#'
#'   [report_text()] gives the result in APA style.
#' @references Westfall, P. H., & Young, S. S. (1993). *Resampling-based
#'   multiple testing*. Wiley.
#' @examples
#' set.seed(1)
#' young <- mallows_simulate(
#'   c("work", "love", "fun", "health", "faith"), 30, 0.8
#' )
#' old <- mallows_simulate(c("health", "work", "love", "fun", "faith"), 20, 0.8)
#' old$participant <- old$participant + 30
#' values <- rbind(cbind(young, age = "young"), cbind(old, age = "old"))
#' found <- compare_groups(mallows_fit(values, shared_error = 0), age)
#' found
#' tidy(found)
#' plot(found)
#' @export
compare_groups <- function(fit, group, times = 999, truth = NULL) {
  fit <- check_mallows_fit(fit)
  rlang::check_required(group)
  call <- rlang::current_env()
  times <- check_number(times, 1, 1e6, whole = TRUE)
  columns <- compared_columns(fit, rlang::enquo(group), call)
  truth <- rlang::enquo(truth)
  truth <- if (!is_null_argument(truth)) read_truth(truth, fit)
  study <- group_study(fit, columns, truth, call)
  cut <- any(vapply(study$pools, `[[`, logical(1), "cut"))
  if (cut) {
    inform_judgr("cut_lists", "The groups differed in how many items they
      placed, so the longer lists were cut to match.")
  }
  # Only the flips depend on the user's seed.
  with_own_seed(1L, {
    pools <- Filter(function(pool) has_groups(pool, study), study$pools)
    own <- own_accuracies(study, if (is.null(truth)) study$pools else pools)
    accuracy <- if (is.null(truth)) own else true_accuracies(study)
    study$pools <- lapply(pools, add_residuals, rowMeans(own), study)
  })
  if (anyNA(accuracy)) {
    inform_judgr("small_group", "Left out of the second test:
      {sum(is.na(accuracy[, 1]))} ordering{?s} in groups of under three, which
      have no order of their own.")
  }
  terms <- study$terms
  ability <- lapply(terms, test_ability, accuracy, study)
  tests <- Map(function(term, ability) {
    vctrs::vec_rbind(
      order = test_order(term, study, times), ability = ability$test,
      .names_to = "term"
    )
  }, terms, ability)
  items <- lapply(terms[columns], moved_items, study, times)
  stack <- function(tables) stack_terms(tables, length(columns) > 1)
  found <- new_result(stack(tests), "judgr_groups", NULL)
  attr(found, "details") <- list(
    items = stack(items), groups = stack(lapply(ability, `[[`, "groups")),
    terms = Map(function(term, ability) {
      c(
        term["columns"], ability[c("slope", "within", "over_tasks")],
        covariate = !is.null(term$values)
      )
    }, terms, ability),
    times = times, cut = cut, scored = !is.null(truth),
    has_truth = has_truth(fit)
  )
  found
}

compared_columns <- function(fit, group, call) {
  expr <- rlang::quo_get_expr(group)
  if (!is.call(expr) && length(held_value(fit$data, group)) < 2 &&
        length(expr) < 2) {
    return(find_column(fit$data, group, "group", call = call))
  }
  columns <- unname(find_columns(fit$data, group, "group", call))
  if (length(columns) > 4) {
    abort_judgr(
      "column", "{.arg group} takes at most 4 columns, not {length(columns)}.",
      call = call
    )
  }
  columns
}

has_groups <- function(pool, study) {
  any(vapply(study$terms, function(term) {
    vctrs::vec_unique_count(term$x[pool$rows, , drop = FALSE]) > 1
  }, logical(1)))
}

# The tables of some terms as one, with a `factor` column if there are several.
stack_terms <- function(tables, several) {
  tables <- Filter(length, tables)
  tibble::as_tibble(vctrs::vec_rbind(
    !!!tables, .names_to = if (several) "factor" else rlang::zap()
  ))
}

#' @rdname compare_groups
#' @export
tidy.judgr_groups <- function(x, component = c("items", "groups"), ...) {
  table <- group_details(x)[[check_choice(component, c("items", "groups"))]]
  level <- tidy_level(0.95, ...)
  if (nrow(table) > 0) {
    ends <- interval(
      table[["accuracy"]] %||% table$mean_position, table$se, level,
      pmax(table$n - 1, 1)
    )
    of_items <- "last" %in% names(table)
    table$lower <- pmax(ends$lower, 0 + of_items)
    table$upper <- pmin(ends$upper, table[["last"]] %||% 1)
    table[["last"]] <- NULL
  }
  tidy_intervals(table, ...)
}

group_details <- function(x, call = caller_env()) {
  check_crowd_result(
    x, c("term", "statistic", "p.value", "effect"), "compare_groups", call
  )
  attr(x, "details")
}
