#' Accuracy by the number of witnesses
#'
#' How many witnesses does it take, and how much does a prior help? This draws
#' groups of `k` witnesses, rebuilds the order from each group alone, and scores
#' it against the truth, as in Figures 6 and 7 of Hemmer, Steyvers and Miller
#' (2010). Every method sees the same groups, and the prior group is always used
#' whole.
#'
#' Each Mallows fit is the model of [mallows_fit()] with two short chains, and
#' its answer is the median [consensus()]. You get a warning if the chains
#' disagree in more than a tenth of the fits. The fits run under your
#' [future::plan()], with the same results under any.
#'
#' The worst witnesses are those with the largest share of their pairs wrong.
#' Where people are equally bad, or orders equally good, chance decides. A pair
#' that a simple method ties counts as half a swap, and items that it cannot
#' place stand in the middle.
#'
#' @inheritParams mallows_fit
#' @inheritParams crowd_score
#' @param kind Column of the data, as a bare name or a string, or `NULL`: labels
#'   that sort the tasks into kinds, such as stereotyped and random events.
#'   Plots then pool the tasks of each kind.
#' @param k Vector of whole numbers: the sizes of the groups. `NULL` is every
#'   size for up to 30 witnesses, and otherwise a dozen sizes up to at most 100.
#' @param select String: `"random"` groups, or the `"worst"` witnesses.
#' @param times Whole number of groups to draw for each task and size. If there
#'   are no more possible groups than this, each is used once.
#' @param methods Character vector: any of `"mallows"` and the methods of
#'   [aggregate_rankings()]. With a `prior`, `"mallows"` is fitted both without
#'   it and, as `"mallows_prior"`, with it.
#' @param draws,warmup Whole numbers: how many sweeps each chain keeps, and how
#'   many it first discards.
#' @param x The result of `crowd_curve()`.
#' @param type String: which table `tidy()` gives.
#' @return A tibble with a row for each task, size and method, led by `kind` and
#'   `task` if given:
#'   * `select`, `k` and `method`.
#'   * `distance`: the mean Kendall distance from the truth.
#'   * `se`: its standard error from the drawing of groups, which is 0 if there
#'     was no choice and `NA` if `times` is 1. It does not cover another sample
#'     of witnesses.
#'   * `chance`: the mean distance of a guess.
#'   * `distances`: a list column with each group's.
#'
#'   `tidy(x, "average")` averages the tasks of each kind, at the sizes that
#'   they all have, and adds the number of `tasks` and `se_tasks`, the standard
#'   error between tasks. `tidy(x, "groups")` has a row for each `group` that
#'   was drawn.
#' @seealso [autoplot.crowd_curve()] for the plot.
#' @examples
#' bus <- sim_events[sim_events$task == "bus", ]
#' expected <- sim_events_prior[sim_events_prior$task == "bus", ]
#' set.seed(1)
#' curve <- crowd_curve(bus, sim_events_truth, k = c(1, 2, 4, 8),
#'                      prior = expected, times = 10)
#' curve
#' plot(curve)
#' @export
crowd_curve <- function(data, truth, k = NULL, select = c("random", "worst"),
                        prior = NULL, ..., times = 20,
                        methods = c(
                          "mallows", "borda", "kemeny", "most_common"
                        ),
                        item = "item", position = "position",
                        participant = "participant", task = NULL, kind = NULL,
                        count = NULL, unranked = NULL,
                        ability = c("individual", "shared"), theta0 = NULL,
                        lambda = NULL, theta_star = NULL, draws = 150,
                        warmup = 30, items = NULL, repeats = NULL) {
  check_no_dots(...)
  call <- rlang::current_env()
  settings <- mallows_settings(
    ability, theta0, lambda, theta_star, 2, draws, warmup, 1,
    has_prior = !is.null(prior)
  )
  settings$select <- check_choice(select, c("random", "worst"))
  settings$times <- check_number(times, 1, 1e5, whole = TRUE)
  settings$methods <- check_curve_methods(methods, !is.null(prior))
  selections <- rlang::enquos(
    item = item, position = position, participant = participant, task = task
  )
  if (!missing(count)) selections$count <- rlang::enquo(count)
  study <- read_rankings(
    data, prior, selections, unranked, check_recall(items, repeats)
  )
  truth <- read_truth(rlang::enquo(truth), study)
  kinds <- read_kinds(rlang::enquo(kind), study)
  jobs <- curve_jobs(k, study, settings)
  tasks <- Map(function(task, truth) {
    model <- mallows_model(length(task$items), settings, call)
    c(task, list(model = model, truth = truth))
  }, study$tasks, truth)

  results <- map_jobs(vctrs::vec_chop(jobs), run_curve_job, tasks, settings)
  tables <- lapply(split(results, jobs$task), function(parts) {
    vctrs::vec_rbind(!!!lapply(parts, `[[`, "table"))
  })
  table <- stack_crowd(unname(tables), study$task_labels, kinds)
  doubt <- unsettled_doubt(unlist(lapply(results, `[[`, "settled")), settings)
  if (!is.null(doubt)) warn_judgr("convergence", "{doubt}")
  new_result(table, "crowd_curve", c(curve_notes(table), doubt))
}

check_curve_methods <- function(methods, has_prior, call = caller_env()) {
  known <- c("mallows", simple_methods)
  if (length(methods) == 0 || !all(methods %in% known)) {
    wanted <- paste("one or more of", toString(dQuote(known, FALSE)))
    abort_argument(methods, wanted, "methods", call)
  }
  if (has_prior && !"mallows" %in% methods) {
    abort_judgr("argument", c(
      "Only the Mallows model can use {.arg prior}.",
      i = 'Add "mallows" to {.arg methods}, or leave {.arg prior} out.'
    ), call = call)
  }
  intersect(names(curve_labels), c(methods, if (has_prior) "mallows_prior"))
}

curve_labels <- c(
  mallows = "Mallows", mallows_prior = "Mallows with prior", borda = "Borda",
  kemeny = "Kemeny", most_common = "Most common"
)

#' A row for each `task` and size `k`
#' @param k The user's argument.
#' @param study List from `read_rankings()`.
#' @noRd
curve_jobs <- function(k, study, settings, call = caller_env()) {
  people <- vapply(study$tasks, function(x) sum(x$witnesses$count), numeric(1))
  if (is.null(k)) {
    k <- default_sizes(people)
  } else {
    k <- check_number(k, 1, 1e6, whole = TRUE, several = TRUE, call = call)
    k <- sort(unique(k))
    check_sizes(k, people, study$task_labels, call)
  }
  jobs <- data.frame(task = rep(seq_along(people), each = length(k)), k = k)
  jobs <- jobs[jobs$k <= people[jobs$task], ]
  check_cells(
    sum(as.double(jobs$k)) * settings$times,
    "Use smaller `k` or fewer `times`.", call
  )
  if ("mallows" %in% settings$methods) {
    largest <- lapply(study$tasks, function(task) {
      most <- order(-diff(task$witnesses$start))
      task$witnesses <- slice_answers(task$witnesses, utils::head(most, max(k)))
      task
    })
    check_mallows_size(largest, settings, call)
  }
  jobs
}

default_sizes <- function(people) {
  if (max(people) <= 30) {
    return(seq_len(max(people)))
  }
  sizes <- c(1:5, 7, 10, 15, 20, 30, 50, 100, pmin(range(people), 100))
  as.integer(sort(unique(sizes[sizes <= max(people)])))
}

check_sizes <- function(k, people, labels, call) {
  refuse <- function(size, task) {
    abort_judgr(
      "argument", "{.arg k} asks for groups of {format_count(size)}, but the
      data have only {count_of(people[task], 'witness', 'witnesses')}\\
      {in_task(labels[task])}.",
      call = call
    )
  }
  fewest <- which.min(people)
  if (max(k) > max(people)) refuse(max(k), which.max(people))
  if (min(k) > min(people)) refuse(min(k), fewest)
  if (max(k) > min(people)) {
    inform_judgr(
      "size", "Each task is left out at sizes above its number of witnesses,
      which is {format_count(min(people))}{in_task(labels[fewest])}."
    )
  }
}

unsettled_doubt <- function(settled, settings) {
  if (length(settled) > 0 && mean(!settled) > 0.1) {
    sentence("The chains disagreed in {sum(!settled)} of {length(settled)} fits,
              so the Mallows model may look worse than it is. Try
              `draws = {10 * settings$draws}` and
              `warmup = {10 * max(settings$warmup, 30)}`.")
  }
}
