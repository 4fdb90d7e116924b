#' Tables from a fit to orderings
#'
#' @param x,object A fit from [mallows_fit()].
#' @param component String: which table `tidy()` gives.
#' @param level Number between 0 and 1: the coverage of the intervals.
#' @inheritParams tidy.judgr_ratings
#' @inheritParams consensus
#' @return Tibbles, with a `task` column if the fit has tasks. `tidy()` gives:
#'   * `"consensus"` and `"abilities"`: as [consensus()] and [abilities()].
#'   * `"tasks"`: a row for each task, and for each camp. It has the `order` as
#'     text, with `~` between neighbours that the data cannot separate, and
#'     their number of pairs, `n_unsettled`. The other columns are some of those
#'     of `glance()`, with none for the truth if the fit has camps or no shared
#'     error.
#'   * `"positions"`: the `probability` of each `item` at each `position`, in
#'     the consensus, and the same for the truth as `truth_probability`.
#'   * `"precedence"`: those two probabilities that `item` comes before `other`,
#'     for each pair in the order of the consensus.
#'   * `"conflicts"`: each `item` that the witnesses and the prior group put in
#'     different places, with its place for the `witnesses` and for the `prior`,
#'     and the `bayes_factor` for its being out of its usual place.
#'   * `"set_aside"`: each `participant`'s `item` that was not used, and the
#'     `reason`: `"intrusion"` or `"repeat"`.
#'   * `"pairs"`: a check of the fit. For each pair, how many more people put
#'     `item` before `other` than after, as a share of all: `observed`, and
#'     `expected`, with its interval. Beyond 40 items, it takes 40.
#'   * `"parameters"`: the posterior median `estimate` of each inferred `term`,
#'     with its interval. Those of a prior group start with `prior_`.
#'   * `"diagnostics"`: `rhat` and the bulk effective sample size `ess` of each
#'     `variable`. What never moves in any chain has an R-hat of 1.
#'   * `"check"`: a posterior predictive check. For each range of distances
#'     `from` and `to`, the share of people `observed` that far from the order,
#'     and the share `expected`, with its interval, among new people with
#'     the same ties and gaps. A crowd above 2,000 is sampled down to that.
#'
#'   As in broom, an interval runs from `conf.low` to `conf.high`.
#'
#'   `glance()` gives a row for each task: `n_items`, `n_participants` and
#'   `n_prior`; the median `theta`, which is the witnesses' mean or shared one;
#'   the `agreement`, or share of their pairs that go with the median order;
#'   that order's probability `p_order` and its `expected_swaps`, as a
#'   consensus; the worst `rhat` and `ess` found while fitting, and `converged`;
#'   and, given the `shared_error`, the probability `truth_p_order` that it is
#'   the true order, and the `truth_swaps` to expect between them. With camps,
#'   each has a row.
#'
#'   `augment()` gives the data with `.consensus`, the item's position in the
#'   median order; `.resid`, how many places later than that the person put it,
#'   counting only the items that their answer covers; their `.theta`; and
#'   `.fitted`, the place from which `.resid` is counted.
#'
#'   `coef()` gives the estimates of the `"parameters"` as a named vector, or
#'   for several tasks as a matrix with a row for each. `nobs()` gives the
#'   number of orderings by witnesses, over all tasks.
#' @examples
#' set.seed(1)
#' fit <- mallows_fit(sim_events[sim_events$task == "clay", ])
#' tidy(fit, "parameters")
#' glance(fit)
#' augment(fit)
#' @export
tidy.mallows_fit <- function(x,
                             component = c(
                               "consensus", "abilities", "positions",
                               "parameters", "diagnostics", "check",
                               "precedence", "conflicts", "set_aside", "pairs",
                               "tasks"
                             ),
                             level = 0.95, group = c("witnesses", "prior"),
                             task = NULL, ...) {
  x <- check_mallows_fit(x)
  component <- check_choice(
    component, eval(formals(tidy.mallows_fit)$component)
  )
  level <- tidy_level(level, ...)
  group <- check_group(group, x)
  x <- select_tasks(x, task)
  table <- switch(
    component, consensus = consensus(x, group = group, level = level)[],
    abilities = abilities(x, group, level),
    positions = by_task(by_camp(x), position_table, group),
    parameters = by_task(x, parameter_table, level),
    diagnostics = by_task(by_camp(x), task_diagnostics, x$settings$chains),
    check = with_fit_seed(by_camp(x), by_task, check_table, group, level),
    precedence = by_task(by_camp(x), precedence_table, group),
    conflicts = by_task(x, conflict_table),
    set_aside = by_task(x, set_aside_table),
    pairs = with_fit_seed(x, by_task, pair_check_table, group, level),
    tasks = task_table(x)
  )
  tidy_intervals(table, ...)
}

# Some summary of the draws, as the columns for the consensus and for the truth.
both_probabilities <- function(task, group, summarise) {
  list(
    probability = summarise(consensus_draws(task, group)),
    truth_probability = if (group == "prior") {
      NA_real_
    } else {
      summarise(truth_draws(task))
    }
  )
}

position_table <- function(task, group) {
  n <- length(task$items)
  sorted <- order(group_median(task, group))
  tibble::tibble(
    item = rep(task$items[sorted], each = n), position = rep(seq_len(n), n),
    !!!both_probabilities(task, group, function(x) {
      c(position_shares(x)[, sorted])
    })
  )
}

precedence_table <- function(task, group) {
  pairs <- ordered_pairs(order(group_median(task, group)))
  tibble::tibble(
    item = task$items[pairs[, 1]], other = task$items[pairs[, 2]],
    !!!both_probabilities(task, group, function(x) draw_precedence(x)[pairs])
  )
}

# Every pair of some items, as the rows of a matrix, with the earlier first.
ordered_pairs <- function(items) {
  later <- rev(seq_along(items)) - 1
  cbind(rep(items, later), items[sequence(later, seq_along(items) + 1)])
}

parameter_table <- function(task, level = 0.95) {
  hyper <- task_variables(task)$hyper
  shares <- c(0.5, (1 - level) / 2, (1 + level) / 2)
  values <- vapply(seq_len(ncol(hyper)), function(k) {
    stats::quantile(hyper[, k], shares, names = FALSE)
  }, numeric(3))
  tibble::tibble(
    term = as.character(colnames(hyper)), estimate = values[1, ],
    lower = values[2, ], upper = values[3, ]
  )
}

#' @rdname tidy.mallows_fit
#' @export
glance.mallows_fit <- function(x, ...) {
  x <- check_mallows_fit(x)
  check_no_dots(...)
  by_task(by_camp(x), glance_task, x$settings$shared_error)
}

glance_task <- function(task, shared_error = NA) {
  draws <- consensus_draws(task)
  later <- outer(task$median, task$median, ">")
  tibble::tibble(
    n_items = length(task$items), n_participants = sum(task$witnesses$count),
    n_prior = sum(task$prior$count, 0),
    theta = stats::median(task$draws$hyper[, 1]),
    agreement = 1 - opposed_share(task$witnesses, task$median),
    p_order = order_share(draws, task$median),
    expected_swaps = sum(draw_precedence(draws)[later]),
    rhat = max(task$diagnostics$rhat), ess = min(task$diagnostics$ess),
    converged = has_converged(task$diagnostics), shared_error = shared_error,
    truth_p_order = order_share(truth_draws(task), task$median),
    truth_swaps = sum(draw_precedence(truth_draws(task))[later])
  )
}

#' @rdname tidy.mallows_fit
#' @export
coef.mallows_fit <- function(object, ...) {
  object <- check_mallows_fit(object)
  check_no_dots(...)
  rows <- lapply(object$tasks, function(task) {
    terms <- parameter_table(task)
    rlang::set_names(terms$estimate, terms$term)
  })
  if (length(rows) == 1) {
    return(rows[[1]])
  }
  do.call(rbind, rlang::set_names(rows, label_text(object$task_labels)))
}

#' @rdname tidy.mallows_fit
#' @export
nobs.mallows_fit <- function(object, ...) {
  object <- check_mallows_fit(object)
  sum(vapply(object$tasks, function(task) sum(task$witnesses$count), 1))
}
