#' Score a fit and its witnesses against the true order
#'
#' When you know what really happened, this shows how far each person and the
#' model are from it, whether the crowd was wiser than its members, and whether
#' the model knew whom to trust. These are the analyses behind Figures 2, 4 and
#' 5 of Hemmer, Steyvers and Miller (2010).
#'
#' Distances are Kendall's: the number of pairs the wrong way round. Pairs that
#' the truth ties never count. Someone who tied or left out items is judged on
#' the pairs that they did order, and is compared with the model on those same
#' pairs. To average or plot such people, their share of wrong pairs is scaled
#' to the whole order.
#'
#' The wisdom-of-crowds effect is `"strong"` if the model is closer to the truth
#' than every witness, `"weak"` if it is closer than the average witness, and
#' otherwise `"none"`. It describes these data, and is not a test.
#'
#' @param fit A fit from [mallows_fit()], without camps.
#' @inheritParams consensus
#' @param truth The true order, as one of:
#'   * A data frame with the data's item, position and task columns. If it has a
#'     column named `truth`, the positions are read from that.
#'   * A character vector or factor of the items, first to last.
#'   * A numeric vector of positions, named by item.
#'   * The column of the data that holds each item's true position, as a bare
#'     name or a string.
#' @param estimate String: which [consensus()] to score, `"median"` or `"mode"`.
#' @param kind Column of the data, as a bare name or a string, or `NULL`: labels
#'   that sort the tasks into kinds, such as stereotyped and random events.
#'   The text then gives the means of up to six kinds, and the `"distances"`
#'   plot has a panel for each.
#' @param x The result of `crowd_score()`.
#' @param ... Not used.
#' @return A tibble with a row for each task, led by `kind` and `task` if given:
#'   * `n_items`: how many items there are.
#'   * `distance`: the model's. `borda` is that of [aggregate_rankings()], for
#'     which a tie counts half.
#'   * `chance`: the mean distance of a guess. `p.value` is the probability that
#'     a guess does as well as the model. It is exact unless the truth has ties.
#'   * `average` and `best`: the mean and the least distance of the witnesses.
#'   * `better`, `equal` and `worse`: how many witnesses are closer to the truth
#'     than the model, as close, and further.
#'   * `effect`: `"strong"`, `"weak"` or `"none"`.
#'   * `correlation`: Spearman's, between the witnesses' inferred theta and
#'     their accuracy. It is positive if the model trusted the right people, and
#'     `NA` if either does not vary or there are fewer than three answers.
#'   * `people`: a list column, which `tidy()` unpacks.
#'
#'   `tidy()` gives a row for each task and person: their `group`,
#'   `participant`, `count`, `theta`, their `distance` out of `pairs`, the
#'   `model`'s distance on those pairs, and their distance `scaled` to the whole
#'   order.
#'
#'   `glance()` gives one row for all the tasks. Distances and `correlation`
#'   are the means of the tasks'. For `effect`, each witness's mean share of
#'   wrong pairs is compared with the model's in the same tasks.
#' @seealso [autoplot.crowd_score()] for the plots; [report_text()] for APA
#'   prose; [crowd_curve()] for smaller groups.
#' @examples
#' set.seed(1)
#' fit <- mallows_fit(sim_events[sim_events$task == "clay", ])
#' score <- crowd_score(fit, sim_events_truth)
#' score
#' tidy(score)
#' @export
crowd_score <- function(fit, truth, estimate = c("median", "mode"),
                        kind = NULL) {
  fit <- check_one_order(check_mallows_fit(fit))
  estimate <- check_choice(estimate, c("median", "mode"))
  truth <- read_truth(rlang::enquo(truth), fit)
  kinds <- read_kinds(rlang::enquo(kind), fit)
  tables <- lapply(seq_along(truth), function(k) {
    task <- fit$tasks[[k]]
    found <- consensus(fit, estimate, task = fit$task_labels[k])
    score_task(task, match_labels(task$items, found$item), truth[[k]])
  })
  table <- stack_crowd(tables, fit$task_labels, kinds)
  new_result(table, "crowd_score", score_notes(table))
}

#' @rdname crowd_score
#' @export
tidy.crowd_score <- function(x, ...) {
  check_crowd_result(x, score_columns, "crowd_score")
  stack_crowd(x$people, x[["task"]], x[["kind"]])
}

#' @rdname crowd_score
#' @export
glance.crowd_score <- function(x, ...) {
  check_no_dots(...)
  check_crowd_result(x, score_columns, "crowd_score")
  overall_score(x)
}

score_columns <- c(
  "n_items", "distance", "borda", "chance", "average", "correlation", "people"
)

#' Check that a result still has what its methods read
#' @param x Tibble.
#' @param columns Character vector.
#' @param maker String: the function that made it.
#' @noRd
check_crowd_result <- function(x, columns, maker, call = caller_env()) {
  lost <- setdiff(columns, names(x))
  if (length(lost) > 0 || nrow(x) == 0) {
    abort_judgr("fit", c(
      if (nrow(x) == 0) {
        "This result has no rows."
      } else {
        "This result has lost the column{?s} {.val {lost}}."
      },
      i = "Make it again with {.fn {maker}}."
    ), call = call)
  }
}

#' @param task List from `fit_task()`.
#' @param position,truth Numeric vectors: the model's and the true positions.
#' @noRd
score_task <- function(task, position, truth) {
  groups <- lapply(task_groups(task), score_group, task, position, truth)
  witnesses <- groups[[1]]
  # The two groups' ids may be of different types.
  if (length(unique(lapply(groups, function(x) class(x$participant)))) > 1) {
    groups <- lapply(groups, function(x) {
      replace(x, "participant", list(label_text(x$participant)))
    })
  }
  scored <- witnesses[witnesses$pairs > 0, ]
  distance <- truth_distance(position, truth)
  tibble::tibble(
    n_items = length(truth), distance = distance,
    borda = truth_distance(aggregate_borda(task$witnesses)$position, truth),
    chance = true_pairs(truth) / 2, p.value = chance_as_close(distance, truth),
    compare_with_model(scored$scaled, scored$model / scored$pairs *
      true_pairs(truth), scored$count),
    correlation = rank_correlation(scored$theta, -scored$scaled, scored$count),
    people = list(vctrs::vec_rbind(!!!groups))
  )
}

score_group <- function(group, task, position, truth) {
  answers <- task[[group]]
  own <- score_answers(answers, truth)
  wrong <- outer(truth, truth, "-") * outer(position, position, "-") < 0
  theta <- ability_table(task, group)$theta
  scaled <- own$distance * true_pairs(truth) / own$pairs
  tibble::tibble(
    group = group, participant = answers$participants, count = answers$count,
    theta = theta, distance = own$distance,
    pairs = own$pairs, model = pair_totals(answers, wrong),
    scaled = replace(scaled, own$pairs == 0, NA)
  )
}

# The probability that a random order is at most `distance` from the truth.
chance_as_close <- function(distance, truth) {
  ties <- tabulate(match(truth, truth))
  if (all(ties == 1)) {
    return(kendall_null(length(truth))$cumulative[[distance + 1]])
  }
  variance <- function(n) sum(n * (n - 1) * (2 * n + 5)) / 72
  spread <- sqrt(variance(length(truth)) - variance(ties))
  stats::pnorm(distance + 0.5, true_pairs(truth) / 2, spread)
}
