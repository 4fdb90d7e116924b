#' How many witnesses does a wanted accuracy take?
#'
#' Simulates crowds that share some of their error, as [mallows_simulate()]
#' does, fits each, and counts the swaps from the true order. What they share
#' does not average out, so beyond some number more witnesses do not help.
#'
#' @param fit A pilot from [mallows_fit()] with one task and one camp, or
#'   `NULL`. It gives the number of items, the abilities and the shared error.
#'   Its prior group is not used, and everyone is taken to order all the items.
#' @param swaps Number: the most swaps from the truth that would do, on average;
#'   or `NULL`.
#' @param participants Whole numbers of witnesses to try.
#' @param items Whole number of items. `NULL` takes the pilot's, or else 10.
#' @param theta Number: the witnesses' mean theta. They differ around it as in
#'   the pilot, or else by a Gamma distribution with a shape of 3. `NULL` takes
#'   the pilot's, or else the default of [mallows_simulate()].
#' @param shared_error As in [mallows_simulate()]. `NULL` takes the pilot's, or
#'   else 0.15.
#' @param times Whole number of studies for each size.
#' @param object,x The result of `mallows_plan()`.
#' @param ... Not used.
#' @return A tibble of `participants`, the mean `swaps` with its standard error
#'   `se`, and whether that is `enough`, if you gave `swaps`. The last row is
#'   for an infinite crowd.
#' @examples
#' set.seed(1)
#' plan <- mallows_plan(swaps = 8, participants = c(2, 5, 10, 20), times = 20)
#' plan
#' plot(plan)
#' @export
mallows_plan <- function(fit = NULL, swaps = NULL,
                         participants = c(1, 2, 3, 5, 10, 20, 50), items = NULL,
                         theta = NULL, shared_error = NULL, times = 100) {
  wanted <- if (!is.null(swaps)) check_number(swaps, 0)
  sizes <- sort(unique(check_number(
    participants, 1, 1e4, whole = TRUE, several = TRUE
  )))
  times <- check_number(times, 2, 1e5, whole = TRUE)
  pilot <- if (!is.null(fit)) plan_pilot(fit, is.null(theta))
  n <- check_number(
    items %||% pilot$n %||% 10, 2, most_items, whole = TRUE, arg = "items"
  )
  crowd <- list(
    n = n, sizes = sizes, shape = pilot$shape %||% exp(shape_prior[["centre"]]),
    theta = check_number(
      theta %||% pilot$theta %||% theta_for_share(n, 0.25), 0, open = TRUE,
      arg = "theta"
    ),
    shared_error = check_shared_error(
      shared_error %||%
        pilot$shared_error %||%
        formals(mallows_fit)$shared_error,
      below_one = TRUE
    ),
    model = mallows_model(n, mallows_settings())
  )
  runs <- do.call(cbind, map_jobs(seq_len(times), plan_study, crowd))
  table <- tibble::tibble(
    participants = c(sizes, Inf), swaps = rowMeans(runs),
    se = apply(runs, 1, stats::sd) / sqrt(times)
  )
  table$enough <- table$swaps <= wanted %||% NA
  new_result(table, "mallows_plan", c(
    sentence(
      "For {n} items, where a guess makes {choose(n, 2) / 2} swaps, with a mean
       theta of {format_signif(crowd$theta, 2)} and a shared error of
       {format_fixed(crowd$shared_error)}."
    ),
    if (is.null(theta)) pilot$note,
    if (!is.null(wanted)) describe_enough(table, wanted)
  ))
}

plan_pilot <- function(fit, for_theta = TRUE, call = caller_env()) {
  fit <- check_one_order(check_mallows_fit(fit, call), call)
  if (length(fit$tasks) > 1) {
    abort_judgr(
      "argument", "The pilot must have one task: fit it alone.", call = call
    )
  }
  task <- fit$tasks[[1]]
  n <- length(task$items)
  people <- sum(task$witnesses$count)
  if (for_theta && (people < 2 || near_chance(task, "witnesses"))) {
    abort_judgr("argument", c(
      "A pilot of one witness, or of people who agree no better than chance,
       says nothing of how able witnesses are.",
      i = "Give the {.arg theta} that you expect."
    ), call = call)
  }
  # A few able people raise the mean theta, and a short list skips neighbours,
  # the hardest pairs. The share of opposed pairs is free of both. But a few
  # people agree with their own median too well, and there theta is right.
  opposed <- min(max(opposed_share(task$witnesses, task$median), 1e-4), 0.49)
  list(
    n = n, theta = min(
      stats::median(task$draws$hyper[, 1]), theta_for_share(n, opposed)
    ),
    shape = if (task$model$shared) {
      1e6
    } else {
      stats::median(task$draws$hyper[, 2])
    },
    shared_error = min(fit$settings$shared_error, 0.99),
    note = sentence(
      "The plan takes the pilot's theta as known, and `se` is only that of the
       simulation. It comes from {people} witnesses{if (people < 10)
       ', so try half and twice that theta too' else ''}."
    )
  )
}

# The swaps of one crowd as it grows, and then of its belief. Item k is truly at
# k.
plan_study <- function(job, crowd) {
  n <- crowd$n
  belief <- shared_belief(n, crowd$theta, crowd$shared_error)
  people <- max(crowd$sizes)
  theta <- stats::rgamma(people, crowd$shape, crowd$shape / crowd$theta)
  places <- .Call(C_mallows_random, n, theta)
  answers <- new_answers(
    rep(seq_len(people), each = n),
    belief[col(places)[order(row(places), places)]], rep(seq_len(n), people),
    seq_len(people), rep(1, people), n, FALSE
  )
  orders <- lapply(crowd$sizes, function(size) {
    task <- list(
      witnesses = slice_answers(answers, seq_len(size)), model = crowd$model
    )
    quick_median(task, list(warmup = 30L, draws = 100L, thin = 1L))$position
  })
  position_distances(do.call(rbind, c(orders, list(order(belief)))), seq_len(n))
}

describe_enough <- function(table, wanted) {
  first <- table$participants[match(TRUE, table$enough)]
  if (is.na(first) && any(table$swaps - 2 * table$se <= wanted)) {
    sentence("No size reached {wanted} swap{?s}, but the best came within the
              simulation's error of that. Raise `times`.")
  } else if (is.na(first)) {
    sentence("No number of such witnesses reaches {wanted} swap{?s}, because of
              the error that they share. Look for witnesses who err in other
              ways.")
  } else if (is.infinite(first)) {
    sentence("Reaching {wanted} swap{?s} takes more witnesses than were tried.")
  } else {
    sentence(
      "Of the sizes tried, {first} is the first to reach {wanted} swap{?s}."
    )
  }
}
