# Variances relative to the error's stay within these bounds. The lower one
# stands for zero, and the upper one for an error variance of zero.
variance_bounds <- c(1e-8, 1e6)

#' Choose h if need be, then fit the mixed model to all the trials
#'
#' @param trials List from `new_trials()`.
#' @param settings List of `i3_mixed()`'s checked arguments.
#' @param call Environment of the function that the user called.
#' @return List: the estimated parts of an `i3_mixed`.
#' @noRd
estimate_mixed <- function(trials, settings, call) {
  problem <- mixed_problem(trials, settings, call)
  path <- mixed_path(problem, trials, settings$h)
  h <- if (length(settings$h) == 1) settings$h else choose_lags(path$grid)
  chosen <- match(h, path$grid$h)
  rough <- path$maxima[[chosen]]

  individual <- NULL
  if (settings$susceptibility == "individual" && h > 0) {
    individual <- estimate_susceptibility(problem, h, rough$parameters)
    problem$series$susceptibility <- individual$estimate
    problem$control$max_iterations <- 0L
    rough$parameters <- individual$parameters
  }
  core <- maximise_mixed(problem, h, rough$parameters, posterior = TRUE)
  final <- core$maxima[[1]]
  log_lik <- as_log_lik(final$deviance, problem)
  if (is.null(individual)) path$grid$logLik[[chosen]] <- log_lik

  fit <- c(
    list(
      h = h, tuning = path[c("grid", "dropped")],
      log_lik = log_lik - (individual$penalty %||% 0),
      df = path$grid$df[[chosen]] + !is.null(individual),
      objective = -2 * as_log_lik(
        c(rough$trace, final$trace[-1]), problem
      ),
      converged = individual$converged %||% final$converged,
      held = problem$held,
      susceptibility = individual[c("estimate", "se", "sd")]
    ),
    mixed_posterior(core$posterior, final$parameters, problem, individual)
  )
  anchor_impressions(fit, trials, settings$anchor)
}

#' Everything that the C core needs to know of a study
#' @inheritParams estimate_mixed
#' @noRd
mixed_problem <- function(trials, settings, call) {
  held <- held_variances(trials, call)
  units <- rating_units(trials)
  series <- as_mixed_series(trials, units, !"stimulus" %in% names(held))
  check_mixed_size(series, call)
  start <- starting_variances(trials, units)
  start[names(held)] <- held
  list(
    series = series, units = units, start = start, held = names(held),
    n_rated = sum(trials$cells$n), n_stimuli = length(trials$stimuli),
    call = call,
    control = list(
      estimate = as.integer(!names(start) %in% names(held)),
      bounds = variance_bounds, tolerance = settings$tolerance,
      max_iterations = settings$max_iterations
    )
  )
}

# Without shared stimulus effects any numbering of the stimuli will do, and
# numbering them within each participant keeps the stimulus block small.
as_mixed_series <- function(trials, units, shared) {
  cells <- trials$cells
  n_people <- length(trials$participants)
  stimulus <- if (shared) {
    cells$stimulus
  } else {
    sequence(tabulate(cells$person, n_people))
  }
  c(as_series(trials, units), list(
    n_people = n_people,
    n_stimuli = if (shared) length(trials$stimuli) else max(stimulus),
    cell_person = cells$person - 1L, cell_stimulus = stimulus - 1L,
    susceptibility = rep(1, n_people)
  ))
}

#' Maximise the likelihood at each of the ascending `h`
#'
#' @param problem List from `mixed_problem()`.
#' @param h Integer vector.
#' @param start Double vector: three relative variances, then any weights.
#' @param posterior Flag: describe the posterior at the last `h`?
#' @param ... Changes to `problem$control`.
#' @noRd
maximise_mixed <- function(problem, h, start, posterior = FALSE, ...) {
  control <- utils::modifyList(problem$control, list(...))
  .Call(
    C_mixed_fit, problem$series, h, start, control, as.integer(posterior)
  ) %||% abort_numerical(problem$call)
}

abort_numerical <- function(call) {
  abort_judgr("numerical", c(
    "The likelihood of these ratings cannot be computed accurately.",
    i = "Look for extreme values with {.fn screen_raters}."
  ), call = call)
}

# From the deviance of the standardised ratings.
as_log_lik <- function(deviance, problem) {
  -deviance / 2 - problem$n_rated * log(problem$units$spread)
}

#' Fit h = 0 and every candidate that the data support
#'
#' @param candidates Integer vector, ascending.
#' @inheritParams maximise_mixed
#' @inheritParams estimate_mixed
#' @return List: a tibble `grid` of `h`, `df` and `logLik`; the core's `maxima`;
#'   and the `dropped` candidates.
#' @noRd
mixed_path <- function(problem, trials, candidates) {
  h <- c(0L, candidates[candidates > 0])
  df <- 2L + sum(problem$control$estimate) + 2L * h
  depth <- trials$depth[!is.na(trials$rating)]
  have <- vapply(h, function(lags) sum(depth >= lags), integer(1))
  need <- 2L * df
  keep <- have >= need
  if (!keep[[1]] || (length(h) > 1 && !any(keep[-1]))) {
    abort_too_few_trials(h[!keep][[1]], have[!keep][[1]], need[!keep][[1]],
      call = problem$call
    )
  }
  # Likelihoods a thousandth apart lead to the same choice and the same test.
  maxima <- maximise_mixed(problem, h[keep], problem$start,
    tolerance = max(1e-3, problem$control$tolerance)
  )$maxima
  deviance <- vapply(maxima, `[[`, double(1), "deviance")
  list(
    grid = tibble::new_tibble(list(
      h = h[keep], df = df[keep], logLik = as_log_lik(deviance, problem)
    )),
    maxima = maxima, dropped = h[!keep]
  )
}
